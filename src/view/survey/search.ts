import type { Subject } from '../../graph/uses.ts';
import type { NodeStyle, Place } from '../model.ts';
import type { NodeOutline, Outline, Survey } from './survey.ts';

/** A row of results. Choosing it goes to a place, or lists the uses of a subject. */
export interface Hit {
  readonly label: string;
  readonly detail: string;
  readonly style: NodeStyle;
  readonly leadsTo: Place | Subject;
}

export interface Hits {
  readonly hits: readonly Hit[];
  /** How many there are in all. A search that matches most of a large project sends only the best. */
  readonly total: number;
}

const MOST_HITS = 5000;
const SUBJECT_STYLES: Record<Subject['kind'], NodeStyle> = {
  class: 'class',
  variable: 'getter',
  event: 'signal',
  macro: 'macro',
  trait: 'trait',
  node: 'function',
};

/**
 * Finds documents and what they declare by name, and nodes by title, type, id or literal. Every word must match. Exact
 * matches come first, and among equals the nodes of the open document come before those of others.
 */
export function search({ outlines, traits }: Survey, text: string, openDocument: string): Hits {
  const query = text.trim().toLowerCase();
  const words = query.split(/\s+/);
  const matches = (searched: string): boolean => {
    const lower = searched.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
  const ranks: [Hit[], Hit[], Hit[]] = [[], [], []];
  let total = 0;
  const add = (names: readonly string[], makeHit: () => Hit): void => {
    const lower = names.map((name) => name.toLowerCase());
    const rank = ranks[lower.includes(query) ? 0 : lower.some((name) => name.startsWith(query)) ? 1 : 2];
    total++;
    if (rank.length < MOST_HITS) rank.push(makeHit());
  };
  const addNodes = (outline: Outline): void => {
    for (const node of outline.nodes) {
      if (matches(`${node.title} ${node.type} ${node.id} ${node.literals}`))
        add([node.title, node.id], () => nodeHit(outline, node));
    }
  };

  for (const { key, kind, name } of outlines) {
    if (matches(name)) add([name], () => ({ label: name, detail: kind, style: kind, leadsTo: { document: key } }));
  }
  for (const outline of outlines) if (outline.key === openDocument) addNodes(outline);
  const subjects = new Map<string, Subject>();
  for (const { declares, uses } of [
    ...outlines,
    { declares: traits.map(({ name }): Subject => ({ kind: 'trait', name })), uses: [] },
  ]) {
    for (const { kind, name } of [...declares, ...uses])
      if (matches(name)) subjects.set(`${kind} ${name}`, { kind, name });
  }
  for (const subject of subjects.values()) {
    const { kind, name } = subject;
    const names = [name, name.slice(name.lastIndexOf('.') + 1)];
    add(names, () => ({
      label: name,
      detail: `${kind} · list its uses`,
      style: SUBJECT_STYLES[kind],
      leadsTo: subject,
    }));
  }
  for (const outline of outlines) if (outline.key !== openDocument) addNodes(outline);
  return { hits: ranks.flat().slice(0, MOST_HITS), total };
}

function nodeHit({ key, name }: Outline, { graph, id, title, style, literals }: NodeOutline): Hit {
  const detail = [whereIs(name, graph, id), literals].filter(Boolean).join(' · ');
  return { label: title, detail, style, leadsTo: { document: key, graph, node: id } };
}

function whereIs(document: string, graph: string | undefined, node: string | undefined): string {
  return [document, graph !== 'main' && graph, node].filter(Boolean).join(' › ');
}

/** Every place in the project that uses the subject. */
export function listUses({ outlines }: Survey, { kind, name }: Subject): Hits {
  const hits = outlines.flatMap((outline): Hit[] => {
    if (kind === 'node') return outline.nodes.flatMap((node) => (node.type === name ? nodeHit(outline, node) : []));
    return outline.uses.flatMap((use) => {
      if (use.kind !== kind || use.name !== name) return [];
      const { role, graph, node } = use;
      return {
        label: role,
        detail: whereIs(outline.name, graph, node),
        style: outline.kind,
        leadsTo: { document: outline.key, graph, node },
      };
    });
  });
  return { hits, total: hits.length };
}
