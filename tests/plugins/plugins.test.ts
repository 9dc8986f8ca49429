import { describe, expect, test } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { bytecodeFile, classFile, TestProject } from '../support/project.ts';

function greeter(name: string, message = 'hello') {
  const g = new GraphBuilder(name, { description: 'Says <b>hi</b> | once' }).variable('Count', 'i64', 3);
  g.node('begin_play').next(g.node('println', { message }).named('say'));
  return g.save();
}

function projectWith(config: object, files: Record<string, string> = {}) {
  const classes = { [classFile('A')]: greeter('A'), [classFile('B')]: greeter('B') };
  return new TestProject({ 'pulsar.config.ts': `export default ${JSON.stringify(config)};`, ...classes, ...files });
}

const REWORD = `
import { bodiesOf, forEachStatement, literal, STRING } from 'pulsar-blueprints/toolkit';
import { WORD } from './word.ts';
export default (options) => ({
  name: 'reword',
  transform(program) {
    for (const { block } of bodiesOf(program)) forEachStatement(block, (statement) => {
      if (statement.kind === 'call') statement.args[0] = literal(statement.origin, STRING, WORD + options.end);
    });
  },
});`;

describe('fingerprints', () => {
  const config = (end: string) => ({ plugins: [['./reword.ts', { end }]] });
  const word = (text: string) => `export const WORD = '${text}';`;

  test('cover the options, the code and what it imports', async () => {
    const project = projectWith(config('!'), { 'reword.ts': REWORD, 'word.ts': word('one') });
    expect(await project.json(['build'])).toMatchObject({ ok: true, compiled: ['A', 'B'] });
    expect(project.read(bytecodeFile('A'))).toContain('one!');
    expect(await project.json(['build'])).toMatchObject({ compiled: [] });
    project.write('word.ts', word('two'));
    await project.json(['build']);
    expect(project.read(bytecodeFile('A'))).toContain('two!');
    project.write('pulsar.config.ts', `export default ${JSON.stringify(config('?'))};`);
    await project.json(['build']);
    expect(project.read(bytecodeFile('A'))).toContain('two?');
    expect((await project.run(['inspect', 'A'])).stdout).toContain('two?');
  });

  test("cover an installed plugin, and its dependencies' versions", async () => {
    const manifest = (version: string) => JSON.stringify({ name: 'words', version, type: 'module', main: 'index.js' });
    const project = projectWith(
      { plugins: [['reword', { end: '.' }]] },
      {
        'node_modules/reword/package.json': '{"name":"reword","type":"module","exports":"./index.js"}',
        'node_modules/reword/index.js': REWORD.replace('./word.ts', 'words'),
        'node_modules/words/package.json': manifest('1.0.0'),
        'node_modules/words/index.js': word('one'),
      },
    );
    expect(await project.json(['build'])).toMatchObject({ ok: true });
    project.write('node_modules/words/package.json', manifest('1.0.1'));
    project.write('node_modules/words/index.js', word('two'));
    await project.json(['build']);
    expect(project.read(bytecodeFile('A'))).toContain('two.');
  });

  test('are watched', async () => {
    const project = projectWith(config('!'), { 'reword.ts': REWORD, 'word.ts': word('one') });
    const watcher = project.start(['build', '--watch', '--format', 'json']);
    try {
      await watcher.nextLine();
      project.write('word.ts', word('two'));
      while (!project.read(bytecodeFile('A')).includes('two!')) await watcher.nextLine();
    } finally {
      expect((await watcher.stop()).exitCode).toBe(130);
    }
  });
});

test('hooks run in workers', async () => {
  const plugin = `import { isMainThread } from 'node:worker_threads';
    export default { name: 'where', checkGraph: ({ report }) => report({ rule: 'thread', message: String(isMainThread) }) };`;
  const project = projectWith({ plugins: ['./where.ts'] }, { 'where.ts': plugin });
  const { diagnostics } = await project.json(['build', '--jobs', '2']);
  expect(diagnostics.map(({ message }) => message).sort()).toEqual(['false', 'true']);
});

test('declared nodes are typed host functions, and can be coercions', async () => {
  const plugin = `export default { name: 'audio',
    nodes: () => [
      { name: 'native::audio::play', inputs: { volume: 'f64' }, doc: 'Plays it.' },
      { name: 'native::audio::loudness', pure: true, inputs: { word: 'String' }, returns: 'f64' },
    ],
    coercions: () => [{ from: 'String', to: 'f64', node: 'native::audio::loudness', lossless: true }] };`;
  const g = new GraphBuilder('A').variable('level', 'String', 'loud');
  g.node('begin_play').next(g.host('native::audio::play', { params: { volume: 'f64' } }, { volume: g.get('level') }));
  const project = projectWith({ plugins: ['./audio.ts'] }, { 'audio.ts': plugin, [classFile('A')]: g.save() });
  project.write('assets/blueprints/A.test.json', {
    spawn: { a: 'A' },
    stubs: { 'native::audio::loudness': { returns: 0.5 }, 'native::audio::play': {} },
    steps: [
      { frames: 1 },
      {
        called: [
          ['native::audio::loudness', 'loud'],
          ['native::audio::play', 0.5],
        ],
      },
    ],
  });
  expect(await project.json(['test', '--backend', 'both'])).toMatchObject({
    ok: true,
    tests: [{}, {}],
    diagnostics: [],
  });
  expect((await project.run(['nodes', 'audio::play'])).stdout).toContain('Plays it.');
});

