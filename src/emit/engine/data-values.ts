import { inexactFieldInEngine } from '../../diagnostics/catalogue/engine.ts';
import { BOOL, FLOAT, findInType, INT, type Type } from '../../graph/types.ts';
import type { Expression, Origin } from '../../ir/program.ts';
import { OPTION, RESULT } from '../../nodes/library/derived.ts';
import type { DataType, Derivation, NodeMetadata } from '../../nodes/library/metadata.ts';
import { firstPartOf, tagOf } from './data.ts';
import type { Registers } from './registers.ts';
import type { ModuleTables } from './tables.ts';
import { ANY_REGISTER, type Values } from './values.ts';

/** A use of a `make` or a `set_field` node. */
interface DerivedCall {
  readonly node: NodeMetadata;
  readonly args: readonly Expression[];
  readonly origin: Origin;
}

/** Writes the instructions that make, change and look into structs and enums. */
export class DataValues {
  private readonly tables: ModuleTables;
  private readonly registers: Registers;
  private readonly values: Values;
  private readonly read: (expression: Expression) => number;

  constructor(tables: ModuleTables, registers: Registers, values: Values, read: (expression: Expression) => number) {
    this.tables = tables;
    this.registers = registers;
    this.values = values;
    this.read = read;
  }

  call(derived: Derivation, { node, args, origin }: DerivedCall, type: Type, dst: number): number {
    const { registers, values } = this;
    const operands = args.map((arg, at) => this.narrowed(arg, node.params[at]?.type ?? arg.type, node, origin));
    if (derived.operation === 'make') return values.variant(type, derived.data, derived.variant, operands, dst, origin);
    const [whole = ANY_REGISTER, changed = ANY_REGISTER] = operands;
    const parts = (derived.data.variants[0]?.fields ?? []).map((field, at) =>
      derived.operation === 'set' && at === derived.field
        ? changed
        : values.collection(at, [registers.retain(whole)], field.type.runtime, ANY_REGISTER, origin),
    );
    registers.release(whole);
    return values.collection('MakeTuple', parts, type, dst, origin);
  }

  /** The register that says which variant `subject` holds, its type, and what it holds for each variant. */
  tag(
    data: DataType,
    subject: number,
    origin: Origin,
  ): { register: number; type: Type; of(variant: number): number | boolean } {
    const type = data === OPTION || data === RESULT ? BOOL : INT;
    const register = this.values.collection(0, [this.registers.retain(subject)], type, ANY_REGISTER, origin);
    return { register, type, of: (variant): number | boolean => tagOf(data, variant) };
  }

  /** Reads one field of a variant. This uses up one of the subject's reads. */
  payload(
    data: DataType,
    subject: number,
    [variant, field]: readonly [number, number],
    type: Type,
    dst: number,
    origin: Origin,
  ): number {
    return this.values.collection(firstPartOf(data, variant) + field, [subject], type, dst, origin);
  }

  /** The module has only wide numbers. It can round a float as an `f32` field would, but it checks no other width. */
  private narrowed(arg: Expression, declared: Type, node: NodeMetadata, origin: Origin): number {
    const register = this.read(arg);
    if (declared.kind === 'float' && declared !== FLOAT) {
      const native = this.tables.native('std::make_literal_f32', [FLOAT], FLOAT, origin);
      return this.values.callNative(native, [register], FLOAT, ANY_REGISTER, origin);
    }
    const narrow = findInType(
      declared,
      (part) => (part.kind === 'int' || part.kind === 'float') && part !== part.runtime,
    );
    if (narrow && arg.kind !== 'literal') this.tables.report(inexactFieldInEngine, origin, node.name, narrow.text);
    return register;
  }
}
