import { BOOL, FLOAT, INT, type Type } from '../../graph/types.ts';
import type { Constant, Origin, Variable } from '../../ir/program.ts';
import { BUILT_IN_ENUMS } from '../../nodes/library/derived.ts';
import type { DataType } from '../../nodes/library/metadata.ts';
import type { Assembler } from './assembler.ts';
import { firstPartOf, isTagged, partTypesOf, tagOf } from './data.ts';
import { binaryParts } from './floats.ts';
import type { Registers } from './registers.ts';
import type { ModuleTables } from './tables.ts';
import { constantJson, isStartingValue, nearConstantJson } from './types.ts';

/** Asks for a result in a new temporary. */
export const ANY_REGISTER = -1;

/** How many constants, and how many variables, get a register of their own. The engine resets each on every call. */
const MAX_KEPT = 64;

/** A longer list or map is filled one item at a time, so that it does not need a register for each. */
const MAX_ITEMS_AT_ONCE = 16;

/** The largest power of two that an int holds. */
const MAX_SHIFT = 62;

/**
 * Writes the instructions that move values, and remembers which constants and variables are already in registers on
 * every path to the present instruction. A register that it returns must be released once it has been read.
 */
export class Values {
  private readonly defaults: number[] = [];
  private readonly constantRegisters = new Map<number, number>();
  private readonly variableRegisters = new Map<Variable, number>();
  /** By register: the epoch in which it was loaded, or 0. Constants outlive their epoch; variables do not. */
  private readonly loadedIn: number[] = [];
  private readonly loadLog: number[] = [];
  private epoch = 1;
  private readonly tables: ModuleTables;
  private readonly code: Assembler;
  private readonly registers: Registers;

  constructor(tables: ModuleTables, code: Assembler, registers: Registers) {
    this.tables = tables;
    this.code = code;
    this.registers = registers;
  }

  /** Call before code that may not run, and pass the result to `forgetSince` after it. */
  mark(): number {
    return this.loadLog.length;
  }

  forgetSince(mark: number): void {
    while (this.loadLog.length > mark) this.loadedIn[this.loadLog.pop()!] = 0;
  }

  /** Call where code that is not in sight may have written variables. */
  forgetVariables(): void {
    this.epoch++;
  }

  target(dst: number, type: Type, origin: Origin): number {
    return dst === ANY_REGISTER ? this.registers.take(this.tables.type(type, origin)) : dst;
  }

  move(src: number, dst: number, origin: Origin): void {
    if (src !== dst) this.code.add(`{"Move":{"dst":${dst},"src":${src}}}`, origin);
    this.registers.release(src);
  }

  unary(op: string, src: number, type: Type, dst: number, origin: Origin): number {
    this.registers.release(src);
    const result = this.target(dst, type, origin);
    this.code.add(`{"Unary":{"op":"${op}","dst":${result},"src":${src}}}`, origin);
    return result;
  }

  binary(op: string, a: number, b: number, type: Type, dst: number, origin: Origin): number {
    this.registers.release(a);
    this.registers.release(b);
    const result = this.target(dst, type, origin);
    this.code.add(`{"Binary":{"op":"${op}","dst":${result},"a":${a},"b":${b}}}`, origin);
    return result;
  }

  /** A number for `op` gets that part of a tuple. */
  collection(op: string | number, args: readonly number[], type: Type, dst: number, origin: Origin): number {
    const list = this.consume(args);
    const result = this.target(dst, type, origin);
    const name = typeof op === 'number' ? `{"TupleGet":${op}}` : `"${op}"`;
    this.code.add(`{"Collection":{"op":${name},"dst":${result},"args":[${list}]}}`, origin);
    return result;
  }

  /** Makes a struct, or one variant of an enum, from the registers that hold its fields. */
  variant(type: Type, data: DataType, variant: number, fields: readonly number[], dst: number, origin: Origin): number {
    const first = firstPartOf(data, variant);
    const types = BUILT_IN_ENUMS.includes(data) ? [BOOL, ...type.args] : partTypesOf(data);
    const parts = types.map((part, at) =>
      at === 0 && isTagged(data)
        ? this.literal(part, tagOf(data, variant), origin)
        : (fields[at - first] ?? this.defaultOf(part, origin)),
    );
    return this.collection('MakeTuple', parts, type, dst, origin);
  }

