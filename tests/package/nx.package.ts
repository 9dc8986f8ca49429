import { cpSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { bytecodeFile, classFile } from '../support/project.ts';
import { Consumer, TARBALL } from './consumer.ts';
import { examplesOn } from './doc-examples.ts';

/* These run in order, on one copy of the example workspace. */

const LIBRARY = 'libs/scoring/Scoring.json';
const NODES = 'libs/physics/src/lib.rs';
const BUMPER = `games/pinball/${classFile('Bumper')}`;
const BUMPER_CODE = `games/pinball/${bytecodeFile('Bumper')}`;
const TOKEN = 'test-token';

const stored = new Map<string, Buffer>();
const remoteCache = createServer(async (request, response) => {
  const body = await buffer(request);
  if (request.headers.authorization !== `Bearer ${TOKEN}`)
    response.writeHead(401, { 'content-type': 'text/plain' }).end();
  else if (request.method === 'PUT') response.end(void stored.set(request.url!, body));
  else response.writeHead(stored.has(request.url!) ? 200 : 404).end(stored.get(request.url!));
});

const workspace = new Consumer();
const nx = (...args: string[]) => workspace.exec('nx', args);
const edit = (file: string, from: string | RegExp, to: string) => {
  expect(workspace.read(file)).toMatch(from);
  workspace.write(file, workspace.read(file).replace(from, to));
};

/** The projects for which Nx had nothing cached. */
async function missesOf(target: string, { repo = workspace, env = {}, projects = 'pinball,racer' } = {}) {
  await repo.exec('nx', ['run-many', '-t', target, '-p', projects], env);
  const cached = ['build', 'ship'].includes(target) ? `${target}-snapshot` : target;
  const tasks = JSON.parse(repo.read('.nx/cache/run.json')).tasks.filter((task) => task.target === cached);
  expect(tasks).toHaveLength(projects.split(',').length);
  return tasks.flatMap(({ cacheStatus, projectName }) => (cacheStatus === 'cache-miss' ? projectName : [])).sort();
}

async function affectedBy(file: string) {
  const { stdout } = await workspace.launch('nx', ['show', 'projects', '--affected', `--files=${file}`, '--json']);
  return JSON.parse(stdout).sort();
}

beforeAll(async () => {
  cpSync('examples/workspace', workspace.root, { recursive: true });
  workspace.write(
    'nx.json',
    '{\n  // Ours\n  "analytics": false,\n  "neverConnectToCloud": true,\n  "cacheDirectory": ".nx/cache"\n}\n',
  );
  await workspace.install(TARBALL);
  await workspace.exec('git', ['init', '-q', '-b', 'main']);
  await new Promise<void>((listening) => remoteCache.listen(0, '127.0.0.1', listening));
});
afterAll(() => void remoteCache.close());

test('init registers the plugin once', async () => {
  await nx('g', 'pulsar-blueprints:init');
  const once = [workspace.read('nx.json'), workspace.read('.gitignore')];
  expect(once[0]).toMatch(/\/\/ Ours[\s\S]*"pulsar-blueprints\/plugin"/);
  expect(once[0]).toContain('"releaseTargetName": "ship"');
  expect(once[1]).toContain('/games/racer/generated/');
  await nx('g', 'pulsar-blueprints:init');
  expect([workspace.read('nx.json'), workspace.read('.gitignore')]).toEqual(once);
  await workspace.commit();
});

test('a miss, then a hit that restores deleted outputs', async () => {
  expect(await missesOf('build')).toEqual(['pinball', 'racer']);
  const code = workspace.read(BUMPER_CODE);
  workspace.remove('games/pinball/assets/blueprints/Bumper.class/events');
  edit('games/pinball/assets/blueprints/Bumper.class/Bumper.test.json', 'doubles', 'multiplies');
  expect(await missesOf('build')).toEqual([]);
  expect(workspace.read(BUMPER_CODE)).toBe(code);
});

test('an edit to a graph is a miss for its game, and one to the library for both', async () => {
  edit(BUMPER, /"points": 50/, '"points": 70');
  expect(await missesOf('build')).toEqual(['pinball']);
  const before = workspace.read(BUMPER_CODE);
  edit(LIBRARY, /"b": 2/, '"b": 3');
  expect(await missesOf('build')).toEqual(['pinball', 'racer']);
  expect(workspace.read(BUMPER_CODE)).not.toBe(before);
  await workspace.exec('git', ['checkout', '.']);
});

test.each([
  ['as inferred', {}],
  ['with the cache turned on', { cache: true }],
  ['with the cache turned on and other inputs', { cache: true, inputs: ['{projectRoot}/assets/**/graph_save.json'] }],
])('after an edit is undone, a ship target %s leaves a clean build that cargo sees', async (_, ship) => {
  const [rust, added] = ['bumper/events/logic.rs', 'extra/mod.rs'].map(
    (file) => `games/pinball/generated/src/classes/${file}`,
  );
  const extra = `games/pinball/${classFile('Extra')}`;
  const run = () => nx('run', 'pinball:ship');
  edit('nx.json', '"analytics"', `"targetDefaults": ${JSON.stringify({ ship })}, "analytics"`);
  await run();
  const original = workspace.read(rust);

  edit(BUMPER, /"points": 50/, '"points": 71');
  workspace.write(extra, new GraphBuilder('Extra').save());
  await run();
  expect([workspace.read(rust) === original, workspace.exists(added)]).toEqual([false, true]);
  const library = workspace.path('games/pinball/generated/target/release/libgenerated.rlib');
  const editedAt = statSync(library).mtimeMs;

  await workspace.exec('git', ['checkout', BUMPER]);
  workspace.remove(extra);
  expect(await run()).toMatch(/cache/);
  expect([
    workspace.read(rust),
    workspace.exists(added),
    workspace.exists(`games/pinball/${bytecodeFile('Extra')}`),
  ]).toEqual([original, false, false]);
  expect(statSync(workspace.path(rust)).mtimeMs).toBeGreaterThan(editedAt);
  expect(statSync(library).mtimeMs).toBeGreaterThan(editedAt);
  await workspace.exec('git', ['checkout', '.']);
});

test('a save while a task runs is not stored under the old hash', async () => {
  // The config is evaluated by each step of a task, so it can save a graph after Nx has hashed it.
  const saving = `import { copyFileSync } from 'node:fs';
if (process.env.SAVE_IN && process.argv[1].endsWith(process.env.SAVE_IN))
  copyFileSync(${JSON.stringify(workspace.path('.nx/saved'))}, ${JSON.stringify(workspace.path(BUMPER))});\n`;
  workspace.write('games/pinball/pulsar.config.ts', saving + workspace.read('games/pinball/pulsar.config.ts'));
  workspace.write('.nx/saved', workspace.read(BUMPER).replace('"points": 50', '"points": 72'));
  const undo = () => workspace.exec('git', ['checkout', BUMPER]);

  await workspace.exec('nx', ['run', 'pinball:build'], { SAVE_IN: 'snapshot' });
  const edited = workspace.read(BUMPER_CODE);
  await undo();
  for (const path of ['.pulsar-cache', 'assets/blueprints/Bumper.class/events'])
    workspace.remove(`games/pinball/${path}`);
  expect(await missesOf('build', { projects: 'pinball' })).toEqual([]);
  expect(workspace.read(BUMPER_CODE)).not.toBe(edited);
  await workspace.exec('pulsar', ['build', '--root', 'games/pinball', '--verify']);

  await expect(workspace.exec('nx', ['run', 'pinball:check'], { SAVE_IN: 'pulsar' })).rejects.toThrow('changed while');
  await undo();
  expect(await missesOf('check', { projects: 'pinball' })).toEqual(['pinball']);
  await workspace.exec('git', ['checkout', '.']);
});

test("the example's scenarios pass, and an edit to one is a miss", async () => {
  const play = () => missesOf('test', { projects: 'pinball' });
  expect(await play()).toEqual(['pinball']);
  expect(await play()).toEqual([]);
  edit('games/pinball/assets/blueprints/Bumper.class/Bumper.test.json', '100', '101');
  await expect(play()).rejects.toThrow('101');
  await workspace.exec('git', ['checkout', '.']);
});

test('a nodes crate in another project is an input and an edge', async () => {
  workspace.write('libs/physics/project.json', { name: 'physics' });
  workspace.write('libs/physics/Cargo.toml', '[package]\nname = "physics"\nversion = "0.1.0"\nedition = "2021"\n');
  workspace.write(NODES, '#[blueprint(type: NodeTypes::pure)]\npub fn grip() -> i64 {\n    7\n}\n');
  edit('games/racer/pulsar.config.ts', 'libraries', "nodes: ['../../libs/physics'], libraries");
  const tyre = new GraphBuilder('Tyre').variable('hold', 'i64');
  tyre.node('begin_play').next(tyre.set('hold', tyre.custom('grip', { outputs: { result: 'i64' } })));
  workspace.write(`games/racer/${classFile('Tyre')}`, tyre.save());
  await workspace.commit();
  expect(await missesOf('build')).toEqual(['racer']);

  await nx('graph', '--file=.nx/graph.json');
  const { dependencies } = JSON.parse(workspace.read('.nx/graph.json')).graph;
  const needs = (name: string) => dependencies[name].map(({ target }) => target).sort();
  expect([needs('pinball'), needs('racer')]).toEqual([['scoring'], ['physics', 'scoring']]);
  expect(await affectedBy(LIBRARY)).toEqual(['pinball', 'racer', 'scoring']);

  edit(NODES, '7', '8');
  const output = await nx('affected', '-t', 'build', '--base=main');
  expect(output).toContain('racer:build');
  expect(output).not.toContain('pinball');
  await workspace.commit();
});

test("the watch target follows a library and a crate outside the game's folder", async () => {
  const watcher = workspace.launch('nx', ['run', 'racer:watch', '--output-style=stream', '--format=json']);
  const lines = watcher.iterable({ preserveNewlines: false })[Symbol.asyncIterator]();
  const until = async (text: string) => {
    for (let line = await lines.next(); !line.value?.includes(text); line = await lines.next())
      expect(line.done).toBeFalsy();
  };
  try {
    await until('"ok":true');
    edit(LIBRARY, /"b": 2/, '"b": 4');
    await until('"compiled":["Checkpoint"]');
    edit(NODES, 'grip', 'slip');
    await until('"ok":false');
  } finally {
    watcher.kill('SIGINT');
    await lines.return?.().catch(() => {});
    await watcher.catch(() => {});
  }
  await workspace.exec('git', ['checkout', '.']);
});

test('a second checkout gets a release from the remote cache', async () => {
  const env = {
    NX_SELF_HOSTED_REMOTE_CACHE_SERVER: `http://127.0.0.1:${(remoteCache.address() as AddressInfo).port}`,
    NX_SELF_HOSTED_REMOTE_CACHE_ACCESS_TOKEN: TOKEN,
    NO_PROXY: '127.0.0.1',
  };
  expect(await missesOf('ship', { env, projects: 'racer' })).toEqual(['racer']);
  expect(stored.size).toBe(1);

  const second = new Consumer();
  await second.exec('git', ['clone', '-q', workspace.root, '.']);
  await second.exec('npm', ['ci', '--prefer-offline', '--no-audit', '--no-fund']);
  expect(await missesOf('ship', { repo: second, env, projects: 'racer' })).toEqual([]);
  expect(JSON.parse(second.read('.nx/cache/run.json')).tasks[0].cacheStatus).toBe('remote-cache-hit');
  const outputsIn = (repo: Consumer) =>
    repo.list('games/racer/**').filter((file) => !/\/\.pulsar-cache\/|generated\/(target\/|Cargo\.lock)/.test(file));
  expect(outputsIn(second)).toEqual(outputsIn(workspace));
  const { tasks } = JSON.parse(second.read('.nx/cache/run.json'));
  expect(second.read(`.nx/cache/terminalOutputs/${tasks.find(({ target }) => target === 'ship').hash}`)).toMatch(
    /0 compiled/,
  );
  await second.exec('pulsar', ['build', '--root', 'games/racer', '--release', '--verify']);
});

test("a game at the workspace's root gets back its modules, shaders and pages", async () => {
  const config = { targets: ['engine', 'markdown'], plugins: ['pulsar-blueprints/plugins/markdown'] };
  workspace.write('pulsar.config.ts', `export default ${JSON.stringify(config)};`);
  cpSync('examples/materials', workspace.path('assets/materials'), {
    recursive: true,
    filter: (path) => !path.endsWith('.build'),
  });
  await nx('g', 'pulsar-blueprints:class', 'Menu', '--project=arcade');
  // This saves the class's id, which is an input.
  await workspace.exec('pulsar', ['build']);
  const build = () => missesOf('build', { projects: 'arcade' });
  expect(await build()).toEqual(['arcade']);
  const everything = () => workspace.list('{assets,docs,target}/**').map((file) => [file, workspace.read(file)]);
  const before = everything();
  for (const folder of ['target', 'docs', 'assets/materials/Lava.material/.build']) workspace.remove(folder);
  expect(await build()).toEqual([]);
  expect(everything()).toEqual(before);
  workspace.write('assets/materials/scene.nodes.wgsl', `${workspace.read('assets/materials/scene.nodes.wgsl')}\n`);
  expect(await build()).toEqual(['arcade']);
  workspace.remove('pulsar.config.ts');
});

test('the examples of docs/guide/nx.md run', async () => {
  for (const { file, language, text } of examplesOn('guide/nx')) {
    if (file) workspace.write(file, text);
    else if (language === 'sh') await workspace.exec('sh', ['-ec', text], { PULSAR_TARBALL: TARBALL });
    else throw new Error(`This example is not run:\n${text}`);
  }
  expect(workspace.exists(`games/pinball/${bytecodeFile('Flipper')}`)).toBe(true);
  expect(workspace.exists('games/pinball/generated/Cargo.toml')).toBe(true);
  await expect(nx('g', 'pulsar-blueprints:class', 'flipper', '--project=pinball')).rejects.toThrow('would clash');
  workspace.write(BUMPER, '{');
  await expect(nx('run', 'pinball:crate')).rejects.toThrow('graph_save.json');
});
