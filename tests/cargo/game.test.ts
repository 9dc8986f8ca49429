import { cpSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { draw, print } from '../run/classes.ts';
import { TestProject, temporaryFolder } from '../support/project.ts';
import { crate, library } from './crates.ts';

/* `run` and `test` must run the code that the game has. These go in order, on one game. */

const ENV = { CARGO_PROFILE_HEADLESS_OPT_LEVEL: '0', CARGO_HOME: temporaryFolder() };

const upstream = new TestProject({ 'Cargo.toml': crate('dice', '[features]\nloaded = []') });
const url = pathToFileURL(upstream.root).href;
const dice = (name: string) =>
  `pub fn name() -> String { format!("${name}{}", if cfg!(feature = "loaded") { "+loaded" } else { "" }) }`;

async function publish(name: string) {
  upstream.write('src/lib.rs', dice(name));
  const git = execa({ cwd: upstream.root });
  await git`git init -q`;
  await git`git add -A`;
  await git`git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm ${name}`;
}

const WORKSPACE = '[workspace]\nresolver = "3"\nmembers = ["game"]\n[profile.release]\nopt-level = 0\n';
const rules = (defaults: string) => crate('rules', `[features]\ndefault = [${defaults}]\nhard = []`);
const NODES = `#![allow(unexpected_cfgs)]
#[blueprint(type: NodeTypes::pure)]
pub fn describe() -> String {
    format!("{} hard={} flag={}", dice::name(), rules::HARD, cfg!(flag))
}`;
const config = (cargo: object = {}) =>
  `export default ${JSON.stringify({ nodes: ['nodes'], cargo: { manifestPath: 'game/Cargo.toml', ...cargo } })};`;

const project = new TestProject({
  'pulsar.config.ts': config(),
  'Cargo.toml': WORKSPACE,
  'game/Cargo.toml': crate(
    'game',
    `[features]\ncheat = ["dice/loaded"]\n[dependencies]\ngenerated.path = "../generated"\ndice.git = "${url}"`,
  ),
  'game/src/main.rs': 'fn main() { println!("{}", generated::nodes::describe()); }',
  'nodes/Cargo.toml': crate('nodes', `[dependencies]\nrules.path = "../rules"\ndice.git = "${url}"`),
  'nodes/src/lib.rs': NODES,
  'rules/Cargo.toml': rules(''),
  'rules/src/lib.rs': 'pub const HARD: bool = cfg!(feature = "hard");',
});

async function described(where = project) {
  const { printed, diagnostics } = await where.json(['run', 'Teller', '--frames', '1'], ENV);
  expect(diagnostics).toEqual([]);
  return printed[0];
}

beforeAll(async () => {
  await publish('first');
  const teller = draw('Teller', (g) => {
    g.node('begin_play').next(print(g, g.custom('describe', { outputs: { result: 'String' } })));
  });
  project.writeClass('Teller', teller.save());
  await project.run(['build', '--release', '--no-cargo']);
  await execa({ cwd: project.root, env: ENV })`cargo generate-lockfile`;
  // As in a fresh clone, which has the lock file and no generated crate.
  project.remove('generated');
  await publish('second');
});

test("the game's lock file holds, and is left as it is", async () => {
  const lock = project.read('Cargo.lock');
  expect(await described()).toBe('first hard=false flag=false');
  expect(project.read('Cargo.lock')).toBe(lock);
  expect(await project.run(['run', 'Teller'], ENV)).toMatchObject({ exitCode: 0, stderr: '' });
});

test("a dependency's default features, and those that the game turns on in it", async () => {
  project.write('rules/Cargo.toml', rules('"hard"'));
  project.write('pulsar.config.ts', config({ args: ['--features', 'cheat'] }));
  expect(await described()).toBe('first+loaded hard=true flag=false');
});

test("the game's patches", async () => {
  for (const [file, text] of Object.entries(library('forks/dice', '[features]\nloaded = []')))
    project.write(file, text);
  project.write('forks/dice/src/lib.rs', dice('fork'));
  project.write('Cargo.toml', `${WORKSPACE}[patch."${url}"]\ndice.path = "forks/dice"\n`);
  expect(await described()).toBe('fork+loaded hard=true flag=false');
});

test("the flags of the game's cargo config, but not its platform", async () => {
  project.write('game/.cargo/config.toml', '[build]\nrustflags = ["--cfg=flag"]\ntarget = "wasm32-unknown-unknown"\n');
  expect(await described()).toBe('fork+loaded hard=true flag=true');
});

test('the shipped game agrees', async () => {
  project.write('game/.cargo/config.toml', '[build]\nrustflags = ["--cfg=flag"]\n');
  expect(await project.json(['build', '--release'], ENV)).toMatchObject({ exitCode: 0 });
  expect((await execa(project.path('target/release/game'))).stdout).toBe('fork+loaded hard=true flag=true');
});

test('a copy of the project runs its own code', async () => {
  const copy = new TestProject();
  cpSync(project.root, copy.root, { recursive: true, preserveTimestamps: true });
  copy.write('forks/dice/src/lib.rs', dice('copy'));
  expect(await described(copy)).toBe('copy+loaded hard=true flag=true');
});

test('with no Rust of its own, a project needs no cargo after a class is added', async () => {
  for (const path of ['pulsar.config.ts', 'Cargo.toml']) project.remove(path);
  const greeter = (word: string) => draw('Teller', (g) => g.node('begin_play').next(print(g, word))).save();
  project.writeClass('Teller', greeter('plain'));
  expect(await described()).toBe('plain');
  project.writeClass('Added', greeter('new'));
  expect(await project.run(['run', 'Added'], { PATH: '' })).toEqual({ exitCode: 0, stdout: 'new', stderr: '' });
});
