import type { DocumentView } from '../model.ts';

type Shown = Pick<DocumentView, 'graphs' | 'declarations'>;

/** Each added document is compared with every deleted one, so what it holds is worked out once. */
const features = new WeakMap<Shown, ReadonlySet<string>>();

/**
 * Whether two documents are one under two names: more than half of what either holds is in both. Node ids count, since
 * a rename keeps them. Wires and entry points do not, since small unrelated classes have those in common.
 */
export function areAlike(one: Shown, other: Shown): boolean {
  const [first, second] = [
    features.getOrInsertComputed(one, featuresOf),
    features.getOrInsertComputed(other, featuresOf),
  ];
  return first.intersection(second).size > first.union(second).size / 2;
}

function featuresOf({ graphs, declarations }: Shown): Set<string> {
  const nodes = graphs.flatMap((graph) => (graph.library ? [] : graph.nodes)).filter(({ style }) => style !== 'event');
  return new Set([
    ...nodes.map(({ id, type, inputs }) => JSON.stringify([id, type, inputs.map(({ literal }) => literal)])),
    ...declarations.map(({ section, name }) => `${section} ${name}`),
  ]);
}
