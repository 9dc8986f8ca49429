import { expect, test } from 'vitest';
import { generateClass } from '../../bench/graphs.ts';
import { readDocument } from '../../src/graph/read-document.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { standardNodes } from '../../src/nodes/library/standard.ts';
import { compareContent } from '../../src/view/diff/compare.ts';
import { graphView } from '../../src/view/document/graph-view.ts';
import { commentOf } from '../../src/view/document/saved-layout.ts';
import { drawScene, faultsIn } from '../../src/view/drawing/draw-scene.ts';
import { overlaps } from '../../src/view/drawing/geometry.ts';
import type { Painter } from '../../src/view/drawing/painter.ts';
import { buildScene, MAX_WIDTH } from '../../src/view/drawing/scene.ts';
import { HEADER_COLOURS, THEMES } from '../../src/view/drawing/theme.ts';
import { renderSvg } from '../../src/view/output/svg.ts';
import type { Saved } from '../graph/saved-forms.ts';
import { hasShared, sharedClasses } from '../support/shared.ts';
import { awkward, counter } from './samples.ts';

function viewOf(text: string) {
  const document = readDocument(text, { name: 'A', file: 'a.json' }).document!;
  const macro = (id: string) => document.macros.find((it) => it.id === id);
  return graphView(document.main, 'A', { ...document, nodes: standardNodes, macro });
}

const svgOf = (text: string) => renderSvg([{ title: 'A', notes: [], graphs: [viewOf(text)], diagnostics: [] }], 'dark');

test('nodes keep their saved places, take their style from their kind, and wires end on pins', () => {
  const text = counter().save();
  const scene = buildScene(viewOf(text));
  const styles = Object.fromEntries(scene.nodes.map(({ view }) => [view.id, view.style]));
  expect(styles).toEqual({ start: 'event', read: 'getter', call: 'macro', store: 'setter', say: 'function' });
  expect(scene.nodesById.get('say')).toMatchObject(JSON.parse(text).main_graph.nodes.say.position);
  const wire = scene.wires.find(({ view }) => view.target === 'call')!;
  const { x, y } = scene.nodesById.get('call')!.pins.find(({ view }) => view.id === 'x')!;
  expect(wire).toMatchObject({ hue: 'int', curves: [{ to: { x, y } }] });
});

test('what is off screen is not drawn', () => {
  const scene = buildScene(viewOf(generateClass({ nodes: 5000 })));
  const drawn = { nodes: 0, wires: 0 };
  const skip = () => {};
  const painter: Painter = {
    ...{ box: skip, cap: skip, circle: skip, polygon: skip, text: skip },
    group: () => drawn.nodes++,
    curves: (curves) => {
      drawn.wires += curves.length;
    },
  };
  const area = { x: scene.nodes[0]!.x, y: scene.nodes[0]!.y, width: 1600, height: 900 };
  drawScene(painter, scene, { stateOf: () => ({}) }, { theme: THEMES.dark, area, scale: 1 });
  expect(drawn.nodes).toBeGreaterThanOrEqual(scene.nodes.filter((node) => overlaps(node, area)).length);
  expect(drawn.nodes + drawn.wires).toBeLessThan(200);
});

test('nodes with no usable position are laid out apart, from left to right', () => {
  const saved = JSON.parse(counter().save());
  const nonsense = [null, 'here', { x: 'a' }, [1e300, 0], undefined];
  for (const [index, node] of Object.values<Saved>(saved.main_graph.nodes).entries()) node.position = nonsense[index];
  const { nodes, wires } = buildScene(viewOf(JSON.stringify(saved)));
  expect(nodes.filter((a) => nodes.some((b) => a !== b && overlaps(a, b)))).toEqual([]);
  expect(wires.flatMap(({ curves }) => curves).map(({ from, to }) => from.x < to.x)).toEqual([true, true, true, true]);
});

test("the editor's internal pin is not drawn", () => {
  const g = new GraphBuilder();
  g.custom('custom_event:hit', { inputs: { __return__: '()' }, outputs: { Body: 'exec' } });
  expect(viewOf(g.save()).nodes[0]!.inputs).toEqual([]);
});