test.each([
  ['throw new Error("no")', 'E0701', 'no'],
  ['export default {}', 'E0701', '`name`'],
  ['export default { name: "p", transfrom() {} }', 'E0701', 'transform'],
  ['export default { name: "p", nodes: () => [{ name: "native::f", returns: "Vec<" }] }', 'E0701', '`result`'],
  ['export default { name: "p", targets: () => [{ name: "rust", outDir: "x", generate() {} }] }', 'E0701', 'already'],
  ['export default { name: "p", targets: () => [{ name: "t", outDir: "..", generate() {} }] }', 'E0701', 'inside'],
])('%s is refused', async (plugin, code, part) => {
  const { exitCode, diagnostics } = await projectWith({ plugins: ['./p.ts'] }, { 'p.ts': plugin }).json(['build']);
  expect({ exitCode, diagnostics }).toMatchObject({ exitCode: 2, diagnostics: [{ code }] });
  expect(diagnostics[0].message).toContain('`./p.ts`');
  expect(diagnostics[0].message).toContain(part);
});

test.each([
  ['checkGraph({ document }) { if (document.name === "A") throw new Error("no"); }', 'E0702'],
  ['transform(program) { if (program.name === "A") return Promise.reject(1); }', 'E0702'],
  ['transform(p) { if (p.name === "A") p.handlers[0].block[0].args[0].type = p.variables[0].type; }', 'E0703'],
  [
    'targets: () => [{ name: "t", outDir: "t", generate: (p) => ({ files: { [p.name === "A" ? "../x" : "x"]: "" } }) }]',
    'E0702',
  ],
])('the plugin is blamed for %s, and other classes build', async (hook, code) => {
  const plugins = ['./before.ts', './guilty.ts', './after.ts'];
  const project = projectWith(
    { plugins, targets: hook.startsWith('targets') ? ['bytecode', 't'] : ['bytecode'] },
    {
      'before.ts': 'export default { name: "before", transform() {} }',
      'guilty.ts': `export default { name: "guilty", ${hook} }`,
      'after.ts': 'export default { name: "after", transform() {} }',
    },
  );
  const diagnostics = [{ code, class: 'A', message: expect.stringContaining('`guilty`') }];
  expect(await project.json(['build'])).toMatchObject({ exitCode: 1, diagnostics });
  expect(project.exists(bytecodeFile('B'))).toBe(true);
});

test('house-rules reports on nodes, and its warnings can be given another level', async () => {
  const rules = {
    forbidden: { print_string: 'Use a log node.' },
    notInTick: ['println'],
    maxNodes: 2,
    variableNames: '^[a-z]',
  };
  const g = new GraphBuilder('B');
  g.node('on_tick').next(g.node('println').named('often'), g.node('print_string').named('banned'));
  const plugins = [['pulsar-blueprints/plugins/house-rules', rules]];
  const project = projectWith(
    { plugins, diagnostics: { 'house-rules/slow-tick': 'error' } },
    { [classFile('B')]: g.save() },
  );
  const { diagnostics } = await project.json(['check']);
  expect(diagnostics.map(({ code, severity, node }) => [code, severity, node]).sort()).toEqual([
    ['house-rules/forbidden-node', 'error', 'banned'],
    ['house-rules/large-graph', 'warning', undefined],
    ['house-rules/slow-tick', 'error', 'often'],
    ['house-rules/variable-name', 'warning', undefined],
  ]);
  expect((await project.run(['check'])).stderr).toMatch(/B\.class\/graph_save\.json:\d+:\d+[\s\S]*Use a log node/);
});

test("a plugin's target is written, pruned, kept after an error, and cleaned", async () => {
  const project = projectWith({ plugins: ['pulsar-blueprints/plugins/markdown'] }, { 'docs/classes/mine.md': 'mine' });
  const build = () => project.json(['build', '--target', 'markdown']);
  await build();
  const page = project.read('docs/classes/A/README.md');
  expect(page).toContain('Says \\<b\\>hi\\</b\\> \\| once');
  expect(page).toContain('| Count | i64 | 3 |');
  project.remove('assets/blueprints/B.class');
  project.writeClass('A', '{');
  project.remove('.pulsar-cache');
  expect(await build()).toMatchObject({ ok: false, removed: ['docs/classes/B/README.md'] });
  expect(project.read('docs/classes/A/README.md')).toBe(page);
  await project.run(['clean']);
  expect(project.list('docs/**')).toEqual(['docs/classes/mine.md']);
});

test("a plugin's target links a file for the whole project from the classes' summaries", async () => {
  const plugin = `export default { name: 'census', targets: () => [{
    name: 'census',
    outDir: 'census',
    generate: (program) => ({ files: {}, summary: program.handlers.length }),
    link: (classes) => ({ files: { 'all.txt': classes.map(({ name, summary }) => name + summary).join() } }),
  }] }`;
  const project = projectWith({ plugins: ['./census.ts'], targets: ['census'] }, { 'census.ts': plugin });
  await project.json(['build']);
  expect(project.read('census/all.txt')).toMatch(/^A\d,B\d$/);
  project.remove('assets/blueprints/B.class');
  expect(await project.json(['build'])).toMatchObject({ compiled: [], written: ['census/all.txt'] });
  expect(project.read('census/all.txt')).toMatch(/^A\d$/);
});
