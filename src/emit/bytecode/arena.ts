import { BOOL, FLOAT, INT, type Type } from '../../graph/types.ts';
import type { Local, Program, Scope, Variable } from '../../ir/program.ts';
import { callEndAt, initStartAt, type Operand } from './instructions.ts';

/** What the arena knows of one type. */
export interface Layout {
  readonly type: Type;
  /** Its place in the file's `types`. */
  readonly index: number;
  readonly size: number;
  /** Its slots hold a handle to a value, rather than the value's bytes. */
  readonly handle: boolean;
  readonly freeTemporaries: Slot[];
}

export interface Slot extends Operand {
  readonly layout: Layout;
  /** It is written, read once before the next label or jump, and then free for another value. */
  readonly temporary: boolean;
}

export interface ScopeSlots {
  readonly index: number;
  readonly byLocal: (Slot | undefined)[];
  /** `offset,type` pairs, each with a comma before it. */
  locals: string;
  defaulted: string;
}

/** The bump allocator: variables first, then every other slot in the order of its first use. */
export class Arena {
  size = 0;
  private readonly variables: readonly Slot[];
  private readonly layouts = new Map<Type, Layout>();
  private readonly bool = this.addLayout(BOOL);
  private readonly int = this.addLayout(INT);
  private readonly float = this.addLayout(FLOAT);
  private readonly scopes = new Map<Scope, ScopeSlots>();
  private temporaries = '';
  private constants = '';
  private readonly portable: boolean;

  /** Portable code resets its own locals, since the engine would not. */
  constructor(program: Program, portable: boolean) {
    this.portable = portable;
    this.variables = program.variables.map((variable) => this.allocate(variable.type, false, true));
  }

  variable({ index, name }: Variable): Slot {
    const slot = this.variables[index];
    if (!slot) throw new Error(`The variable ${name} is not one of the class's.`);
    return slot;
  }

  scope(scope: Scope): ScopeSlots {
    let slots = this.scopes.get(scope);
    if (!slots) {
      slots = { index: this.scopes.size, byLocal: new Array(scope.locals.length), locals: '', defaulted: '' };
      this.scopes.set(scope, slots);
    }
    return slots;
  }

  local(scope: ScopeSlots, local: Local): Slot {
    const known = scope.byLocal[local.index];
    if (known) return known;
    const slot = this.scratch(scope, local.type, local.storage !== 'block' && !this.portable);
    scope.byLocal[local.index] = slot;
    return slot;
  }

  /** A local that the IR does not name, such as a loop's limit. */
  scratch(scope: ScopeSlots, type: Type, defaulted = false): Slot {
    const slot = this.allocate(type, false, false);
    const entry = `,${slot.offset},${slot.layout.index}`;
    if (defaulted) scope.defaulted += entry;
    else scope.locals += entry;
    return slot;
  }

  temporary(type: Type): Slot {
    const free = this.layout(type).freeTemporaries.pop();
    if (free) return free;
    const slot = this.allocate(type, true, true);
    this.temporaries += `,${slot.offset},${slot.layout.index}`;
    return slot;
  }

  /** Marks the slot as read, so that a temporary can be used again. */
  consume(slot: Slot): Slot {
    if (slot.temporary) slot.layout.freeTemporaries.push(slot);
    return slot;
  }

  /** A value that `InitBytes` cannot spell. */
  constant(type: Type, json: string): Slot {
    const slot = this.allocate(type, false, false);
    this.constants += `,[${slot.offset},${slot.layout.index},${json}]`;
    return slot;
  }

  /** The wrapper's keys that give each slot its type. */
  describe(): string {
    const types = JSON.stringify([...this.layouts.keys()].map((type) => type.text));
    let scopes = '';
    for (const { index, locals, defaulted } of this.scopes.values()) {
      scopes += `${index === 0 ? '' : ','}\n{"locals":[${locals.slice(1)}],"defaulted":[${defaulted.slice(1)}]}`;
    }
    return `"types":${types},\n"temporaries":[${this.temporaries.slice(1)}],\n"constants":[${this.constants.slice(1)}],\n"scopes":[${scopes}]`;
  }

  private layout(type: Type): Layout {
    if (type === INT) return this.int;
    if (type === FLOAT) return this.float;
    if (type === BOOL) return this.bool;
    return this.layouts.get(type) ?? this.addLayout(type);
  }

  private addLayout(type: Type): Layout {
    const size = type === BOOL ? 1 : 8;
    const layout = { type, index: this.layouts.size, size, handle: !isScalar(type), freeTemporaries: [] };
    this.layouts.set(type, layout);
    return layout;
  }

  private allocate(type: Type, temporary: boolean, reused: boolean): Slot {
    const layout = this.layout(type);
    const start = layout.size === 1 ? this.size : (this.size + 7) & ~7;
    this.size = start + layout.size;
    const offset = `${start}`;
    return { offset, layout, temporary, initStart: initStartAt(offset, reused), callEnd: callEndAt(offset, reused) };
  }
}

/** Whether the engine's nine instructions can hold and copy the type. */
export function isScalar(type: Type): boolean {
  return type === INT || type === FLOAT || type === BOOL;
}
