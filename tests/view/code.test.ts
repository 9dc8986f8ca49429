import { expect, test } from 'vitest';
import { loadConfig } from '../../src/config/config.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { findCodeOfNode } from '../../src/view/document/code-of-node.ts';
import { Wiring } from '../../src/view/document/wiring.ts';
import { ProjectView } from '../../src/view/project/project-view.ts';
import { classFile, TestProject } from '../support/project.ts';
import { hasShared, sharedClasses } from '../support/shared.ts';

async function opened(classes: readonly { name: string; text: string }[]) {
  const { root } = new TestProject(Object.fromEntries(classes.map(({ name, text }) => [classFile(name), text])));
  const project = await ProjectView.open(await loadConfig({ root }));
  return project.documents.map((entry) => {
    const { view, code: makeCode } = project.open(entry);
    const code = makeCode();
    const rust = code.listings[0]!;
    const wiring = new Wiring(view.graphs);
    const codeOf = (node: string) => {
      const { how, origins } = findCodeOfNode({ graph: 'main', node, calls: [] }, code, rust, wiring);
      const pieces = rust.lines.flatMap(({ text, owner, parts }) =>
        origins.has(owner ?? -1)
          ? text.trim()
          : parts.flatMap(([origin, from, to]) => (origins.has(origin) ? text.slice(from, to) : [])),
      );
      return `${how}: ${pieces.join(' ')}`;
    };
    const owners = rust.lines.map(({ text, owner }) => ({ text: text.trim(), node: code.origins[owner ?? -1]?.node }));
    return { view, codeOf, owners };
  });
}

function optimised() {
  const g = new GraphBuilder().variable('a', 'i64').variable('b', 'i64').variable('list', 'Vec<i64>');
  const scaled = (id: string) => g.node('multiply', { a: g.get('a').named(`${id}_read`), b: 977 }).named(id);
  const folded = g.node('add', { a: g.node('add', { a: 20, b: 20 }).named('inner'), b: 2 });
  const push = g.node('array_push', { array: g.get('list'), item: 1 }).named('push');
  const branch = g.node('branch', { condition: g.node('greater_than', { a: g.get('b'), b: 0 }) }).named('branch');
  const sequence = g.node('sequence').named('sequence');
  g.node('begin_play')
    .named('start')
    .next(g.set('b', scaled('first')), g.set('b', scaled('second')), branch);
  branch.on(
    'True',
    push,
    g.set('list', push).named('keep'),
    sequence,
    g.set('a', folded).named('answer'),
    g.node('delay').named('wait'),
    g.node('println').named('say'),
  );
  g.node('add').named('stray');
  return { name: 'Optimised', text: g.save() };
}

test('a node whose code was folded, merged or inlined leads to that code', async () => {
  const [{ codeOf }] = await opened([optimised()]);
  expect(codeOf('first')).toMatch(/^own: .*wrapping_mul\(977\)/);
  expect(codeOf('second')).toMatch(/^merged: .*wrapping_mul\(977\)/);
  expect(codeOf('second_read')).toMatch(/^inlined: .*wrapping_mul\(977\)/);
  expect(codeOf('inner')).toBe('inlined: 42');
  expect(codeOf('sequence')).toMatch(/^leads: .*self.vars.a = 42/);
  expect(codeOf('branch')).not.toContain('42');
  expect(codeOf('stray')).toBe('none: ');
});

test('each line belongs to the node that it came from, comments and heads of methods too', async () => {
  const [{ owners }] = await opened([optimised()]);
  const ownerOf = (part: string) => owners.find(({ text }) => text.includes(part))?.node;
  const parts = ['fn begin_play', '(push)', '(keep)', 'if self.vars.b', 'vars.a = 42', 'fn after_', 'println(cx'];
  expect(parts.map(ownerOf)).toEqual([
    'start',
    'push',
    'keep',
    'branch',
    'answer',
    expect.stringMatching(/wait|branch/),
    'say',
  ]);
});

test.skipIf(!hasShared)(
  'in the real classes every comment leads to the node that it names, and every wired node to code',
  async () => {
    for (const { view, codeOf, owners } of await opened([
      ...sharedClasses('corpus/basics'),
      ...sharedClasses('corpus/advanced'),
    ])) {
      const strays = owners.filter(
        ({ text, node }) => /^\/\/+ .*\)\.?$/.test(text) && !text.replace(/\)\.?$/, '').endsWith(node ?? '\n'),
      );
      expect(strays, view.name).toEqual([]);
      // This class switches on literals, so some of its arms can never run.
      if (view.name === 'Switches') continue;
      const [{ nodes, wires }] = view.graphs;
      const wired = nodes.filter(({ id }) => wires.some(({ source, target }) => source === id || target === id));
      expect(
        wired.filter(({ id }) => codeOf(id).startsWith('none')).map(({ id, type }) => `${id} ${type}`),
        view.name,
      ).toEqual([]);
    }
  },
);
