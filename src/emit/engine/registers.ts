import type { ModuleType } from './tables.ts';

/** By `ModuleType.index`: how many of that type's temporaries belong to a routine's callers. */
export type Floor = number[];

interface Pool {
  readonly registers: number[];
  /** Which registers from the floor upwards are in use. It never ends with `false`. */
  readonly used: boolean[];
}

interface Register {
  readonly type: ModuleType;
  /** Its place in its pool. */
  readonly slot: number;
  /** Reads still to be emitted; infinite for a reserved register. */
  reads: number;
  /** How many loops were open when it was taken. */
  loopDepth: number;
}

/** One function's registers. A temporary is reused after its last read. */
export class Registers {
  private readonly all: Register[] = [];
  private readonly pools: Pool[] = [];
  private floor: Floor = [];
  /** For each open loop, registers set before it whose last read is inside it: the next pass needs them again. */
  private readonly loops: number[][] = [];

  get count(): number {
    return this.all.length;
  }

  json(): string {
    return this.all.map(({ type }) => type.json).join();
  }

  /** A register that is never reused, so it starts each call at its type's default. */
  reserve(type: ModuleType): number {
    return this.all.push({ type, slot: -1, reads: Infinity, loopDepth: 0 }) - 1;
  }

  /** A temporary, to be read once. */
  take(type: ModuleType): number {
    this.pools[type.index] ??= { registers: [], used: [] };
    const { registers, used } = this.pools[type.index]!;
    const free = used.indexOf(false);
    const offset = free < 0 ? used.length : free;
    used[offset] = true;
    const slot = (this.floor[type.index] ?? 0) + offset;
    registers[slot] ??= this.all.push({ type, slot, reads: 0, loopDepth: 0 }) - 1;
    const register = this.all[registers[slot]]!;
    register.reads = 1;
    register.loopDepth = this.loops.length;
    return registers[slot];
  }

  /** Keeps a register for more reads. */
  retain(index: number, reads = 1): number {
    this.all[index]!.reads += reads;
    return index;
  }

  /** Whether the register is a temporary that nothing else will read. */
  isLastRead(index: number): boolean {
    const { reads, loopDepth } = this.all[index]!;
    return reads === 1 && loopDepth === this.loops.length;
  }

  release(index: number): void {
    const register = this.all[index]!;
    if (--register.reads > 0) return;
    if (register.loopDepth < this.loops.length) this.loops[register.loopDepth]!.push(index);
    else this.free(register);
  }

  enterLoop(): void {
    this.loops.push([]);
  }

  leaveLoop(): void {
    for (const index of this.loops.pop()!) this.free(this.all[index]!);
  }

  /** Raises a routine's floor above every temporary that is in use now. */
  protect(floor: Floor): void {
    this.pools.forEach(({ used }, type) => {
      floor[type] = Math.max(floor[type] ?? 0, (this.floor[type] ?? 0) + used.length);
    });
  }

  startBody(floor: Floor): void {
    this.floor = floor;
    this.pools.forEach(({ used }) => {
      used.length = 0;
    });
  }

  private free({ type, slot }: Register): void {
    const { used } = this.pools[type.index]!;
    used[slot - (this.floor[type.index] ?? 0)] = false;
    while (used.length > 0 && !used[used.length - 1]) used.pop();
  }
}
