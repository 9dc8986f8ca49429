import { ENTITY, INT, type Type } from '../../graph/types.ts';
import type { Apply, Convert, Expression, Local, Operation, Operator, Origin } from '../../ir/program.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';
import type { Assembler } from './assembler.ts';
import { DataValues } from './data-values.ts';
import { boundOf, cannotOverflow } from './int-bounds.ts';
import { OWN_OPERATIONS, type OwnOperation, type WriteBacks, writeBacksOf } from './natives.ts';
import { recipeFor } from './recipes.ts';
import type { Registers } from './registers.ts';
import { type Held, Snippet } from './snippet.ts';
import type { ModuleTables } from './tables.ts';
import { quote } from './types.ts';
import { ANY_REGISTER, type Values } from './values.ts';
import { convertVector, operateOnVector } from './vectors.ts';

const INSTRUCTIONS: Record<Operator, string> = {
  add: 'Add',
  subtract: 'Sub',
  multiply: 'Mul',
  divide: 'Div',
  modulo: 'Rem',
  negate: 'Sub',
  equals: 'Eq',
  not_equals: 'Ne',
  less_than: 'Lt',
  less_equal: 'Le',
  greater_than: 'Gt',
  greater_equal: 'Ge',
  and: 'And',
  or: 'Or',
  xor: 'Ne',
  not: 'Not',
};

const WRAPPING_NATIVES: Partial<Record<Operator, string>> = {
  add: 'std::add',
  subtract: 'std::subtract',
  multiply: 'std::multiply',
  negate: 'std::subtract',
};

const TWO_INTS = [INT, INT];

/** Evaluates one function's expressions, and knows where its locals are. */
export class Expressions {
  /** The items of `debug.register_sources`. Only a register that holds one pin's value throughout is listed. */
  readonly sources: string[] = [];
  readonly data: DataValues;
  /** By `Local.index`. */
  private readonly localRegisters: number[] = [];
  private readonly localBounds: number[] = [];
  private readonly tables: ModuleTables;
  private readonly code: Assembler;
  private readonly registers: Registers;
  private readonly values: Values;

  constructor(tables: ModuleTables, code: Assembler, registers: Registers, values: Values) {
    this.tables = tables;
    this.code = code;
    this.registers = registers;
    this.values = values;
    this.data = new DataValues(tables, registers, values, (expression) => this.read(expression));
  }

  /** The register of a parameter, or of a local that lasts for the whole call. */
  lasting(local: Local): number {
    let register = this.localRegisters[local.index];
    if (register === undefined) {
      register = this.registers.reserve(this.tables.type(local.type, local.origin));
      this.localRegisters[local.index] = register;
      this.sources.push(`{"register":${register},"node":${quote(local.origin.id)},"pin":${quote(local.pin)}}`);
    }
    return register;
  }

  /** Where to compute a local's value. Pass the register that received it to `define`. */
  targetOf(local: Local): number {
    return local.storage === 'block' ? ANY_REGISTER : this.lasting(local);
  }

  define(local: Local, register: number, bound: number): void {
    this.localRegisters[local.index] = register;
    this.localBounds[local.index] = bound;
    this.registers.release(this.registers.retain(register, local.reads));
  }

  boundOf(expression: Expression): number {
    return expression.type === INT ? boundOf(expression, this.localBounds) : Infinity;
  }

  /**
   * A register that holds the value until the next statement; release it once it has been read. A value that has to be
   * computed goes to `dst`, if one is given.
   */
  read(expression: Expression, dst: number = ANY_REGISTER): number {
    const { origin, type } = expression;
    switch (expression.kind) {
      case 'literal':
        return this.values.literal(type, expression.value, origin);
      case 'local':
        return this.lasting(expression.local);
      case 'variable':
        return this.values.variable(expression.variable, origin);
      case 'operation':
        return this.operation(expression, dst);
      case 'apply':
        return this.call(expression, type, dst);
      case 'convert':
        return this.convert(expression, dst);
      case 'part':
        return this.values.collection(expression.index, this.readAll(expression.args), type, dst, origin);
      case 'slot':
        return this.values.loadVariable(this.tables.slotVariable(expression.id, type), type, dst, origin);
      case 'self':
      case 'now': {
        const result = this.values.target(dst, type, origin);
        this.code.add(`{"${expression.kind === 'now' ? 'Now' : 'SelfEntity'}":{"dst":${result}}}`, origin);
        return result;
      }
    }
  }

  readAll(expressions: readonly Expression[]): number[] {
    return expressions.map((expression) => this.read(expression));
  }

  /** Puts the value in `dst`, or else in a temporary that no later statement changes. */
  copy(expression: Expression, dst: number): number {
    const { origin, type } = expression;
    if (expression.kind === 'literal') return this.values.literalInto(type, expression.value, dst, origin);
    return this.settle(this.read(expression, dst), type, dst, origin);
  }

