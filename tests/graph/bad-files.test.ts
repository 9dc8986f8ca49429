import { describe, expect, test } from 'vitest';
import { MAX_FILE_BYTES } from '../../src/graph/json-file.ts';
import { type ReadOptions, readDocument } from '../../src/graph/read-document.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import type { Saved } from './saved-forms.ts';

const builder = new GraphBuilder('Door').variable('speed', 'f64', 1).declareEvent('opened', { by: 'Entity' });
builder.node('begin_play').next(builder.node('println', { message: 'café' }).named('say'));
const good = `// Saved by the editor\n\n${builder.save()}`;

function edited(change: (saved: Saved, say: Saved) => unknown) {
  const saved = JSON.parse(builder.save());
  change(saved, saved.main_graph.nodes.say);
  return JSON.stringify(saved, null, 2);
}

const read = (text: string, sidecars: Partial<ReadOptions> = {}) =>
  readDocument(text, { name: 'Door', file: 'graph_save.json', ...sidecars });

function textAt(text: string, { line, column }: { line?: number; column?: number }) {
  return text.split('\n')[line! - 1]!.slice(column! - 1);
}

const utf16 = Buffer.from(`\uFEFF${good}`, 'utf16le');
const conflict = '<<<<<<< HEAD\n"message": "a"\n=======\n"message": "b"\n>>>>>>> other';
const deepList = `${'['.repeat(100_000)}${']'.repeat(100_000)}`;

/** The code, the file, words of the message, and the text at the reported place. */
const CASES: Record<string, [code: string, text: string, message: string, at: string]> = {
  'a missing comma': ['E0101', good.replace('"println",', '"println"'), 'expected `,`', '"position"'],
  'a trailing comma': ['E0101', good.replace('"café"', '"café",'), 'comma may not come before `}`', ','],
  'a comment further down': ['E0101', good.replace('"café"', '"café" // hi'), 'comments', '// hi'],
  'a Windows path': ['E0101', good.replace('café', 'C:\\dir'), 'backslash', '"C:'],
  'an unclosed string': ['E0101', good.replace('"café"', '"café'), 'closing quote', '"café'],
  'a bare NaN': ['E0101', good.replace('"café"', 'NaN'), 'unexpected `NaN`', 'NaN'],
  'text after the end': ['E0101', `${good}{}`, 'more text', '{}'],
  'endless nesting': ['E0101', '['.repeat(100_000), 'nested', '[['],
  nothing: ['E0102', '', 'empty', ''],
  'only a header': ['E0102', '\uFEFF// Saved\r\n', 'empty', ''],
  'a conflict': ['E0104', good.replace(/ *"message": "café"/, conflict), 'merge conflict', '<<<<<<< HEAD'],
  'a conflict in the header': ['E0104', `<<<<<<< HEAD\n// a\n=======\n// b\n>>>>>>> x\n${good}`, 'conflict', '<<<'],
  'an LFS pointer': ['E0105', 'version https://git-lfs.github.com/spec/v1\noid sha256:1\nsize 9\n', 'LFS', 'version'],
  'UTF-16 LE': ['E0106', utf16.toString(), 'UTF-16', ''],
  'UTF-16 BE': ['E0106', Buffer.from(utf16).swap16().toString(), 'UTF-16', ''],
  'UTF-16 with no mark': ['E0106', utf16.subarray(2).toString(), 'UTF-16', ''],
  'zeros left by a crash': ['E0106', '\0'.repeat(500), 'binary', ''],
  'a newer version': ['E0107', edited((it) => Object.assign(it, { format_version: 3, variables: 1 })), 'newer', '3'],
  'a version as text': ['E0108', edited((it) => (it.format_version = '2')), 'must be a number', '"2"'],
  'nodes as a list': ['E0108', edited((it) => (it.main_graph.nodes = [])), '`main_graph.nodes` must be an', '[]'],
  'no main graph': ['E0108', edited((it) => delete it.main_graph), '`main_graph` is missing', '{'],
  'a null node': ['E0108', edited((it) => (it.main_graph.nodes.say = null)), 'is `null`', 'null'],
  'a number for a node type': ['E0108', edited((_, say) => (say.node_type = 7)), 'the number 7', '7'],
  'properties as a list': ['E0108', edited((_, say) => (say.properties = [1])), 'is a list', '['],
  'a pin with no id': ['E0108', edited((_, say) => (say.inputs[1].id = '')), 'inputs[1].id', '""'],
  'a number for a pin type': ['E0108', edited((_, say) => (say.inputs[1].data_type = 5)), 'a type', '5'],
  'an empty wire': ['E0108', edited((it) => (it.main_graph.connections[0] = {})), 'source_node` is missing', '{}'],
  'a bare graph with no wires': ['E0108', '{"nodes":{"a":{"id":"a","node_type":"x"}}}', '`connections`', '{"nodes"'],
  'a variable with no type': ['E0108', edited((it) => delete it.variables[0].data_type), 'data_type', '{'],
  'a scenario': ['E0109', '{"steps":[]}', 'a test scenario', '{'],
  'a compiled module': ['E0109', '{"format_version":5,"functions":[]}', 'compiled module', '{'],
  'a lone null': ['E0109', 'null', 'not a graph', 'null'],
  'a copied node': ['E0110', edited((it, say) => (it.main_graph.nodes.copy = say)), '`copy`', '"say"'],
  'a repeated pin': ['E0111', edited((_, say) => say.inputs.push(say.inputs[1])), '`message`', '{'],
  'a repeated variable': ['E0111', edited((it) => it.variables.push(it.variables[0])), 'variables', '{'],
  'a repeated event': ['E0111', edited((it) => it.local_events.push(it.local_events[0])), 'events', '{'],
  'a wrong entry graph': [
    'E0112',
    '{"entry_graph":"mian","graphs":{"main":{"nodes":{},"connections":[]}}}',
    'Did you mean `main`?',
    '"mian"',
  ],
  'a bottomless literal': ['E0114', good.replace('"café"', deepList), 'nested', '[['],
  'a repeated variable name': [
    'W0101',
    edited((it) => it.variables.push({ ...it.variables[0], id: 'other' })),
    '`speed`',
    '"speed"',
  ],
  'a node called __proto__': ['W0104', good.replaceAll('"say"', '"__proto__"'), '`__proto__`', '{'],
  'literals that disagree': [
    'W0105',
    edited((_, say) => (say.typed_properties = { message: { type: 'String', value: 'tea' } })),
    '`message`',
    '{',
  ],
  'Windows-1252': ['W0106', Buffer.from(good, 'latin1').toString(), 'UTF-8', '\uFFFD"'],
};

