import { FLOAT, type Type } from '../../graph/types.ts';
import type { Constant, Expression, Local, Operation, Operator, Origin, Program } from '../../ir/program.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';
import { Arena, isScalar, type ScopeSlots, type Slot } from './arena.ts';
import type { Site } from './code.ts';
import { constantJson, floatBelow } from './constants.ts';
import { fieldReader } from './data-access.ts';
import * as instruction from './instructions.ts';
import { floatBound, isStandardNode } from './portability.ts';

/** Where a value is wanted. Without a `target`, any slot will do. */
type Target = Slot | null;
/** The pin that the source map gives for an instruction. */
type Pin = string | null;

/** Writes the instructions that compute values. An operand that is a variable or a local is read where it lies. */
export class ExpressionWriter {
  readonly arena: Arena;
  /** The most inputs of any call so far. */
  maxInputs = 3;
  protected text = '';
  protected sites: Site[] = [];
  /** The slots of the body that is being written. */
  protected scope: ScopeSlots = { index: -1, byLocal: [], locals: '', defaulted: '' };
  protected readonly program: Program;
  readonly portable: boolean;
  private readonly mapped: boolean;

  constructor(program: Program, portable: boolean, mapped: boolean) {
    this.program = program;
    this.portable = portable;
    this.mapped = mapped;
    this.arena = new Arena(program, portable);
  }

  protected line(text: string, origin: Origin, pin: Pin = null): void {
    this.text += text;
    if (this.mapped) this.sites.push({ origin, pin });
  }

  protected local(local: Local): Slot {
    return this.arena.local(this.scope, local);
  }

  /** Computes a value, and gives the slot that holds it. The caller must `consume` that slot. */
  protected value(expression: Expression, target: Target = null, pin: Pin = null): Slot {
    const { arena } = this;
    const { type, origin } = expression;
    switch (expression.kind) {
      case 'literal':
        return this.literal(type, expression.value, origin, target, pin);
      case 'variable':
        return this.read(arena.variable(expression.variable), expression.last, target, origin, pin);
      case 'local':
        return this.read(this.local(expression.local), expression.last, target, origin, pin);
      case 'operation':
        return this.operation(expression, target, pin);
      case 'apply': {
        const inputs = this.inputs(expression.args, expression.node);
        const output = target ?? arena.temporary(type);
        this.line(instruction.pureCall(expression.node.name, inputs, output), origin, pin);
        return output;
      }
      case 'convert': {
        const input = this.input(expression.args[0]);
        return this.produce(expression, target, (output) => instruction.convert(input, output));
      }
      case 'part': {
        const { args, index } = expression;
        const input = this.input(args[0]);
        return this.produce(expression, target, (output) =>
          args[0].type.kind === 'data'
            ? instruction.pureCall(fieldReader(args[0].type, 0, index), [input], output)
            : instruction.part(index, input, output),
        );
      }
      case 'self':
        return this.produce(expression, target, instruction.loadSelf);
      case 'now':
        return this.produce(expression, target, instruction.loadTime);
      case 'slot':
        return this.produce(expression, target, (output) => instruction.loadSlot(expression.index, output));
    }
  }

  /** The slot of a value that the very next instruction reads. */
  protected input(expression: Expression): Slot {
    return this.arena.consume(this.value(expression));
  }

  /** The slots of values that the very next instruction reads. */
  protected inputs(args: readonly Expression[], node: NodeMetadata | null = null): Slot[] {
    if (args.length > this.maxInputs) this.maxInputs = args.length;
    const slots: Slot[] = [];
    for (const arg of args) {
      const param = this.mapped && arg.kind === 'literal' ? node?.params[slots.length] : undefined;
      slots.push(this.value(arg, null, param?.name ?? null));
    }
    return this.consumeAll(slots);
  }

  private consumeAll(slots: Slot[]): Slot[] {
    for (const slot of slots) this.arena.consume(slot);
    return slots;
  }

  protected literal(type: Type, value: Constant, origin: Origin, target: Target = null, pin: Pin = null): Slot {
    if (!isScalar(type)) {
      const constant = this.arena.constant(type, constantJson(type, value, this.program.dataTypes));
      return this.read(constant, false, target, origin, pin);
    }
    const output = target ?? this.arena.temporary(type);
    this.line(instruction.initBytes(output, type, value), origin, pin);
    return output;
  }

  /** At its `last` read, a value that owns memory is moved to a temporary, which its reader may then take. */
  protected read(source: Slot, last: boolean, target: Target, origin: Origin, pin: Pin = null): Slot {
    const { handle, size, type } = source.layout;
    if (target === null && !(handle && last)) return source;
    const output = target ?? this.arena.temporary(type);
    if (!handle) this.line(instruction.storeVar(source, output, size), origin, pin);
    else this.line(last ? instruction.move(source, output) : instruction.clone(source, output), origin, pin);
    return output;
  }

  private operation(operation: Operation, target: Target, pin: Pin): Slot {
    const { args, operator, origin, type } = operation;
    const left = this.value(args[0]!);
    const bound = this.portable ? floatBound(operation) : null;
    if (bound === null) {
      const operands = args[1] ? [left, this.value(args[1])] : [left];
      return this.operate(operator, isStandardNode(operation), operands, target, type, origin, pin);
    }
    // The engine has no node that orders floats, but it can check that one is within a range.
    const min = this.literal(FLOAT, Number.NEGATIVE_INFINITY, origin);
    const inputs = this.consumeAll([left, min, this.literal(FLOAT, floatBelow(bound), origin)]);
    const output = target ?? this.arena.temporary(type);
    this.line(instruction.pureCall('validate_range', inputs, output), origin, pin);
    return output;
  }

  /** `standard` says that the node of the operator's name takes these operands. */
  protected operate(
    operator: Operator,
    standard: boolean,
    operands: Slot[],
    target: Target,
    type: Type,
    origin: Origin,
    pin: Pin = null,
  ): Slot {
    const inputs = this.consumeAll(operands);
    const output = target ?? this.arena.temporary(type);
    this.line((standard ? instruction.pureCall : instruction.operate)(operator, inputs, output), origin, pin);
    return output;
  }

  private produce({ type, origin }: Expression, target: Target, writingTo: (output: Slot) => string): Slot {
    const output = target ?? this.arena.temporary(type);
    this.line(writingTo(output), origin);
    return output;
  }
}
