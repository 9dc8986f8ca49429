import { MAX_TYPE_DEPTH } from '../../graph/type-parser.ts';
import { makeType, type Type } from '../../graph/types.ts';

/** A type that doubles from node to node would soon fill the memory, so its text may be no longer than this. */
const LONGEST_TYPE_TEXT = 10_000;

/** One generic parameter of one node. */
export class Unknown {
  bound: Term | null = null;
  /** A node or wire that was reported would have decided it, so leaving it undecided is not reported again. */
  excused = false;
  /** It is a String unless a wire needs another type. */
  prefersText = false;
  solved: Type | 'too large' | undefined;
}

/** A run-time type whose generic parameters stand for a node's unknowns. */
interface Pattern {
  readonly type: Type;
  readonly generics: readonly string[];
  readonly unknowns: readonly Unknown[];
}

export type Term = Unknown | Pattern;

const NOTHING: readonly never[] = [];

export function termOf(
  type: Type,
  generics: readonly string[] = NOTHING,
  unknowns: readonly Unknown[] = NOTHING,
): Term {
  return (type.kind === 'generic' && unknowns[generics.indexOf(type.name)]) || { type, generics, unknowns };
}

export function follow(term: Term): Term {
  let end = term;
  while (end instanceof Unknown && end.bound) end = end.bound;
  for (let step = term; step instanceof Unknown && step.bound && step.bound !== end; ) {
    const next: Term = step.bound;
    step.bound = end;
    step = next;
  }
  return end;
}

/** Binds what it can. A mismatch is left for the type checker, which knows of conversions. */
export function unify(left: Term, right: Term, depth = 0): void {
  const a = follow(left);
  const b = follow(right);
  if (a === b || depth > MAX_TYPE_DEPTH) return;
  if (a instanceof Unknown) {
    a.bound = b;
    if (!(b instanceof Unknown)) return;
    b.excused ||= a.excused;
    b.prefersText ||= a.prefersText;
  } else if (b instanceof Unknown) {
    b.bound = a;
  } else if ((a.type.open || b.type.open) && a.type.args.length === b.type.args.length) {
    if (a.type.kind !== b.type.kind && !(a.type.kind === 'set' && b.type.kind === 'list')) return;
    a.type.args.forEach((arg, index) => {
      unify(termOf(arg, a.generics, a.unknowns), termOf(b.type.args[index] ?? arg, b.generics, b.unknowns), depth + 1);
    });
  }
}

export function solve(term: Term, depth = 0): Type | Unknown | 'too large' {
  if (depth > MAX_TYPE_DEPTH) return 'too large';
  if (term instanceof Unknown) {
    const end = follow(term);
    if (term.solved) return term.solved;
    if (end instanceof Unknown) return end;
    const type = solve(end, depth);
    if (!(type instanceof Unknown)) term.solved = type;
    return type;
  }
  const { type, generics, unknowns } = term;
  if (!type.open) return type;
  const args: Type[] = [];
  for (const arg of type.args) {
    const solved = solve(termOf(arg, generics, unknowns), depth + 1);
    if (solved instanceof Unknown || solved === 'too large') return solved;
    args.push(solved);
  }
  const whole = makeType(type.kind, type.name, args);
  return whole.text.length > LONGEST_TYPE_TEXT || depthOf(whole) > MAX_TYPE_DEPTH ? 'too large' : whole;
}

function depthOf(type: Type): number {
  return type.args.reduce((deepest, arg) => Math.max(deepest, depthOf(arg) + 1), 0);
}

/** The type that a term has so far, whose arguments may still be open. */
export function shapeOf(term: Term): Type | undefined {
  const end = follow(term);
  return end instanceof Unknown ? undefined : end.type;
}
