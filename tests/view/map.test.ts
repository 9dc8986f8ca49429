import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { contains, grow, overlaps } from '../../src/view/drawing/geometry.ts';
import { buildScene } from '../../src/view/drawing/scene.ts';
import { layOutMap } from '../../src/view/survey/map-layout.ts';
import { busiestBox, fitsOneMap, neighbourhoodOf, splitByHub } from '../../src/view/survey/neighbourhood.ts';
import type { MapLink, Relations } from '../../src/view/survey/relations.ts';

/** Each class publishes an event of its own, and hears the events of the classes listed for it. */
function project(hears: readonly (readonly number[])[]): Relations {
  const boxes = hears.flatMap((_, at) => [
    { id: `class ${at}`, title: `Class${'X'.repeat((at * 7) % 23)}`, kind: 'class' as const },
    { id: `event ${at}`, title: `event${'x'.repeat((at * 5) % 31)}`, kind: 'event' as const },
  ]);
  const links = hears.flatMap((heard, at): MapLink[] => [
    { from: `class ${at}`, verb: 'publishes', to: `event ${at}` },
    ...[...new Set(heard)].map(
      (other): MapLink => ({ from: `event ${other}`, verb: 'is heard by', to: `class ${at}` }),
    ),
  ]);
  return { boxes, links };
}

test('no arrow passes under a box, no boxes overlap, and each arrow joins its own two', async () => {
  const dozen = fc.array(fc.array(fc.nat(11), { maxLength: 3 }), { minLength: 12, maxLength: 12 });
  const property = fc.property(dozen, (hears) => {
    const { nodes, nodesById, wires } = buildScene(layOutMap(project(hears), 'main', ''));
    expect(nodes.filter((a) => nodes.some((b) => a !== b && overlaps(a, b)))).toEqual([]);
    for (const { view, curves } of wires) {
      expect(contains(grow(nodesById.get(view.source)!, 1), curves[0]!.from)).toBe(true);
      expect(contains(grow(nodesById.get(view.target)!, 1), curves.at(-1)!.to)).toBe(true);
      // A curve of a route stays within the box that its ends span.
      const spans = curves.map(({ from, to }) => ({
        x: Math.min(from.x, to.x),
        y: Math.min(from.y, to.y),
        width: Math.abs(to.x - from.x),
        height: Math.abs(to.y - from.y),
      }));
      expect(
        nodes.filter((node) => spans.some((span) => overlaps(span, grow(node, -1)))).map((node) => node.view.id),
      ).toEqual([]);
    }
  });
  await fc.assert(property, { numRuns: 15 });
});

test('a project of 1,000 classes is shown one neighbourhood at a time, which says what it leaves out', () => {
  const large = project(Array.from({ length: 1000 }, (_, at) => (at === 7 ? [0, 1, 2, 3] : [0, (at + 1) % 1000])));
  expect(fitsOneMap(large)).toBe(false);
  expect(busiestBox(large)?.id).toBe('class 7');
  const around = neighbourhoodOf(large, 'class 500');
  expect(around.boxes.map(({ id }) => id).filter((id) => id.startsWith('class'))).toEqual([
    'class 0',
    'class 499',
    'class 500',
    'class 501',
  ]);
  const hub = neighbourhoodOf(large, 'event 0');
  expect([fitsOneMap(hub), hub.links.length + hub.hidden]).toEqual([true, 1001]);
  expect(splitByHub(large).flatMap(({ links }) => links)).toHaveLength(large.links.length);
});
