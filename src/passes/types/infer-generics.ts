import { uninferredType } from '../../diagnostics/catalogue/passes.ts';
import type { Json } from '../../graph/model.ts';
import { savedTypeText } from '../../graph/pins.ts';
import { MAX_TYPE_DEPTH } from '../../graph/type-parser.ts';
import { BOOL, FLOAT, findInType, INT, listOf, makeType, STRING, type Type } from '../../graph/types.ts';
import { compareBytes } from '../../ir/constants.ts';
import { exactTypesFor, needsExactType } from '../../nodes/library/generic-bounds.ts';
import { type ClassContext, whyUnusable } from '../class-context.ts';
import type { FlatNode, Wire } from '../flat-graph.ts';
import { brokenSignature } from '../saved-pins.ts';
import { instantiate, type Signature } from '../signature.ts';

/** A type that doubles from node to node would soon fill the memory, so its text may be no longer than this. */
const LONGEST_TYPE_TEXT = 10_000;

/** One generic parameter of one node. */
class Unknown {
  bound: Term | null = null;
  /** A node or wire that was reported would have decided it, so leaving it undecided is not reported again. */
  excused = false;
  solved: Type | 'too large' | undefined;
}

/** A run-time type whose generic parameters stand for a node's unknowns. */
interface Pattern {
  readonly type: Type;
  readonly generics: readonly string[];
  readonly unknowns: readonly Unknown[];
}

type Term = Unknown | Pattern;

const NOTHING: readonly never[] = [];

function termOf(type: Type, generics: readonly string[] = NOTHING, unknowns: readonly Unknown[] = NOTHING): Term {
  return (type.kind === 'generic' && unknowns[generics.indexOf(type.name)]) || { type, generics, unknowns };
}

