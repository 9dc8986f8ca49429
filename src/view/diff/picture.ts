import type { GraphDescription, Macro } from '../../graph/model.ts';
import { standardNodes } from '../../nodes/library/standard.ts';
import { standardShaderNodes } from '../../nodes/library/standard-shaders.ts';
import { declarationsOf, graphView } from '../document/graph-view.ts';
import { nodesFor } from '../document/node-heading.ts';
import { type Box, grow, overlaps } from '../drawing/geometry.ts';
import { sizeOfNode } from '../drawing/scene.ts';
import type { ThemeName } from '../drawing/theme.ts';
import {
  type DocumentKind,
  type DocumentView,
  type GraphView,
  type NodeView,
  type PinView,
  type ProjectIndex,
  resourcePath,
  type WireView,
} from '../model.ts';
import { pageHtml, type Resource } from '../output/html.ts';
import { renderSvg } from '../output/svg.ts';
import { type Change, describeChange, SIGNS } from './change.ts';
import type { Content } from './compare.ts';
import type { FileDiff } from './file-diff.ts';
import { pairUp } from './pair-up.ts';

/** Between a removed node and one that has taken its place. */
const CLEARANCE = 24;

export function diffSvg(diffs: readonly FileDiff[], theme: ThemeName): string {
  const sheets = diffs.map((diff) => ({
    title: diff.name,
    notes: diff.changes.map((change) => ({
      sign: change.change,
      text: `${SIGNS[change.change]} ${changeText(change)}`,
    })),
    graphs: mergedGraphs(diff).filter(({ id }) => diff.changes.some(({ graph }) => graph === id)),
    diagnostics: [],
  }));
  return renderSvg(
    sheets.length > 0 ? sheets : [{ title: 'No changes', notes: [], graphs: [], diagnostics: [] }],
    theme,
  );
}

export function diffHtml(diffs: readonly FileDiff[]): Iterable<string> {
  const documents = diffs.map(({ file, kind, name }) => ({ key: file, kind, name }));
  const changes = diffs.flatMap(({ file, changes }) =>
    changes.map((change) => {
      const node = change.node ?? change.target?.node;
      return { document: file, graph: change.graph, node, mark: change.change, text: changeText(change) };
    }),
  );
  const index: ProjectIndex = {
    title: 'Changes',
    documents,
    diagnostics: [],
    start: diffs[0]?.file,
    hasMap: false,
    hasTrace: false,
    changes,
  };
  const views = diffs.map((diff): Resource => {
    const { after } = diff;
    const view: DocumentView = {
      key: diff.file,
      kind: diff.kind,
      name: diff.name,
      description: after.description,
      graphs: mergedGraphs(diff),
      declarations: declarationsOf(after),
      diagnostics: [],
      help: [],
    };
    return [resourcePath('document', diff.file), view];
  });
  return pageHtml(index.title, [[resourcePath('index'), index], ...views]);
}

function changeText(change: Change): string {
  const { graph = 'main' } = change;
  return describeChange(change) + (graph === 'main' ? '' : `, in macro ${graph}`);
}

function viewsOf(content: Content, kind: DocumentKind): GraphView[] {
  const { name, main, macros } = content;
  const vocabulary = {
    ...content,
    nodes: nodesFor(kind, standardNodes, standardShaderNodes),
    macro: (id: string): Macro | undefined => macros.find((it) => it.id === id),
  };
  const view = (graph: GraphDescription, title: string): GraphView => graphView(graph, title, vocabulary);
  return [...(main ? [view(main, name)] : []), ...macros.map((macro) => view(macro.graph, macro.name))];
}

/** Each graph as it is now, with what was removed put back, and every change marked. */
export function mergedGraphs({ kind, before, after, changes }: FileDiff): GraphView[] {
  return pairUp(viewsOf(before, kind), viewsOf(after, kind), ({ id }) => (id === 'main' ? '' : id)).map(
    ({ old, now, latest: graph }) => {
      const byNode = Map.groupBy(
        changes.filter((change) => change.graph === graph.id),
        ({ node }) => node,
      );
      const pairs = pairUp(old?.nodes ?? [], now?.nodes ?? [], ({ id }) => id);
      const present = pairs.flatMap((pair) =>
        pair.now ? markNode(pair.old, pair.now, byNode.get(pair.now.id) ?? []) : [],
      );
      const removed = pairs.flatMap((pair): NodeView[] => (pair.now ? [] : [{ ...pair.latest, mark: 'removed' }]));
      const wireKey = (wire: WireView): string => JSON.stringify(wire);
      const wires = pairUp(old?.wires ?? [], now?.wires ?? [], wireKey).map(
        (pair): WireView =>
          pair.old && pair.now ? pair.now : { ...pair.latest, mark: pair.now ? 'added' : 'removed' },
      );
      return { ...graph, nodes: [...moveClear(removed, present), ...present], wires };
    },
  );
}

function markNode(old: NodeView | undefined, node: NodeView, changes: readonly Change[]): NodeView {
  if (changes.length === 0) return node;
  if (!old) return { ...node, mark: 'added' };
  const markPins = (side: 'input' | 'output', were: readonly PinView[], are: readonly PinView[]): PinView[] => {
    const onSide = changes.filter((change) => (change.side ?? 'input') === side);
    const gone = were.filter(({ id }) => !are.some((pin) => pin.id === id)).map(({ literal, ...pin }) => pin);
    return [...are, ...gone].flatMap((pin) => {
      const onPin = onSide.filter((change) => change.pin === pin.id);
      const before = onPin.find(({ kind }) => kind === 'literal')?.before;
      const [first] = onPin;
      if (!first) return gone.includes(pin) ? [] : pin;
      return { ...pin, mark: first.kind === 'literal' ? 'changed' : first.change, before };
    });
  };
  const inputs = markPins('input', old.inputs, node.inputs);
  return { ...node, mark: 'changed', inputs, outputs: markPins('output', old.outputs, node.outputs) };
}

/** A new node is often put where a removed one was, and would hide it. */
function moveClear(removed: readonly NodeView[], present: readonly NodeView[]): NodeView[] {
  const boxOf = (node: NodeView): Box => {
    const { width, height } = sizeOfNode(node);
    return { x: node.x, y: node.y, width, height };
  };
  const taken = present.length > 0 ? present.map(boxOf) : undefined;
  return removed.map((node) => {
    if (!taken) return node;
    const box = { ...boxOf(node) };
    const column = taken.filter(({ x, width }) => x <= box.x + box.width && box.x <= x + width);
    for (const other of column.sort((a, b) => a.y - b.y)) {
      if (overlaps(grow(box, CLEARANCE / 4), other)) box.y = other.y + other.height + CLEARANCE;
    }
    taken.push(box);
    return { ...node, y: box.y };
  });
}
