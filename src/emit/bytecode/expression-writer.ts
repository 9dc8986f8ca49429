import { BOOL, FLOAT, INT, ownsMemory, type Type } from '../../graph/types.ts';
import { joinedParts } from '../../ir/joins.ts';
import { type Change, changeOf, lookUpOf, pushedItem, type Step } from '../../ir/places.ts';
import type {
  Constant,
  Expression,
  Local,
  Operation,
  Operator,
  Origin,
  Part,
  Program,
  Store,
  Variable,
} from '../../ir/program.ts';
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
  /** The change that is being written, if the old value of its place is to be moved out. */
  private taking: (Change & { readonly variable: Variable }) | null = null;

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
        const parts = joinedParts(expression);
        const inputs = parts ? this.inputs(parts) : this.inputs(expression.args, expression.node);
        const output = target ?? arena.temporary(type);
        this.line(
          parts ? instruction.join(inputs, output) : instruction.pureCall(expression.node.name, inputs, output),
          origin,
          pin,
        );
        return output;
      }
      case 'convert': {
        const input = this.input(expression.args[0]);
        return this.produce(expression, target, (output) => instruction.convert(input, output));
      }
      case 'part':
        return this.part(expression, target);
      case 'self':
        return this.produce(expression, target, instruction.loadSelf);
      case 'now':
        return this.produce(expression, target, instruction.loadTime);
      case 'slot':
        return this.produce(expression, target, (output) => instruction.loadSlot(expression.index, output));
    }
  }

  private part(part: Part, target: Target): Slot {
    const { taking } = this;
    const {
      origin,
      index,
      args: [whole],
    } = part;
    if (part === taking?.current) {
      const place = this.place(taking.variable, taking.steps);
      return this.produce(part, target, (output) => instruction.take(place, output));
    }
    const step = lookUpOf(whole);
    if (step && index === 1) {
      const collection = this.borrowed(step.whole);
      // The VM reads an element where it lies only if the key stays in its slot meanwhile.
      const key = isScalar(part.type) || step.key.kind === 'literal' ? this.borrowed(step.key) : this.lasting(step.key);
      this.consumeAll([collection, key]);
      return this.produce(part, target, (output) => instruction.element(collection, key, output));
    }
    if (step && ownsMemory(whole.type)) return this.isPresent(step, target, origin);
    const input = this.input(whole);
    return this.produce(part, target, (output) =>
      whole.type.kind === 'data'
        ? instruction.pureCall(fieldReader(whole.type, 0, index), [input], output)
        : instruction.part(index, part.last === true && !isScalar(part.type), input, output),
    );
  }

  /** Whether a collection has an element, which is not copied. */
  private isPresent({ whole, key }: Step, target: Target, origin: Origin): Slot {
    const { arena } = this;
    const place = this.lasting(key);
    if (whole.type.kind === 'map')
      return this.callNode(
        'hashmap_contains_key',
        [this.borrowed(whole), place],
        target ?? arena.temporary(BOOL),
        origin,
      );
    const length = this.callNode('array_length', [this.borrowed(whole)], arena.temporary(INT), origin);
    const isBelow = this.operate('less_than', true, [place, length], null, BOOL, origin);
    const isAbove = this.operate('greater_equal', true, [place, this.literal(INT, 0, origin)], null, BOOL, origin);
    return this.operate('and', true, [isBelow, isAbove], target, BOOL, origin);
  }

  /** Stores a value, by changing only what differs if it is the variable's own with one place changed. */
  protected store(store: Store): void {
    const { variable, origin } = store;
    const change = variable.type.kind === 'list' || variable.type.kind === 'map' ? changeOf(store) : undefined;
    const item = change && pushedItem(change);
    if (!change || (change.steps.length === 0 && !item)) {
      this.value(store.value, this.arena.variable(variable));
      return;
    }
    const takes = change.current && ownsMemory(change.current.type);
    this.taking = takes ? { ...change, variable } : null;
    const input = this.value(item ?? change.value);
    this.taking = null;
    const place = this.place(variable, change.steps);
    this.arena.consume(input);
    this.line(item ? instruction.push(place, input, change.value.origin) : instruction.put(place, input), origin);
  }

  private place(variable: Variable, steps: readonly Step[]): instruction.Place {
    return { root: this.arena.variable(variable), keys: this.consumeAll(steps.map(({ key }) => this.borrowed(key))) };
  }

  /** `value`, for a reader that only looks, so that nothing is moved. */
  private borrowed(value: Expression): Slot {
    return value.kind === 'variable' || value.kind === 'local' ? this.lasting(value) : this.value(value);
  }

  /** A slot from which the value can be read several times. */
  protected lasting(value: Expression): Slot {
    if (value.kind === 'variable') return this.arena.variable(value.variable);
    return value.kind === 'local'
      ? this.local(value.local)
      : this.value(value, this.arena.scratch(this.scope, value.type));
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

  /** Calls a standard node that the IR does not name. */
  protected callNode(name: string, inputs: Slot[], output: Slot, origin: Origin): Slot {
    this.line(instruction.pureCall(name, this.consumeAll(inputs), output), origin);
    return output;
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
    const left = this.value(args[0]);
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