function follow(term: Term): Term {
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
function unify(left: Term, right: Term, depth = 0): void {
  const a = follow(left);
  const b = follow(right);
  if (a === b || depth > MAX_TYPE_DEPTH) return;
  if (a instanceof Unknown) {
    a.bound = b;
    if (b instanceof Unknown) b.excused ||= a.excused;
  } else if (b instanceof Unknown) {
    b.bound = a;
  } else if ((a.type.open || b.type.open) && a.type.args.length === b.type.args.length) {
    if (a.type.kind !== b.type.kind && !(a.type.kind === 'set' && b.type.kind === 'list')) return;
    a.type.args.forEach((arg, index) => {
      unify(termOf(arg, a.generics, a.unknowns), termOf(b.type.args[index] ?? arg, b.generics, b.unknowns), depth + 1);
    });
  }
}

function solve(term: Term, depth = 0): Type | Unknown | 'too large' {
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

/**
 * Gives each generic node the signature that its wires imply, in both directions. Since a wire may convert, the
 * evidence is taken strongest first: containers, which never convert; values that come in; pins that values go to;
 * saved pin types and literals; and last a String pin, which takes nearly anything.
 */
export function inferGenerics(context: ClassContext, nodes: readonly FlatNode[], wires: readonly Wire[]): void {
  const generic = nodes.filter(({ signature }) => signature.generics.length > 0);
  if (generic.length === 0) return;
  const unknowns = new Map(generic.map((node) => [node, node.signature.generics.map(() => new Unknown())]));
  const pinTerm = (node: FlatNode, type: Type): Term =>
    termOf(type.runtime, node.signature.generics, unknowns.get(node));

  const loose: [from: Term, to: Term][] = [];
  for (const wire of wires) {
    const { source, target } = wire;
    if (source.signature.generics.length + target.signature.generics.length === 0) continue;
    if (target.inputs[wire.input] !== wire) continue;
    if (wire.broken || target.signature.role === 'broken') {
      for (const unknown of [...(unknowns.get(source) ?? []), ...(unknowns.get(target) ?? [])]) unknown.excused = true;
      continue;
    }
    const pin = target.signature.inputs[wire.input];
    if (pin) loose.push([pinTerm(source, wire.carried), pinTerm(target, pin.type)]);
  }
  const isOpen = (term: Term): boolean => follow(term) instanceof Unknown;
  const is = (term: Term, type: Type): boolean => {
    const end = follow(term);
    return !(end instanceof Unknown) && end.type === type;
  };
  const unifyWhere = (test: (from: Term, to: Term) => boolean): void => {
    for (const [from, to] of loose) if (test(from, to)) unify(from, to);
  };
  unifyWhere((from, to) => !(from instanceof Unknown) && !(to instanceof Unknown));
  unifyWhere((from, to) => isOpen(to) && is(from, FLOAT));
  unifyWhere((_, to) => isOpen(to));
  unifyWhere((_, to) => !is(to, STRING) && !is(to, FLOAT));
  unifyWhere((_, to) => !is(to, STRING));
  const unsettled = [...unknowns].filter(([, own]) => own.some((unknown) => solve(unknown) instanceof Unknown));
  unsettled.sort(([a], [b]) => compareBytes(a.id, b.id));
  const hints = unsettled.flatMap(([node]) => hintsOf(context, node).map((hint) => ({ node, ...hint })));
  for (const { node, declared, type } of hints.sort((a, b) => a.rank - b.rank)) {
    unify(termOf(type.runtime), pinTerm(node, declared));
  }
  unifyWhere(() => true);

  // A wire that does not fit its generic pin leaves that pin undecided. The type checker will report the wire, so the
  // pin is given an arbitrary type here rather than a second error.
  for (const [from, to] of loose) {
    const left = solve(to);
    if (left instanceof Unknown && !(solve(from) instanceof Unknown)) left.bound = termOf(INT);
  }
  const instances = new Map<Signature, Map<Type, Signature>>();
  const reported = new Set<Unknown | 'too large'>();
  for (const [node, own] of [...unsettled, ...unknowns]) {
    if (node.signature.generics.length > 0) settleTypes(context, node, own, instances, reported);
  }
}

function settleTypes(
  context: ClassContext,
  node: FlatNode,
  unknowns: readonly Unknown[],
  instances: Map<Signature, Map<Type, Signature>>,
  reported: Set<Unknown | 'too large'>,
): void {
  const { signature } = node;
  const typeArgs: Type[] = [];
  for (const unknown of unknowns) {
    const solved = solve(unknown);
    if (solved !== 'too large' && !(solved instanceof Unknown)) {
      typeArgs.push(solved);
      continue;
    }
    // Nodes that share an unknown get one report. One on an unreachable node is only a warning, so it does not count.
    if (!reported.has(solved) && (solved === 'too large' || !solved.excused)) {
      const problem =
        solved === 'too large'
          ? `contains itself, or is nested more than ${MAX_TYPE_DEPTH} deep`
          : 'cannot be told from its wires';
      context.findings.at(node, undefined, uninferredType, node.label, problem);
      if (node.reachable) reported.add(solved);
    }
    node.signature = brokenSignature(node.saved);
    return;
  }

  const byArgument = instances.getOrInsertComputed(signature, () => new Map());
  const only = typeArgs.length === 1 ? typeArgs[0] : undefined;
  const known = only && byArgument.get(only);
  node.signature = known ?? instantiate(signature, typeArgs);
  if (known) return;
  const problem = unmetBound(node.signature);
  if (problem === undefined) {
    if (only) byArgument.set(only, node.signature);
  } else {
    context.findings.at(node, undefined, uninferredType, node.label, problem);
    node.signature = brokenSignature(node.saved);
  }
}

const KINDS_WITHOUT: Record<string, readonly Type['kind'][]> = {
  TotalOrder: ['value', 'data', 'entity', 'component', 'list', 'map', 'set', 'tuple', 'option', 'result', 'unit'],
  PartialOrd: ['value', 'data'],
  Ord: ['value', 'data', 'float'],
  Eq: ['value', 'data', 'float'],
  Hash: ['value', 'data', 'float'],
  Copy: ['string', 'list', 'map', 'set', 'data'],
};

function unmetBound(signature: Signature): string | undefined {
  const { typeArgs, inputs, outputs } = signature;
  for (const [index, type] of typeArgs.entries()) {
    const bounds = (signature.role === 'call' && signature.metadata.generics[index]?.bounds) || [];
    const missing = bounds.find((bound) =>
      findInType(type, ({ kind }) => KINDS_WITHOUT[bound]?.includes(kind) === true),
    );
    const exact = needsExactType(bounds) ? exactTypesFor(bounds, type.kind === 'data' ? [type] : []) : [type];
    const unmet = missing ?? (exact.includes(type) ? undefined : bounds.join(' + '));
    if (unmet) return `would be \`${type.text}\`, but the node needs one that is \`${unmet}\``;
  }
  for (const { type } of [...inputs, ...outputs]) {
    const problem = whyUnusable(type.runtime);
    if (problem) return `would be \`${type.text}\`, but ${problem}`;
  }
  return undefined;
}

/** A type that the saved file suggests for a pin. The lowest rank is taken first. */
interface Hint {
  readonly declared: Type;
  readonly type: Type;
  readonly rank: number;
}

/** A saved type beats a literal, and any literal beats a whole number, which also fits a float or a String. */
function hintsOf(context: ClassContext, node: FlatNode): Hint[] {
  const { signature, saved } = node;
  const hints: Hint[] = [];
  const suggest = (declared: Type, type: Type | string | undefined, rank = 0): void => {
    if (typeof type === 'object' && whyUnusable(type.runtime) === undefined) hints.push({ declared, type, rank });
  };
  for (const [fields, pins] of [
    [signature.inputs, saved.inputs],
    [signature.outputs, saved.outputs],
  ] as const) {
    for (const { name, type } of fields) {
      const pin = pins.find(({ id }) => id === name);
      if (type.open && pin) suggest(type, context.parseType(savedTypeText(pin)));
    }
  }
  signature.inputs.forEach(({ name, type }, index) => {
    const input = node.inputs[index];
    if (!type.open || input?.kind === 'wire') return;
    const port = input?.kind === 'node' ? input.port : undefined;
    if (port?.declared) suggest(type, context.parseType(port.declared.typeText));
    const typed = typeOfJson(port ? port.literal?.value : saved.properties[name]);
    suggest(type, typed, typed === INT || typed?.args[0] === INT ? 2 : 1);
  });
  return hints;
}

function typeOfJson(json: Json | undefined): Type | undefined {
  if (typeof json === 'boolean') return BOOL;
  if (typeof json === 'number') return Number.isInteger(json) ? INT : FLOAT;
  if (typeof json === 'string') return json === '' ? undefined : STRING;
  if (!Array.isArray(json) || json.some((item) => typeof item === 'object')) return undefined;
  const types = json.map(typeOfJson);
  const element = types.includes(FLOAT) ? FLOAT : types[0];
  return element && listOf(element);
}
