import { FLOAT, INT, type Type } from '../../graph/types.ts';
import type { Constant, Expression, Operation, Operator, Origin, Program } from '../../ir/program.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';
import { Arena, flat, isScalar, type ScopeSlots, type Slot } from './arena.ts';
import type { Site } from './code.ts';
import { bytesOf, constantJson, floatBelow } from './constants.ts';
import { floatBound, isStandardNode } from './portability.ts';

const callStart = (name: string): string =>
  flat('{"Call":{"fn_ptr":0,"node_type":', JSON.stringify(name), ',"input_offsets":[');

const callStarts = new WeakMap<NodeMetadata, string>();

export function callStartOf(node: NodeMetadata): string {
  let start = callStarts.get(node);
  if (start === undefined) {
    start = callStart(node.name);
    callStarts.set(node, start);
  }
  return start;
}

const OPERATOR_STARTS: Readonly<Record<Operator, string>> = {
  add: callStart('add'),
  subtract: callStart('subtract'),
  multiply: callStart('multiply'),
  divide: callStart('divide'),
  modulo: callStart('modulo'),
  equals: callStart('equals'),
  not_equals: callStart('not_equals'),
  less_than: callStart('less_than'),
  less_equal: callStart('less_equal'),
  greater_than: callStart('greater_than'),
  greater_equal: callStart('greater_equal'),
  and: callStart('and'),
  or: callStart('or'),
  xor: callStart('xor'),
  not: callStart('not'),
};
const RANGE_CHECK_START = callStart('validate_range');

const initEnd = (type: Type, value: Constant): string => flat(bytesOf(type, value), ']}},\n');
const SMALL_INT_ENDS = Array.from({ length: 1024 }, (_, value) => initEnd(INT, value));

/** Writes the instructions that compute values. An operand that is a variable or a local is read where it lies. */
export class ExpressionWriter {
  readonly arena: Arena;
  /** The most inputs of any call so far. */
  maxInputs = 3;
  protected text = '';
  protected sites: Site[] = [];
  protected scope!: ScopeSlots;
  private readonly floatEnds = new Map<number, string>();
  protected readonly program: Program;
  readonly portable: boolean;
  private readonly mapped: boolean;

  constructor(program: Program, portable: boolean, mapped: boolean) {
    this.program = program;
    this.portable = portable;
    this.mapped = mapped;
    this.arena = new Arena(program, portable);
  }

  protected line(text: string, origin: Origin, pin: string | null = null): void {
    this.text += text;
    if (this.mapped) this.sites.push({ origin, pin });
  }

  /** Computes a value into `target`, or without one, into any slot. The caller must `consume` that slot. */
  protected value(expression: Expression, target: Slot | null = null, pin: string | null = null): Slot {
    const { arena } = this;
    switch (expression.kind) {
      case 'literal':
        return this.literal(expression.type, expression.value, expression.origin, target, pin);
      case 'variable':
        return this.read(arena.variables[expression.variable.index]!, expression.last, target, expression.origin, pin);
      case 'local':
        return this.read(arena.local(this.scope, expression.local), expression.last, target, expression.origin, pin);
      case 'operation':
        return this.operation(expression, target, pin);
      case 'apply': {
        const inputs = this.inputs(expression.args, expression.node);
        const output = target ?? arena.temporary(expression.type);
        this.line(callStartOf(expression.node) + inputs + output.callEnd, expression.origin, pin);
        return output;
      }
      case 'convert':
        return this.produce(`{"Convert":{"input_offset":${this.input(expression.args[0]!)},`, expression, target);
      case 'part': {
        const input = this.input(expression.args[0]!);
        return this.produce(`{"Part":{"index":${expression.index},"input_offset":${input},`, expression, target);
      }
      case 'self':
        return this.produce('{"LoadSelf":{', expression, target);
      case 'now':
        return this.produce('{"LoadTime":{', expression, target);
      case 'slot':
        return this.produce(`{"LoadSlot":{"index":${expression.index},`, expression, target);
    }
  }

  /** The offset of a value that the very next instruction reads. */
  protected input(expression: Expression): string {
    return this.arena.consume(this.value(expression));
  }

