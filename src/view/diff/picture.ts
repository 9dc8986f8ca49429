import type { InterfacePin, Macro } from '../../graph/model.ts';
import { boundaryOf } from '../../graph/node-types.ts';
import { declarationsOf } from '../document/graph-view.ts';
import { declarationText } from '../document/saved-text.ts';
import { type Box, grow, overlaps } from '../drawing/geometry.ts';
import { sizeOfNode } from '../drawing/scene.ts';
import type { ThemeName } from '../drawing/theme.ts';
import type {
  ChangeView,
  Declaration,
  DocumentView,
  GraphView,
  NodeView,
  PinView,
  ProjectIndex,
  WireView,
} from '../model.ts';
import { pageHtml } from '../output/html.ts';
import { renderSvg, type Sheet } from '../output/svg.ts';
import { type Resource, resourcePath } from '../resources.ts';
import { type Change, describeChange, SIGNS } from './change.ts';
import { drawnContent } from './drawn-content.ts';
import { type FileDiff, faultsOf } from './file-diff.ts';
import { pairUp } from './pair-up.ts';
import { documentNameOf, type VersionPair } from './versions.ts';

/** The gap between a removed node and one that has taken its place. */
const CLEARANCE = 24;

const SECTIONS: Partial<Record<Change['kind'], Declaration['section']>> = {
  variable: 'Variables',
  event: 'Events',
  macro: 'Macros',
  method: 'Methods',
  trait: 'Traits',
  component: 'Components',
};

export function diffSvg(diffs: readonly FileDiff[], unreadable: readonly VersionPair[], theme: ThemeName): string {
  const isMarked = ({ nodes, wires }: GraphView): boolean => [...nodes, ...wires].some(({ mark }) => mark);
  const sheets = [
    ...diffs.map(
      (diff): Sheet => ({
        title: diff.name,
        notes: diff.changes.map((change) => ({
          sign: change.change,
          text: `${SIGNS[change.change]} ${changeText(change)}`,
        })),
        graphs: mergedGraphs(diff).filter(isMarked),
        diagnostics: [],
      }),
    ),
    ...unreadable.map(unreadableView).map(
      (view): Sheet => ({
        title: view.name,
        notes: [{ sign: 'error', text: unreadableText(view) }],
        graphs: [],
        diagnostics: [],
      }),
    ),
  ];
  return renderSvg(
    sheets.length > 0 ? sheets : [{ title: 'No changes', notes: [], graphs: [], diagnostics: [] }],
    theme,
  );
}

export function diffHtml(diffs: readonly FileDiff[], unreadable: readonly VersionPair[]): Iterable<string> {
  const broken = unreadable.map(unreadableView);
  const views = [...diffs.map(changedView), ...broken];
  const changes: ChangeView[] = [
    ...broken.map((view): ChangeView => ({ document: view.key, mark: 'error', text: unreadableText(view) })),
    ...diffs.flatMap(({ file, changes, after }) =>
      changes.map((change) => {
        const macro = change.kind === 'macro' ? after.macros.find(({ name }) => name === change.name)?.id : undefined;
        const node = change.node ?? change.target?.node;
        return { document: file, graph: change.graph ?? macro, node, mark: change.change, text: changeText(change) };
      }),
    ),
  ];
  const documents = views.map(({ key, kind, name }) => ({ key, kind, name }));
  const index: ProjectIndex = {
    title: 'Changes',
    documents,
    diagnostics: [],
    start: views[0]?.key,
    hasMap: false,
    changes,
  };
  const resources = views.map((view): Resource => [resourcePath('document', view.key), view]);
  return pageHtml(index.title, [[resourcePath('index'), index], ...resources]);
}

const BLANK = { description: '', graphs: [], declarations: [], diagnostics: [], uses: [], help: [] };

