import type { Origin } from '../../ir/program.ts';
import { quote } from './types.ts';

export const RETURN = '{"Return":{"value":null}}';

/** A place in the code, as an index of the assembler's entries; -1 until it is placed. */
export interface Label {
  at: number;
}

/** Room for instructions that are decided later. */
export interface Gap {
  readonly kind: 'gap';
  lines: readonly string[] | null;
}

type Entry =
  | string
  | Gap
  | { readonly kind: 'jump'; readonly to: Label }
  | { readonly kind: 'branch'; readonly condition: number; readonly whenTrue: Label; readonly whenFalse: Label };

export const newLabel = (): Label => ({ at: -1 });

/** Collects one function's instructions, then resolves its labels, removes needless jumps and writes debug ranges. */
export class Assembler {
  private readonly entries: Entry[] = [];
  private readonly origins: Origin[] = [];

  /** How many entries it has so far. */
  get length(): number {
    return this.entries.length;
  }

  add(entry: Entry, origin: Origin): void {
    this.entries.push(entry);
    this.origins.push(origin);
  }

  jump(to: Label, origin: Origin): void {
    this.add({ kind: 'jump', to }, origin);
  }

  branch(condition: number, whenTrue: Label, whenFalse: Label, origin: Origin): void {
    this.add({ kind: 'branch', condition, whenTrue, whenFalse }, origin);
  }

  gap(origin: Origin): Gap {
    const gap: Gap = { kind: 'gap', lines: null };
    this.add(gap, origin);
    return gap;
  }

  place(label: Label = newLabel()): Label {
    label.at = this.entries.length;
    return label;
  }

  /** The first entry that does any work once control reaches a placed label. Shortens the jumps on the way. */
  destination(label: Label): number {
    const passed = [label];
    let at = label.at;
    for (let entry = this.entries[at]!; typeof entry !== 'string'; entry = this.entries[at]!) {
      if (entry.kind === 'jump') {
        passed.push(entry.to);
        at = entry.to.at;
      } else if (entry.kind === 'gap' && entry.lines?.length === 0) at++;
      else break;
    }
    for (const each of passed) each.at = at;
    return at;
  }

  /** The items of the function's `code` and `debug.ranges`. */
  finish(): { code: string; ranges: string; length: number } {
    const sizes = this.measure();
    const offsets = new Uint32Array(sizes.length + 1);
    for (let at = 0; at < sizes.length; at++) offsets[at + 1] = offsets[at]! + sizes[at]!;

    let code = '';
    let ranges = '';
    let rangeStart = 0;
    let rangeOrigin: Origin | null = null;
    let last: Entry = RETURN;
    for (let at = 0; at < sizes.length; at++) {
      if (sizes[at] === 0) continue;
      const origin = this.origins[at]!;
      if (origin !== rangeOrigin) {
        if (rangeOrigin) ranges += `${rangeJson(rangeStart, offsets[at]!, rangeOrigin)},`;
        rangeStart = offsets[at]!;
        rangeOrigin = origin;
      }
      last = this.entries[at]!;
      if (offsets[at]! > 0) code += ',\n';
      code += typeof last === 'string' ? last : this.spell(last, offsets);
    }
    const length = offsets[sizes.length]!;
    ranges += rangeJson(rangeStart, length, rangeOrigin!);
    // The verifier refuses a function that ends with a branch.
    if (typeof last !== 'string' && last.kind === 'branch') code += `,\n${RETURN}`;
    return { code, ranges, length };
  }

  /** How many instructions each entry becomes. No label leads to a jump any more, so one after a transfer is dead. */
  private measure(): Uint8Array {
    const { entries } = this;
    const sizes = new Uint8Array(entries.length).fill(1);
    let reachable = true;
    for (let at = 0; at < entries.length; at++) {
      const entry = entries[at]!;
      if (typeof entry === 'string') reachable = entry !== RETURN;
      else if (entry.kind === 'gap') {
        sizes[at] = entry.lines!.length;
        reachable ||= entry.lines!.length > 0;
      } else {
        if (entry.kind === 'jump' && !reachable) sizes[at] = 0;
        reachable = false;
      }
    }
    let next = entries.length;
    for (let at = entries.length - 1; at >= 0; at--) {
      const entry = entries[at]!;
      if (typeof entry !== 'string' && entry.kind === 'jump' && this.destination(entry.to) === next) sizes[at] = 0;
      if (sizes[at]! > 0) next = at;
    }
    return sizes;
  }

  private spell(entry: Exclude<Entry, string>, offsets: Uint32Array): string {
    switch (entry.kind) {
      case 'gap':
        return entry.lines!.join(',\n');
      case 'jump': {
        const target = this.destination(entry.to);
        return this.entries[target] === RETURN ? RETURN : `{"Jump":{"target":${offsets[target]}}}`;
      }
      case 'branch': {
        const whenTrue = offsets[this.destination(entry.whenTrue)];
        const whenFalse = offsets[this.destination(entry.whenFalse)];
        return `{"Branch":{"cond":${entry.condition},"then":${whenTrue},"otherwise":${whenFalse}}}`;
      }
    }
  }
}

function rangeJson(start: number, end: number, origin: Origin): string {
  const node = origin.id === '' ? '' : `,"node":${quote(origin.id)}`;
  return `{"start":${start},"end":${end},"loc":{"file":"graph_save.json"${node}}}`;
}