  /** The offsets of values that the very next instruction reads, separated by commas. */
  protected inputs(args: readonly Expression[], node: NodeMetadata | null = null): string {
    if (args.length > this.maxInputs) this.maxInputs = args.length;
    if (args.length === 1) return this.arena.consume(this.argument(args, 0, node));
    const slots: Slot[] = [];
    for (let index = 0; index < args.length; index++) slots.push(this.argument(args, index, node));
    let offsets = '';
    for (const slot of slots)
      offsets = offsets === '' ? this.arena.consume(slot) : `${offsets},${this.arena.consume(slot)}`;
    return offsets;
  }

  private argument(args: readonly Expression[], index: number, node: NodeMetadata | null): Slot {
    const arg = args[index]!;
    return this.value(arg, null, this.mapped && node && arg.kind === 'literal' ? node.params[index]!.name : null);
  }

  protected literal(
    type: Type,
    value: Constant,
    origin: Origin,
    target: Slot | null = null,
    pin: string | null = null,
  ): Slot {
    if (!isScalar(type)) {
      const constant = this.arena.constant(type, constantJson(type, value, this.program.dataTypes));
      return this.read(constant, false, target, origin, pin);
    }
    const output = target ?? this.arena.temporary(type);
    this.line(output.initStart + this.initEnd(type, value), origin, pin);
    return output;
  }

  private initEnd(type: Type, value: Constant): string {
    if (type === INT) {
      const small = typeof value === 'number' && value >= 0 && value < SMALL_INT_ENDS.length;
      return small ? SMALL_INT_ENDS[value]! : `${bytesOf(type, value)}]}},\n`;
    }
    if (type !== FLOAT) return value ? '1]}},\n' : '0]}},\n';
    // A Map takes -0 for 0.
    if (Object.is(value, -0)) return initEnd(type, value);
    let end = this.floatEnds.get(value as number);
    if (end === undefined) {
      end = initEnd(type, value);
      this.floatEnds.set(value as number, end);
    }
    return end;
  }

  protected read(source: Slot, last: boolean, target: Slot | null, origin: Origin, pin: string | null = null): Slot {
    const { handle, size, type } = source.layout;
    if (target === null && !(handle && last)) return source;
    const output = target ?? this.arena.temporary(type);
    this.line(
      handle
        ? `{"${last ? 'Move' : 'Clone'}":{"input_offset":${source.offset},"output_offset":${output.offset}}},\n`
        : `{"StoreVar":{"input_offset":${source.offset},"target_offset":${output.offset},"size":${size}}},\n`,
      origin,
      pin,
    );
    return output;
  }

  private operation(operation: Operation, target: Slot | null, pin: string | null): Slot {
    const { args, operator, origin, type } = operation;
    const { arena } = this;
    const left = this.value(args[0]!);
    if (this.portable && !isStandardNode(operation)) {
      const min = this.literal(FLOAT, Number.NEGATIVE_INFINITY, origin);
      const max = this.literal(FLOAT, floatBelow(floatBound(operation)!), origin);
      const inputs = `${arena.consume(left)},${arena.consume(min)},${arena.consume(max)}`;
      const output = target ?? arena.temporary(type);
      this.line(RANGE_CHECK_START + inputs + output.callEnd, origin, pin);
      return output;
    }
    const right = args.length > 1 ? this.value(args[1]!) : null;
    return this.operate(operator, isStandardNode(operation), left, right, target, type, origin, pin);
  }

  /** `standard` says that the node of the operator's name takes these operands. */
  protected operate(
    operator: Operator,
    standard: boolean,
    left: Slot,
    right: Slot | null,
    target: Slot | null,
    type: Type,
    origin: Origin,
    pin: string | null = null,
  ): Slot {
    const { arena } = this;
    const inputs = right === null ? arena.consume(left) : `${arena.consume(left)},${arena.consume(right)}`;
    const output = target ?? arena.temporary(type);
    this.line(
      standard
        ? OPERATOR_STARTS[operator] + inputs + output.callEnd
        : `{"Operate":{"operator":"${operator}","input_offsets":[${inputs}],"output_offset":${output.offset}}},\n`,
      origin,
      pin,
    );
    return output;
  }

  private produce(start: string, { type, origin }: Expression, target: Slot | null): Slot {
    const output = target ?? this.arena.temporary(type);
    this.line(`${start}"output_offset":${output.offset}}},\n`, origin);
    return output;
  }
}