function changedView(diff: FileDiff): DocumentView {
  const { file, kind, name, after } = diff;
  return {
    ...BLANK,
    key: file,
    kind,
    name,
    description: after.description,
    graphs: mergedGraphs(diff),
    declarations: mergedDeclarations(diff),
  };
}

function unreadableView(pair: VersionPair): DocumentView {
  const { file } = pair[1];
  const kind = pair.find((version) => version.state === 'read')?.kind ?? 'class';
  return { ...BLANK, key: file, kind, name: documentNameOf(file), diagnostics: faultsOf(pair) };
}

function unreadableText({ key, diagnostics }: DocumentView): string {
  return `${diagnostics[0]?.file ?? key} cannot be read: ${diagnostics[0]?.message}`;
}

function changeText(change: Change): string {
  const { graph = 'main' } = change;
  return describeChange(change) + (graph === 'main' ? '' : `, in macro ${graph}`);
}

/** What is declared now, with what was removed put back, and every change marked. */
export function mergedDeclarations({ before, after, changes }: FileDiff): Declaration[] {
  const marked = (declaration: Declaration): Declaration => {
    const change = changes.find(
      ({ kind, name }) => SECTIONS[kind] === declaration.section && name === declaration.name,
    );
    return {
      ...declaration,
      subject: undefined,
      mark: change?.change,
      before: change?.change === 'changed' ? change.before : undefined,
    };
  };
  return [
    ...declarationsOf(after).map(marked),
    ...declarationsOf(before)
      .map(marked)
      .filter(({ mark }) => mark === 'removed'),
  ];
}

/** Each graph as it is now, with what was removed put back, and every change marked. */
export function mergedGraphs({ kind, before, after, changes }: FileDiff): GraphView[] {
  const [were, are] = [drawnContent(before, kind).graphs, drawnContent(after, kind).graphs];
  return pairUp(were, are, ({ id }) => (id === 'main' ? '' : id)).map(({ old, now, latest: graph }) => {
    const byNode = Map.groupBy(
      changes.filter((change) => change.graph === graph.id),
      ({ node }) => node,
    );
    const [oldMacro, macro] = [before, after].map(({ macros }) => macros.find(({ id }) => id === graph.id));
    const changesOf = (node: NodeView): Change[] => [
      ...(byNode.get(node.id) ?? []),
      ...(oldMacro && macro ? interfaceChanges(oldMacro, macro, boundaryOf(node.type)) : []),
    ];
    const pairs = pairUp(old?.nodes ?? [], now?.nodes ?? [], ({ id }) => id);
    const present = pairs.flatMap((pair) => (pair.now ? markNode(pair.old, pair.now, changesOf(pair.now)) : []));
    const removed = pairs.flatMap((pair): NodeView[] => (pair.now ? [] : [{ ...pair.latest, mark: 'removed' }]));
    const wires = pairUp(old?.wires ?? [], now?.wires ?? [], (wire) => JSON.stringify(wire)).map(
      (pair): WireView => (pair.old && pair.now ? pair.now : { ...pair.latest, mark: pair.now ? 'added' : 'removed' }),
    );
    return { ...graph, nodes: [...moveClear(removed, present), ...present], wires };
  });
}

/** A macro's pins are declared apart from its graph. They are drawn on its entry and exit nodes, so that is where they are marked. */
function interfaceChanges(before: Macro, after: Macro, boundary: 'entry' | 'exit' | undefined): Change[] {
  if (!boundary) return [];
  const pinsOf = ({ inputs, outputs }: Macro): readonly InterfacePin[] => (boundary === 'entry' ? inputs : outputs);
  const side = boundary === 'entry' ? 'output' : 'input';
  return pairUp(pinsOf(before), pinsOf(after), ({ id }) => id).flatMap(({ old, now, latest }): Change[] => {
    if (old && now && declarationText(old) === declarationText(now)) return [];
    return [{ change: !old ? 'added' : now ? 'changed' : 'removed', kind: 'pin', pin: latest.id, side }];
  });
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
