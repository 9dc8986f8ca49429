/** One call of a node. Values are written as in a scenario, but may also be bigints, NaN, infinities and -0. */
export interface Case {
  readonly node: string;
  /** The type that a generic node is used at, if not String. */
  readonly T?: string;
  readonly args: readonly unknown[];
  readonly result?: unknown;
  /** The result comes from a maths library, so its last digits may differ. */
  readonly tolerance?: number;
  /** The call is a run-time error, whose message holds this text. */
  readonly fails?: string;
  /** The result, as text, holds this. */
  readonly holds?: string;
  /** The least and the greatest of many results, or of the positions of the exec outputs taken. */
  readonly spans?: readonly [number, number];
  /** What the node prints, then the names of the exec outputs that it takes. */
  readonly printed?: readonly string[];
  readonly logged?: readonly string[];
}

/** A call, or any other step of a scenario. */
export type Step = Case | Readonly<Record<string, unknown>>;

export const MAX = 2n ** 63n - 1n;
export const MIN = -(2n ** 63n);

class Outcome {
  readonly parts: Partial<Case>;

  constructor(parts: Partial<Case>) {
    this.parts = parts;
  }
}

export const outcome = (parts: Partial<Case>) => new Outcome(parts);
export const fails = (text: string) => outcome({ fails: text });
export const holds = (text: string) => outcome({ holds: text });
export const near = (result: unknown) => outcome({ result, tolerance: 1e-6 });
export const spans = (least: number, greatest: number, tolerance = 0) =>
  outcome({ spans: [least, greatest], tolerance });
export const prints = (...printed: string[]) => outcome({ printed });
export const logs = (...logged: string[]) => outcome({ logged });
export const succeeds = outcome({});

export const some = (value: unknown) => ({ some: value });
export const none = { none: true };
export const ok = (value: unknown = null) => ({ ok: value });
export const err = (message: string) => ({ err: message });
export const map = (entries: Record<string, string>) => ({ map: Object.entries(entries) });
export const set = (...members: string[]) => ({ set: members });

/** A node's arguments, then its result or another outcome. */
export type Row = readonly unknown[];

export function call(node: string, ...row: Row): Case {
  const last = row.at(-1);
  const [name, T] = node.split('@');
  return { node: name!, T, args: row.slice(0, -1), ...(last instanceof Outcome ? last.parts : { result: last }) };
}

/** A key may name several nodes that share their rows, and a generic node's type after `@`. */
export function table(rows: Record<string, readonly Row[]>, prefix = ''): Case[] {
  return Object.entries(rows).flatMap(([nodes, list]) =>
    nodes.split(' ').flatMap((node) => list.map((row) => call(prefix + node, ...row))),
  );
}
