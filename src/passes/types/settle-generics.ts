import { uninferredType } from '../../diagnostics/catalogue/passes.ts';
import { MAX_TYPE_DEPTH } from '../../graph/type-parser.ts';
import { findInType, type Type, tupleOf } from '../../graph/types.ts';
import { exactTypesFor, needsExactType } from '../../nodes/library/generic-bounds.ts';
import { type ClassContext, whyUnusable } from '../class-context.ts';
import type { FlatNode } from '../flat-graph.ts';
import { brokenSignature } from '../saved-pins.ts';
import { instantiate, type Signature } from '../signature.ts';
import { solve, Unknown } from './unify.ts';

/** Gives a generic node its final signature, or reports why it has none. */
export function settleTypes(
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
  const key = (typeArgs.length === 1 && typeArgs[0]) || tupleOf(typeArgs);
  const known = byArgument.get(key);
  node.signature = known ?? instantiate(signature, typeArgs);
  if (known) return;
  const problem = unmetBound(node.signature);
  if (problem === undefined) {
    byArgument.set(key, node.signature);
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