test.each(Object.entries(CASES))('%s gives one diagnostic, with its cause and place', (_, [code, text, words, at]) => {
  const { document, diagnostics, isGraph } = read(text);
  expect(diagnostics).toMatchObject([{ code, class: 'Door', file: 'graph_save.json' }]);
  expect(diagnostics[0]!.message).toContain(words);
  expect(textAt(text, diagnostics[0]!).slice(0, at.length)).toBe(at);
  expect(document === null).toBe(code.startsWith('E'));
  expect(isGraph).toBe(code !== 'E0109');
});

test('a file cut anywhere is called truncated', () => {
  const text = good.replace('café', 'a\\"b\\u00e9').replaceAll('  ', '');
  for (let length = text.indexOf('{') + 1; length < text.trimEnd().length; length++) {
    const codes = read(text.slice(0, length)).diagnostics.map(({ code }) => code);
    expect(codes, text.slice(length - 30, length)).toEqual(['E0103']);
  }
});

test('a file over the limit is refused unread', () => {
  expect(read('x'.repeat(MAX_FILE_BYTES + 1)).diagnostics).toMatchObject([{ code: 'E0113' }]);
});

test('separate mistakes are all reported, and the events can still be read', () => {
  const { diagnostics, events } = read(
    edited((it, say) => {
      say.inputs = 3;
      it.main_graph.connections[0].target_pin = null;
      it.variables[0].name = [];
    }),
  );
  expect(diagnostics.map(({ code, node }) => [code, node])).toEqual([
    ['E0108', 'say'],
    ['E0108', undefined],
    ['E0108', undefined],
  ]);
  expect(events).toEqual([{ name: 'Door.opened', fields: [{ name: 'by', typeText: 'Entity' }] }]);
});

describe('sidecars', () => {
  const bare = '{"nodes":{},"connections":[]}';

  test('an error in one is placed there, and fails the class', () => {
    const { document, diagnostics } = read(bare, { vars: { file: 'vars_save.json', text: '[\n{"name": "a"' } });
    expect(document).toBeNull();
    expect(diagnostics).toMatchObject([{ code: 'E0103', file: 'vars_save.json', line: 2, class: 'Door' }]);
  });

  test('a debug dump for a type is a String', () => {
    const text = JSON.stringify([{ name: 'a', var_type: 'Typed(TypeInfo { base_type: "x" })' }]);
    const { document, diagnostics } = read(bare, { vars: { file: 'vars_save.json', text } });
    expect(diagnostics).toMatchObject([{ code: 'W0102' }]);
    expect(document!.variables[0]!.typeText).toBe('String');
  });

  test('a default for no variable suggests one', () => {
    const text = '{"blueprint_class":{"variable_defaults":{"sped":2}}}';
    const { diagnostics } = read(good, { prefab: { file: 'prefab.json', text } });
    expect(diagnostics).toMatchObject([{ code: 'W0103', file: 'prefab.json', column: 49 }]);
    expect(diagnostics[0]!.message).toContain('Did you mean `speed`?');
  });
});