test.each(Object.entries(THEMES))('text on the canvas has the contrast that WCAG AA asks for: %s', (_, theme) => {
  const luminance = (colour: string) =>
    [0.2126, 0.7152, 0.0722].reduce((sum, weight, at) => {
      const channel = Number.parseInt(colour.slice(1 + 2 * at, 3 + 2 * at), 16) / 255;
      return sum + weight * (channel <= 0.04045 ? channel / 12.92 : ((channel + 0.055) / 1.055) ** 2.4);
    }, 0.05);
  const inks = [
    theme.text,
    theme.faintText,
    theme.running,
    ...Object.values(theme.hues),
    ...Object.values(theme.signs),
  ];
  const pairs = [
    ...inks.flatMap((ink) => [theme.body, theme.field, theme.background].map((paper) => [ink, paper])),
    ...Object.values(HEADER_COLOURS).map((header) => ['#ffffff', header]),
  ];
  const contrast = (pair: string[]) => Math.max(...pair.map(luminance)) / Math.min(...pair.map(luminance));
  expect(pairs.filter((pair) => contrast(pair) < 4.5)).toEqual([]);
});

test('comment boxes are read in each saved shape', () => {
  const box = { text: 'a', x: 1, y: 2, width: 300, height: 40, colour: '#00ff00' };
  expect(commentOf({ text: 'a', position: [1, 2], size: [300, 40], color: [0, 1, 0, 1] })).toEqual(box);
  const color = { h: 1 / 3, s: 1, l: 0.5, a: 1 };
  expect(commentOf({ text: 'a', position: { x: 1, y: 2 }, size: { width: 300, height: 40 }, color })).toEqual(box);
  expect(commentOf({ text: 7, color: '"><b>' })).toMatchObject({ text: '', colour: '#6b7a99' });
});

test('a fault inside a macro marks its pin there, and the call outside', () => {
  const at = { graph: 'twice', node: 'product', pin: 'b', calls: [{ graph: 'main', node: 'call' }] };
  const found = [{ severity: 'error' as const, code: 'E0001', pass: '', message: 'No', ...at }];
  expect(faultsIn('twice', found).get('product')?.pins).toEqual(new Set(['b']));
  expect(faultsIn('main', found).get('call')).toMatchObject({ severity: 'error', pins: new Set() });
});

test("a graph's text stays text in a picture, and is cut to fit its node", () => {
  const svg = svgOf(awkward().save());
  expect(svg).toContain('&#60;/script&#62;');
  const tags = new Set(svg.match(/(?<=<)[^/ >]+/g));
  expect(tags).toEqual(new Set(['svg', 'rect', 'text', 'g', 'title', 'path', 'polygon', 'circle']));
  expect(svg.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Cs}]/u);
  for (const { width } of buildScene(viewOf(awkward().save())).nodes) expect(width).toBeLessThanOrEqual(MAX_WIDTH + 1);
});

test.skipIf(!hasShared)('every node of the real classes is recognised, and every wire is drawn', () => {
  for (const { name, text } of [...sharedClasses('corpus/basics'), ...sharedClasses('corpus/advanced')]) {
    const view = viewOf(text);
    expect(
      view.nodes.filter(({ style }) => style === 'unknown'),
      name,
    ).toEqual([]);
    expect(buildScene(view).wires, name).toHaveLength(view.wires.length);
    expect(svgOf(text), name).not.toMatch(/="[^"]*(NaN|undefined|Infinity)/);
  }
});

test.skipIf(!hasShared)('older and faulty classes are drawn, and none differs from itself', () => {
  const classes = [...sharedClasses('corpus/older'), ...sharedClasses('cases')];
  expect(classes.length).toBeGreaterThan(10);
  for (const { file, text } of classes) {
    const [document, again] = [0, 1].map(() => readDocument(text, { name: 'A', file }).document!);
    expect(svgOf(text), file).not.toMatch(/="[^"]*(NaN|undefined|Infinity)/);
    expect(compareContent(document!, again!), file).toEqual([]);
  }
});
