import { expect, test } from 'vitest';
import { standardNodes } from '../../src/nodes/library/standard.ts';

const all = [...standardNodes.nodeNames()].map((name) => standardNodes.node(name)!);

test('a name always gives one object, and all nodes have one shape', () => {
  expect(standardNodes.node('add')).toBe(standardNodes.node('add'));
  expect(new Set(all.map((node) => Object.keys(node).join())).size).toBe(1);
  expect(['__proto__', 'constructor', '', 'zzz'].map((name) => standardNodes.node(name))).toEqual(
    Array(4).fill(undefined),
  );
});

test('every node has help, and is called, built in, or says what to use instead', () => {
  const isImplemented = (node: (typeof all)[number]) =>
    node.rust || node.intrinsic || node.unavailable || node.kind === 'event';
  expect(all.filter((node) => node.doc === '' || !isImplemented(node)).map(({ name }) => name)).toEqual([]);
});

test('features, the context, failure and selectors are read from the source', () => {
  expect(standardNodes.node('divide')).toMatchObject({ fails: true, returns: { text: 'i64' } });
  expect(standardNodes.node('file_read')).toMatchObject({
    capability: 'fs',
    rust: { feature: 'files', takesContext: true },
  });
  expect(standardNodes.node('randexec')).toMatchObject({ template: 'selector', returns: { kind: 'int' } });
  expect(standardNodes.node('native::Transform::position')!.params).toMatchObject([
    { name: 'self', type: { kind: 'component', name: 'Transform' } },
  ]);
});