  /** Does for the register that an evaluation returned what `copy` does for an expression. */
  settle(src: number, type: Type, dst: number, origin: Origin): number {
    if (src === dst || (dst === ANY_REGISTER && this.registers.isLastRead(src))) return src;
    const result = this.values.target(dst, type, origin);
    this.values.move(src, result, origin);
    return result;
  }

  /** Calls a node, by an instruction of the module's own if one means the same. */
  call(
    { node, typeArgs, args, origin }: Pick<Apply, 'node' | 'typeArgs' | 'args' | 'origin'>,
    type: Type,
    dst: number,
  ): number {
    if (node.derived) return this.data.call(node.derived, { node, args, origin }, type, dst);
    const recipe = recipeFor(node, typeArgs);
    if (recipe) return this.snippet(args, origin, (s, ...held) => recipe(s, type, ...held));
    const own = ownOperationOf(node);
    if (!own) {
      const native = this.tables.node(node, typeArgs, origin);
      const writeBacks = writeBacksOf(node);
      if (writeBacks) return this.callWithWriteBacks(native, args, writeBacks, type, dst, origin);
      return this.values.callNative(native, this.readAll(args), type, dst, origin);
    }
    switch (own.kind) {
      case 'identity':
        return this.read(args[0]!, dst);
      case 'empty':
        return this.values.defaultOf(type, origin);
      case 'Unary':
        return this.values.unary(own.op, this.read(args[0]!), type, dst, origin);
      case 'Binary':
        return this.values.binary(own.op, this.read(args[0]!), this.read(args[1]!), type, dst, origin);
      case 'Collection':
        return this.values.collection(own.op, this.readAll(args), type, dst, origin);
    }
  }

  private snippet(args: readonly Expression[], origin: Origin, write: (s: Snippet, ...args: Held[]) => Held): number {
    const { tables, code, registers, values } = this;
    const snippet = new Snippet({ tables, code, registers, values }, origin);
    return snippet.finish(write(snippet, ...args.map((arg) => snippet.hold(this.read(arg), arg.type))));
  }

  /** The native overwrites its in-out arguments, so it gets copies. They and its result make up the node's outputs. */
  private callWithWriteBacks(
    native: number,
    args: readonly Expression[],
    { sources, returns }: WriteBacks,
    type: Type,
    dst: number,
    origin: Origin,
  ): number {
    const { registers, values } = this;
    const operands = args.map((arg, at) =>
      sources.includes(at) ? registers.retain(this.copy(arg, ANY_REGISTER)) : this.read(arg),
    );
    const returned = sources.filter((source) => source < 0).length;
    const result = values.callNative(native, operands, returns, returned > 0 ? ANY_REGISTER : null, origin);
    if (returned > 1) registers.retain(result, returned - 1);
    let part = 0;
    const outputs = sources.map((source) => {
      if (source >= 0) return operands[source]!;
      return returned > 1 ? values.collection(part, [result], returns.args[part++]!, ANY_REGISTER, origin) : result;
    });
    if (outputs.length === 1 && args[sources[0]!]!.type === type) return outputs[0]!;
    return values.collection('MakeTuple', outputs, type, dst, origin);
  }

  private operation(operation: Operation, dst: number): number {
    const { operator, args, type, origin } = operation;
    if (type.kind === 'value') return this.snippet(args, origin, (s, a, b) => operateOnVector(s, operator, a, b));
    const [first, second] = args;
    if (!second && type !== INT) {
      return this.values.unary(operator === 'not' ? 'Not' : 'Neg', this.read(first), type, dst, origin);
    }
    // An int is negated by taking it from zero, since `Neg` fails for the smallest one where arithmetic is checked.
    const a = second ? this.read(first) : this.values.defaultOf(INT, origin);
    const b = this.read(second ?? first);
    const wrapping = type === INT ? WRAPPING_NATIVES[operator] : undefined;
    if (wrapping === undefined || cannotOverflow(operation, this.localBounds)) {
      return this.values.binary(INSTRUCTIONS[operator], a, b, type, dst, origin);
    }
    return this.values.callNative(this.tables.native(wrapping, TWO_INTS, INT, origin), [a, b], INT, dst, origin);
  }

  private convert({ args, type, origin }: Convert, dst: number): number {
    const from = args[0]!.type;
    if (type.kind === 'value' || type.kind === 'tuple') {
      return this.snippet(args, origin, (s, vector) => convertVector(s, vector, type));
    }
    if (type.kind === 'list') return this.read(args[0]!, dst);
    const src = this.read(args[0]!);
    if (type.kind === 'float') return this.values.unary('IntToFloat', src, type, dst, origin);
    if (type.kind === 'string') return this.values.unary('ToStr', src, type, dst, origin);
    const name = type === ENTITY ? `${from.name}::entity` : `${type.name}::of`;
    return this.values.callNative(this.tables.native(name, [from], type, origin), [src], type, dst, origin);
  }
}

function ownOperationOf(node: NodeMetadata): OwnOperation | undefined {
  return node.provider === 'standard' && !node.differsInEngine ? OWN_OPERATIONS.get(node.name) : undefined;
}
