import { FsTree } from 'nx/src/generators/tree';
import { expect, test } from 'vitest';
import addClass from '../../src/nx/class-generator.ts';
import init from '../../src/nx/init-generator.ts';
import { createDependencies, createNodes } from '../../src/nx/plugin.ts';
import { TestProject } from '../support/project.ts';

/* tests/package runs the plugin inside real Nx. These are the cases that do not need it. */

const config = (value: object) => `export default ${JSON.stringify(value)};`;
const crate = (name: string, rest = '') => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${rest}`;

async function infer(workspace: TestProject, options?: object) {
  const context = { workspaceRoot: workspace.root, nxJsonConfiguration: {} };
  const results = await createNodes[1](workspace.list('**/pulsar.config.ts'), options, context);
  return Object.assign({}, ...results.map(([, { projects }]) => projects));
}

test('targets can be renamed, folders of one name get different projects, and nothing is written', async () => {
  const workspace = new TestProject({ 'a/game/pulsar.config.ts': config({}), 'b/game/pulsar.config.ts': config({}) });
  const { 'a/game': first, 'b/game': second } = await infer(workspace, { buildTargetName: 'compile' });
  expect([first.name, second.name]).toEqual(['a-game', 'b-game']);
  expect(Object.keys(first.targets)).toEqual([
    'compile',
    'compile-snapshot',
    'release',
    'release-snapshot',
    'check',
    'test',
    'watch',
  ]);
  expect(first.targets.watch).toMatchObject({ continuous: true, cache: false });
  expect(workspace.exists('a/game/.pulsar-cache')).toBe(false);
});

test("the game's manifests, lock file and cargo config are inputs of its scenarios", async () => {
  const workspace = new TestProject({
    'g/pulsar.config.ts': config({ cargo: { manifestPath: 'app/Cargo.toml' } }),
    'g/app/Cargo.toml': crate(
      'app',
      '[dependencies]\nui.path = "../../ui"\n[patch.crates-io]\nrand.path = "../../fork"',
    ),
  });
  const files = ['g/app/Cargo.lock', 'g/app/.cargo/config.toml', '.cargo/config.toml', 'ui/Cargo.toml', 'fork/**/*'];
  const { inputs } = (await infer(workspace)).g.targets.test;
  expect(inputs).toEqual(expect.arrayContaining(files.map((file) => `{workspaceRoot}/${file}`)));
});

test('levels are inputs, and so are the files of the systems that are on', async () => {
  const workspace = new TestProject({ 'g/pulsar.config.ts': config({ systems: ['audio'] }) });
  const { inputs } = (await infer(workspace)).g.targets.test;
  expect(inputs).toEqual(
    expect.arrayContaining(['{workspaceRoot}/g/**/*.level', '{workspaceRoot}/g/**/*.[wW][aA][vV]']),
  );
  expect(inputs).not.toContain('{workspaceRoot}/g/**/*.inputmap');
});

test('a config that reads the environment changes the task', async () => {
  const workspace = new TestProject({ 'g/pulsar.config.ts': 'export default { capabilities: [process.env.ALLOWED] }' });
  const optionsWith = async (allowed: string) => {
    process.env.ALLOWED = allowed;
    return (await infer(workspace)).g.targets.build.options;
  };
  expect(await optionsWith('fs')).toEqual(await optionsWith('fs'));
  expect(await optionsWith('fs')).not.toEqual(await optionsWith('net'));
});

test('a wrong config is named, with its line', async () => {
  const workspace = new TestProject({ 'g/pulsar.config.ts': 'export default {\n  sorces: [] }' });
  await expect(infer(workspace)).rejects.toThrow(/g.pulsar\.config\.ts:2: E030\d: .*sources/);
});

test('a nested crate, a crate that it inherits a path to, and a plugin are inputs and edges', async () => {
  const workspace = new TestProject({
    'Cargo.toml': '[workspace]\nmembers = ["game/nodes"]\n[workspace.dependencies]\nrules = { path = "libs/rules" }\n',
    'game/pulsar.config.ts': config({ nodes: ['nodes'], plugins: ['../tools/lint.ts'] }),
    'game/nodes/Cargo.toml': crate('nodes', '[dependencies]\nrules.workspace = true\n'),
    'game/nodes/src/lib.rs': '',
    'libs/rules/Cargo.toml': crate('rules'),
    'libs/unused/Cargo.toml': crate('unused'),
    'tools/lint.ts': 'export default { name: "lint" }',
  });
  const { build, test: scenarios } = (await infer(workspace)).game.targets;
  expect(build.inputs).toEqual(
    expect.arrayContaining(['{workspaceRoot}/tools/lint.ts', '{workspaceRoot}/game/nodes/**/*.rs']),
  );
  expect(build.inputs).not.toContain('{workspaceRoot}/libs/rules/**/*');
  expect(scenarios.inputs).toContain('{workspaceRoot}/libs/rules/**/*');

  const roots = ['.', 'game', 'game/nodes', 'libs/rules', 'libs/unused', 'tools'];
  const projects = Object.fromEntries(roots.map((root) => [root, { root }]));
  const edges = await createDependencies(undefined, { workspaceRoot: workspace.root, projects } as never);
  expect(edges.map(({ source, target }) => `${source} > ${target}`).sort()).toEqual([
    'game > game/nodes',
    'game > libs/rules',
    'game > tools',
  ]);
});

test('init avoids the names of targets that a game has', async () => {
  const workspace = new TestProject({
    'nx.json': { plugins: ['other'] },
    'game/pulsar.config.ts': config({}),
    'game/project.json': { targets: { build: {} } },
    'game/package.json': { scripts: { test: 'true' } },
  });
  const tree = new FsTree(workspace.root, false);
  await init(tree);
  expect(JSON.parse(tree.read('nx.json', 'utf8')!).plugins).toMatchObject([
    'other',
    { options: { buildTargetName: 'pulsar-build', testTargetName: 'pulsar-test', releaseTargetName: 'ship' } },
  ]);
});

test("the class generator follows the game's sources, and refuses an unknown game", async () => {
  const workspace = new TestProject({
    'g/pulsar.config.ts': config({ sources: ['logic'] }),
    'g/project.json': { name: 'maze' },
  });
  const tree = new FsTree(workspace.root, false);
  await addClass(tree, { name: 'Door', project: 'maze' });
  expect(tree.children('g/logic/Door.class').sort()).toEqual(['Door.test.json', 'graph_save.json']);
  await expect(addClass(tree, { name: 'Door', project: 'mace' })).rejects.toThrow('no project `mace`');
});