  /** A null `dst` drops the result. */
  callNative(native: number, args: readonly number[], type: Type, dst: number | null, origin: Origin): number {
    const list = this.consume(args);
    const result = dst === null ? null : this.target(dst, type, origin);
    this.code.add(`{"CallNative":{"import":${native},"args":[${list}],"dst":${result}}}`, origin);
    return result ?? ANY_REGISTER;
  }

  /** Releases the arguments of an instruction, and gives the items of its `args`. */
  consume(args: readonly number[]): string {
    let list = '';
    for (const register of args) {
      this.registers.release(register);
      list += list === '' ? register : `,${register}`;
    }
    return list;
  }

  /** A register that is never written. */
  defaultOf(type: Type, origin: Origin): number {
    const moduleType = this.tables.type(type, origin);
    this.defaults[moduleType.index] ??= this.registers.reserve(moduleType);
    return this.defaults[moduleType.index]!;
  }

  literal(type: Type, value: Constant, origin: Origin): number {
    if (isStartingValue(type, value, this.tables.dataOf)) return this.defaultOf(type, origin);
    const json = constantJson(type, value);
    if (json === null) return this.build(type, value, ANY_REGISTER, origin);
    const index = this.tables.constant(json);
    const register = this.keptRegister(this.constantRegisters, index, type, origin);
    if (register === ANY_REGISTER) return this.loadConstant(index, this.target(register, type, origin), origin);
    if (!this.loadedIn[register]) this.remember(this.loadConstant(index, register, origin));
    return register;
  }

  literalInto(type: Type, value: Constant, dst: number, origin: Origin): number {
    const json = constantJson(type, value);
    if (json !== null) return this.loadConstant(this.tables.constant(json), this.target(dst, type, origin), origin);
    if (!isStartingValue(type, value, this.tables.dataOf)) return this.build(type, value, dst, origin);
    const result = this.target(dst, type, origin);
    this.move(this.defaultOf(type, origin), result, origin);
    return result;
  }

  /** What a variable starts with where the module has no constant for its initial value. */
  standInFor({ type, initial }: Variable, origin: Origin): number {
    const json = nearConstantJson(type, initial);
    if (json === null) return this.defaultOf(type, origin);
    return this.loadConstant(this.tables.constant(json), this.target(ANY_REGISTER, type, origin), origin);
  }

  /** Loads a constant before a loop, so that no pass has to. */
  preload(type: Type, value: Constant, origin: Origin): void {
    if (this.constantRegisters.size < MAX_KEPT && constantJson(type, value) !== null) this.literal(type, value, origin);
  }

  variable(variable: Variable, origin: Origin): number {
    const register = this.registerOf(variable, origin);
    if (register === ANY_REGISTER) return this.loadVariable(variable.index, variable.type, register, origin);
    if (this.loadedIn[register] !== this.epoch) {
      this.remember(this.loadVariable(variable.index, variable.type, register, origin));
    }
    return register;
  }

  /** Where to compute a variable's next value, so that later reads need no load. May be `ANY_REGISTER`. */
  registerOf(variable: Variable, origin: Origin): number {
    return this.keptRegister(this.variableRegisters, variable, variable.type, origin);
  }

  loadVariable(index: number, type: Type, dst: number, origin: Origin): number {
    const result = this.target(dst, type, origin);
    this.code.add(`{"LoadVar":{"dst":${result},"var":${index}}}`, origin);
    return result;
  }

  store(variable: Variable, src: number, origin: Origin): void {
    this.code.add(`{"StoreVar":{"var":${variable.index},"src":${src}}}`, origin);
    this.registers.release(src);
    const kept = this.variableRegisters.get(variable);
    if (kept === undefined) return;
    if (kept !== src) this.loadedIn[kept] = 0;
    else if (this.loadedIn[kept] !== this.epoch) this.remember(kept);
  }

