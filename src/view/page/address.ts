import type { Place } from '../model.ts';

/* A place is kept in the address, so that Back, reloading and links all work. */

export function addressOf({ document, graph, node, calls = [] }: Place): string {
  const fields = new URLSearchParams({ file: document });
  if (graph !== undefined) fields.set('graph', graph);
  for (const call of calls) {
    fields.append('in', call.graph);
    fields.append('call', call.node);
  }
  if (node !== undefined) fields.set('node', node);
  return `#${fields}`;
}

export function placeInAddress(): Place | undefined {
  const fields = new URLSearchParams(location.hash.slice(1));
  const document = fields.get('file');
  if (document === null) return undefined;
  const callers = fields.getAll('in');
  const calls = fields.getAll('call').map((node, depth) => ({ graph: callers[depth] ?? 'main', node }));
  return { document, graph: fields.get('graph') ?? undefined, node: fields.get('node') ?? undefined, calls };
}
