import { BOOL, INT, type Type } from '../../graph/types.ts';
import type { Constant, Origin } from '../../ir/program.ts';
import { type Assembler, newLabel } from './assembler.ts';
import type { Registers } from './registers.ts';
import type { ModuleTables } from './tables.ts';
import { ANY_REGISTER, type Values } from './values.ts';

/** A register that a snippet holds until it ends. */
export interface Held {
  readonly register: number;
  readonly type: Type;
}

export interface Writers {
  readonly tables: ModuleTables;
  readonly code: Assembler;
  readonly registers: Registers;
  readonly values: Values;
}

/**
 * A few instructions that stand for an operation that the engine lacks. No register is reused before the snippet ends,
 * so its code may branch, loop, and read any value as often as it likes.
 */
export class Snippet {
  private readonly held: number[] = [];
  private readonly writers: Writers;
  readonly origin: Origin;

  constructor(writers: Writers, origin: Origin) {
    this.writers = writers;
    this.origin = origin;
  }

  get tables(): ModuleTables {
    return this.writers.tables;
  }

  /** Takes over a register that is still to be read once. */
  hold(register: number, type: Type): Held {
    this.held.push(register);
    return { register, type };
  }

  /** Releases all that it holds, and gives the register of the result, to be read once. */
  finish(result: Held): number {
    const register = this.read(result);
    for (const each of this.held) this.writers.registers.release(each);
    return register;
  }

  literal(type: Type, value: Constant): Held {
    return this.hold(this.writers.values.literal(type, value, this.origin), type);
  }

  defaultOf(type: Type): Held {
    return this.hold(this.writers.values.defaultOf(type, this.origin), type);
  }

  /** A copy that may be changed with `set`. */
  copy(value: Held): Held {
    const copy = this.hold(this.writers.values.target(ANY_REGISTER, value.type, this.origin), value.type);
    this.set(copy, value);
    return copy;
  }

  set(target: Held, value: Held): void {
    this.writers.values.move(this.read(value), target.register, this.origin);
  }

  unary(op: string, value: Held, type: Type): Held {
    return this.hold(this.writers.values.unary(op, this.read(value), type, ANY_REGISTER, this.origin), type);
  }

  binary(op: string, a: Held, b: Held, type: Type = BOOL): Held {
    return this.hold(this.writers.values.binary(op, this.read(a), this.read(b), type, ANY_REGISTER, this.origin), type);
  }

  /** A number for `op` gets that part of a tuple. */
  collection(op: string | number, args: readonly Held[], type: Type): Held {
    const registers = args.map((arg) => this.read(arg));
    return this.hold(this.writers.values.collection(op, registers, type, ANY_REGISTER, this.origin), type);
  }

  /** Applies an operation to a collection that `copy` gave, in its own register. */
  change(op: string, target: Held, ...args: Held[]): void {
    const registers = [target, ...args].map((arg) => this.read(arg));
    this.writers.values.collection(op, registers, target.type, target.register, this.origin);
  }

  native(name: string, args: readonly Held[], type: Type): Held {
    const { tables, values } = this.writers;
    const native = tables.native(
      name,
      args.map((arg) => arg.type),
      type,
      this.origin,
    );
    return this.hold(
      values.callNative(
        native,
        args.map((arg) => this.read(arg)),
        type,
        ANY_REGISTER,
        this.origin,
      ),
      type,
    );
  }

  when(condition: Held, write: () => void): void {
    const { code, values } = this.writers;
    const [start, end] = [newLabel(), newLabel()];
    code.branch(condition.register, start, end, this.origin);
    code.place(start);
    const mark = values.mark();
    write();
    values.forgetSince(mark);
    code.place(end);
  }

  /** The value that `compute` gives if the condition holds, and `otherwise` if not. */
  choose(condition: Held, compute: () => Held, otherwise: Held): Held {
    const result = this.copy(otherwise);
    this.when(condition, () => this.set(result, compute()));
    return result;
  }

  forEach(list: Held, type: Type, write: (item: Held) => void): void {
    const { code } = this.writers;
    const length = this.collection('ListLen', [list], INT);
    const index = this.copy(this.defaultOf(INT));
    const one = this.literal(INT, 1);
    const top = code.place();
    this.when(this.binary('Lt', index, length), () => {
      write(this.collection('ListGet', [list, index], type));
      this.set(index, this.binary('Add', index, one, INT));
      code.jump(top, this.origin);
    });
  }

  private read({ register }: Held): number {
    return this.writers.registers.retain(register);
  }
}
