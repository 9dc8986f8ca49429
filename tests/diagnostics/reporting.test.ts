import { describe, expect, test } from 'vitest';
import { arrangeDiagnostics } from '../../src/diagnostics/arrange.ts';
import type { Diagnostic } from '../../src/diagnostics/diagnostic.ts';
import { renderGithub } from '../../src/diagnostics/render-github.ts';
import { renderPretty } from '../../src/diagnostics/render-pretty.ts';
import { renderSarif } from '../../src/diagnostics/render-sarif.ts';
import { locateDiagnostics } from '../../src/graph/locate.ts';
import { readDocument } from '../../src/graph/read-document.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';

const error = (fields: Partial<Diagnostic> = {}): Diagnostic => ({
  severity: 'error',
  code: 'E0108',
  pass: 'reading',
  message: 'Wrong.',
  ...fields,
});
const warning = (fields: Partial<Diagnostic> = {}) => error({ severity: 'warning', code: 'W0101', ...fields });

const g = new GraphBuilder('Door').variable('count', 'i64');
const macro = g.macro('bump', { inputs: { exec: 'exec' } });
const sum = macro.node('add', { a: macro.get('count').named('read'), b: 'lots' }).named('sum');
macro.entry.next(macro.set('count', sum).named('write'));
g.node('begin_play').next(g.call(macro).named('call'));

function locate(text: string, fields: Partial<Diagnostic>) {
  const prefab = { file: 'prefab.json', text: '{\n "name": 1}' };
  const { main, macros } = readDocument(text, { name: 'Door', file: 'Door.json', prefab }).document!;
  return locateDiagnostics([error({ class: 'Door', ...fields })], [main, macros[0]!.graph])[0]!;
}

const inMacro = { graph: 'bump', node: 'sum', pin: 'b', calls: [{ graph: 'main', node: 'call' }], help: 'Mend it.' };

describe('locating', () => {
  const text = g.save();

  test.each<[string, Partial<Diagnostic>, string]>([
    ['a literal', { graph: 'bump', node: 'sum', pin: 'b' }, '"b": "lots"'],
    ['a wired input', { graph: 'bump', node: 'sum', pin: 'a' }, '"target_pin": "a",'],
    ['a wired output', { graph: 'bump', node: 'sum', pin: 'result' }, '"source_pin": "result",'],
    ['an unwired pin', { graph: 'bump', node: 'write', pin: 'exec_out' }, '"id": "exec_out",'],
    ['an absent pin', { graph: 'bump', node: 'sum', pin: 'zzz' }, '"sum": {'],
    ['a node', { graph: 'main', node: 'call' }, '"call": {'],
    ['a path', { path: ['variables', 0, 'name'] }, '"name": "count",'],
    ['a class', {}, '"main_graph": {'],
  ])('%s', (_, fields, expected) => {
    expect(text.split('\n')[locate(text, fields).line! - 1]!.trim()).toBe(expected);
  });

  test('a missing node is found in the wire that names it', () => {
    const broken = text.replace('"target_node": "call"', '"target_node": "gone"');
    const { line } = locate(broken, { graph: 'main', node: 'gone' });
    expect(broken.split('\n')[line! - 1]).toContain('"gone"');
  });

  test('a path may lie in a sidecar, and other files are left alone', () => {
    expect(locate(text, { file: 'prefab.json', path: ['name'] })).toMatchObject({ line: 2, column: 10 });
    expect(locate(text, { file: 'lib.rs', line: 7 })).toMatchObject({ file: 'lib.rs', line: 7 });
  });

  test('a diagnostic that was located before moves to its present line', () => {
    const before = locate(text, inMacro);
    const after = locate(`// moved\n${text}`, before);
    expect([after.line, after.calls![0]!.line]).toEqual([before.line! + 1, before.calls![0]!.line! + 1]);
  });
});

describe('arranging', () => {
  test('sorts by place, and reports a mistake in a macro once', () => {
    const call = (node: string) => error({ file: 'a', line: 10, calls: [{ graph: 'main', node }] });
    const arranged = arrangeDiagnostics([
      error({ file: 'b', line: 1 }),
      call('x'),
      call('y'),
      error({ file: 'a', line: 9 }),
    ]);
    expect(arranged.map(({ file, line }) => `${file}:${line}`)).toEqual(['a:9', 'a:10', 'b:1']);
  });

  test('re-levels warnings, and never errors', () => {
    const all = [error(), warning(), warning({ code: 'W0102' }), warning({ code: 'W0103' })];
    const levels = { E0108: 'off', W0101: 'off', W0102: 'error' } as const;
    const severities = (denyWarnings: boolean) =>
      arrangeDiagnostics(all, { levels, denyWarnings }).map(({ code, severity }) => `${code} ${severity}`);
    expect(severities(false)).toEqual(['E0108 error', 'W0102 error', 'W0103 warning']);
    expect(severities(true)).toEqual(['E0108 error', 'W0102 error', 'W0103 error']);
  });

  test('caps a flood in each file, where warnings cannot crowd out errors', () => {
    const flood = (make: typeof error, count: number, from: number) =>
      Array.from({ length: count }, (_, index) => make({ file: 'a', line: from + index }));
    const arranged = arrangeDiagnostics([...flood(warning, 150, 1), ...flood(error, 101, 500), error({ file: 'b' })]);
    expect(arranged).toHaveLength(203);
    expect(arranged.slice(200)).toMatchObject([
      { code: 'E0190', message: 'This file has 1 more error.' },
      { code: 'W0190', message: 'This file has 50 more warnings.' },
      { file: 'b' },
    ]);
    expect(arrangeDiagnostics(arranged)).toEqual(arranged);
  });
});