  private keptRegister<Key>(kept: Map<Key, number>, key: Key, type: Type, origin: Origin): number {
    let register = kept.get(key);
    if (register === undefined) {
      if (kept.size === MAX_KEPT) return ANY_REGISTER;
      register = this.registers.reserve(this.tables.type(type, origin));
      kept.set(key, register);
    }
    return register;
  }

  private remember(register: number): void {
    this.loadedIn[register] = this.epoch;
    this.loadLog.push(register);
  }

  private loadConstant(index: number, dst: number, origin: Origin): number {
    this.code.add(constInstruction(dst, index), origin);
    return dst;
  }

  /** Computes a value that has no constant. */
  private build(type: Type, value: Constant, dst: number, origin: Origin): number {
    const items = value as readonly Constant[];
    const part = (at: number, item: Constant | undefined): number =>
      item === undefined ? this.defaultOf(type.args[at]!, origin) : this.literal(type.args[at]!, item, origin);
    const tuple = (parts: number[]): number => this.collection('MakeTuple', parts, type, dst, origin);
    switch (type.kind) {
      case 'value': {
        const params = items.map(() => FLOAT);
        const native = this.tables.native(`${type.name}::new`, params, type, origin);
        return this.callNative(
          native,
          items.map((item) => this.literal(FLOAT, item, origin)),
          type,
          dst,
          origin,
        );
      }
      case 'float': {
        if (typeof value === 'number' && Number.isFinite(value)) return this.buildFloat(value, dst, origin);
        const dividend = this.literal(FLOAT, Number.isNaN(value) ? 0 : Math.sign(value as number), origin);
        return this.binary('Div', dividend, this.defaultOf(FLOAT, origin), FLOAT, dst, origin);
      }
      case 'tuple':
        return tuple(items.map((item, at) => part(at, item)));
      case 'option':
        return tuple([this.literal(BOOL, true, origin), part(0, items[0])]);
      case 'result': {
        const [ok, payload] = items;
        const flag = this.literal(BOOL, ok!, origin);
        return tuple([flag, part(0, ok ? payload : undefined), part(1, ok ? undefined : payload)]);
      }
      case 'list':
      case 'set':
        return this.fill('MakeList', 'ListPush', items, (item) => [part(0, item)], type, dst, origin);
      case 'map': {
        const pair = (item: Constant): number[] => (item as readonly Constant[]).map((half, at) => part(at, half));
        return this.fill('MakeMap', 'MapSet', items, pair, type, dst, origin);
      }
      case 'data': {
        const data = this.tables.dataOf(type);
        const variant = Number(items[0]);
        const fields = (data.variants[variant]?.fields ?? []).map((field, at) =>
          this.literal(field.type.runtime, items[at + 1] ?? null, origin),
        );
        return this.variant(type, data, variant, fields, dst, origin);
      }
      default:
        return this.target(dst, type, origin);
    }
  }

  /** Ints are read exactly, and scaling by a power of two rounds nothing. */
  private buildFloat(value: number, dst: number, origin: Origin): number {
    const { significand, exponent } = binaryParts(value);
    const floatOf = (int: Constant, into: number): number =>
      this.unary('IntToFloat', this.literalInto(INT, int, ANY_REGISTER, origin), FLOAT, into, origin);
    let result = floatOf(significand, dst);
    for (let left = Math.abs(exponent); left > 0; left -= MAX_SHIFT) {
      const scale = floatOf(2n ** BigInt(Math.min(left, MAX_SHIFT)), ANY_REGISTER);
      result = this.binary(exponent < 0 ? 'Div' : 'Mul', result, scale, FLOAT, dst, origin);
    }
    return result;
  }

  private fill(
    make: string,
    add: string,
    items: readonly Constant[],
    load: (item: Constant) => number[],
    type: Type,
    dst: number,
    origin: Origin,
  ): number {
    let result = this.collection(make, items.slice(0, MAX_ITEMS_AT_ONCE).flatMap(load), type, dst, origin);
    for (const item of items.slice(MAX_ITEMS_AT_ONCE)) {
      result = this.collection(add, [result, ...load(item)], type, dst, origin);
    }
    return result;
  }
}

export const constInstruction = (dst: number, index: number): string => `{"Const":{"dst":${dst},"index":${index}}}`;