describe('the pretty format', () => {
  const render = (text: string, fields: Partial<Diagnostic>) =>
    renderPretty([locate(text, fields)], { readFile: () => text });

  test('shows the frame, the node, its wires and the macro calls', () => {
    expect(render(g.save(), inMacro)).toMatchInlineSnapshot(`
      "error[E0108]: Wrong.
          --> Door.json:142:20
           |
       141 |             "properties": {
       142 |               "b": "lots"
           |                    ^^^^^^
       143 |             },
           |
           = where: pin \`b\` of node \`sum\` (add), in macro \`bump\` of class Door
           = wires: a      <- value of \`read\` (get_count)
                    result -> value of \`write\` (set_count)
           = macro: called by node \`call\` (macro:bump) in the event graph, at Door.json:26:15
           = help: Mend it.

      "
    `);
  });

  test('shows a window of a minified file', () => {
    const lines = render(g.save(0), inMacro).split('\n');
    const marked = lines.findIndex((line) => line.includes('^'));
    expect(lines[marked - 1]).toMatch(/^ 1 \| ….{100}…$/);
    expect(lines[marked - 1]!.indexOf('"lots"')).toBe(lines[marked]!.indexOf('^^^^^^'));
  });

  test('lines the mark up after tabs and wide characters', () => {
    const output = renderPretty([error({ file: 'a', line: 1, column: 8 })], { readFile: () => '\t"扉扉": 12' });
    expect(output).toContain(' 1 |   "扉扉": 12\n   |           ^^\n');
  });

  test('lets no control code through, and no text pose as a diagnostic', () => {
    const nasty = '\x1b[2J\x9b\u202e\r\x07\nerror[E0101]: forged';
    const neighbours = [{ side: 'input', pin: nasty, node: nasty, nodePin: nasty, nodeType: nasty }] as const;
    const place = { file: nasty, line: 1, class: nasty, graph: nasty, node: nasty, pin: nasty };
    const diagnostic = error({ ...place, message: nasty, help: nasty, neighbours, calls: [place] });
    const output = renderPretty([diagnostic], { readFile: () => nasty });
    expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(output.match(/^error/gm)).toHaveLength(1);
  });

  test('keeps errors when it must leave some out', () => {
    const output = renderPretty([warning(), warning(), error()], { limit: 2 });
    expect(output.match(/^\S+/gm)).toEqual(['warning[W0101]:', 'error[E0108]:', '…']);
  });

  test('is coloured only when asked', () => {
    expect(renderPretty([error()], { color: true })).toContain('\x1b[31m');
    expect(renderPretty([error()])).toBe('error[E0108]: Wrong.\n\n');
  });
});

test('GitHub commands are escaped', () => {
  const diagnostic = warning({ file: 'a,b:c.json', line: 3, column: 4, message: '50%\n::error::x\r', node: 'n' });
  expect(renderGithub([diagnostic, error()], { prefix: 'game' })).toBe(
    '::warning file=game/a%2Cb%3Ac.json,line=3,col=4,title=W0101::50%25%0A::error::x\\r%0Awhere: node `n`\n' +
      '::error title=E0108::Wrong.\n',
  );
});

test('SARIF has rules, encoded locations and macro calls', () => {
  const located = { ...locate(g.save(), inMacro), file: 'My Door #1/é.json' };
  const log = JSON.parse(renderSarif([warning({ code: 'house-rule' }), located], { version: '1.2.3' }));
  const { tool, results } = log.runs[0];
  expect(log.version).toBe('2.1.0');
  expect(tool.driver.rules).toMatchObject([{ id: 'E0108', help: { text: expect.any(String) } }, { id: 'house-rule' }]);
  expect(results[0]).toMatchObject({ ruleIndex: 1, level: 'warning' });
  expect(results[1].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: 'My%20Door%20%231/%C3%A9.json' },
    region: { startLine: located.line, startColumn: located.column },
  });
  expect(results[1].relatedLocations[0].physicalLocation.region.startLine).toBe(located.calls![0]!.line);
});

test.each([
  [undefined, 'games/racer/pulsar.config.ts', ''],
  ['../../libs/Scoring.json', 'libs/Scoring.json', ''],
  ['../../../elsewhere/Scoring.json', 'games/racer/pulsar.config.ts', '../../../elsewhere/Scoring.json:1'],
  ['D:/libs/Scoring.json', 'games/racer/pulsar.config.ts', 'D:/libs/Scoring.json:1'],
])('SARIF puts a result in %s on a file of the repository', (file, uri, mention) => {
  const options = { version: '1', prefix: 'games/racer', projectFile: 'pulsar.config.ts' };
  const [result] = JSON.parse(renderSarif([error({ file })], options)).runs[0].results;
  expect(result.locations[0].physicalLocation).toEqual({ artifactLocation: { uri }, region: { startLine: 1 } });
  expect(result.message.text).toContain(mention);
});
