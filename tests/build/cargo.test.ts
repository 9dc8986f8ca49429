import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { bytecodeFile, classFile, type TestProject } from '../support/project.ts';
import { broken, configOf, greeter, projectOf } from './classes.ts';

const packageOf = (name: string, rest = '') =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2021"\n${rest}`;

/** Puts a shell script on the PATH as `cargo`. */
function withCargo(project: TestProject, script: string) {
  project.write('tools/cargo', `#!/bin/sh\ncd "${project.root}"\n${script}\n`);
  chmodSync(project.path('tools/cargo'), 0o755);
  return { PATH: `${project.path('tools')}${delimiter}${process.env.PATH}` };
}

test("builds the game in its workspace, and reports rustc's errors where they can be mended", async () => {
  const g = new GraphBuilder();
  g.node('begin_play').next(g.custom('ring_bell', { inputs: { exec: 'exec' } }).named('bell'));
  const node = (before: string, body = '') =>
    `use pulsar_macros::blueprint;\n${before}\n#[blueprint(type: NodeTypes::fn_)]\npub fn ring_bell() {${body}}\n`;
  const project = projectOf(
    { Door: g.save() },
    {
      ...configOf({
        nodes: ['nodes'],
        cargo: { manifestPath: 'Cargo.toml', package: 'game', profile: 'dev' },
      }),
      'Cargo.toml': '[workspace]\nresolver = "2"\nmembers = ["game"]\n',
      'game/Cargo.toml': packageOf('game', '[dependencies]\ngenerated = { path = "../generated" }\n'),
      'game/src/main.rs': 'use generated as _;\nfn main() { let idle = 1; println!("playing"); }\n',
      'nodes/Cargo.toml': packageOf('bells', '[dependencies]\npulsar-macros = { path = "../generated/macros" }\n'),
      'nodes/src/lib.rs': node(''),
    },
  );
  const first = await project.run(['build', '--release']);
  expect(first).toMatchObject({ exitCode: 0, stderr: expect.stringContaining('Compiling game') });
  expect(first.stderr).toMatch(/W0302.*`idle`.*\n.*game\/src\/main\.rs:2:17/);
  expect((await execa(project.path('target/debug/game'))).stdout).toBe('playing');

  project.write('nodes/src/lib.rs', node('', ' let _: u8 = "text"; '));
  expect(await project.json(['build', '--release'])).toMatchObject({
    exitCode: 1,
    diagnostics: [{ code: 'E0311', file: 'nodes/src/lib.rs', line: 4 }],
  });
  // The node is there for the compiler, which does not evaluate this condition, and gone for rustc.
  project.write('nodes/src/lib.rs', node('#[cfg(target_os = "none")]'));
  const { diagnostics } = await project.json(['build', '--release']);
  expect(diagnostics).toContainEqual(
    expect.objectContaining({ code: 'E0311', file: classFile('Door'), class: 'Door', node: 'bell' }),
  );
});

test('only --release needs cargo, and says so', async () => {
  const project = projectOf({ A: greeter() });
  expect((await project.run(['build', '--release', '--no-cargo'], { PATH: '' })).exitCode).toBe(0);
  expect(await project.run(['build', '--release'], { PATH: '' })).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('needs cargo'),
  });
});

test("passes on cargo's own complaint, and does not run it while a class has errors", async () => {
  const project = projectOf({ A: greeter() }, configOf({ cargo: { features: ['a', 'b'], target: 'wasm32-wasip1' } }));
  const env = withCargo(project, 'echo "error: refused $*" >&2; exit 101');
  const { diagnostics } = await project.json(['build', '--release'], env);
  expect(diagnostics[0].message).toMatch(/refused build .*--release .*--target wasm32-wasip1 --features a,b/);
  project.writeClass('A', broken());
  expect(await project.json(['build', '--release'], env)).toMatchObject({ exitCode: 1, diagnostics: [{ class: 'A' }] });
});

test("Ctrl-C stops cargo's whole tree, and exits 130", async () => {
  const project = projectOf({ A: greeter() });
  const env = withCargo(project, '(while :; do echo >> beats; sleep 0.02; done) &\nwait');
  const running = project.start(['build', '--release'], env);
  await expect.poll(() => project.exists('beats'), { timeout: 60_000 }).toBe(true);
  expect((await running.stop()).exitCode).toBe(130);
  const beats = project.read('beats');
  await new Promise((resolve) => setTimeout(resolve, 200));
  expect(project.read('beats')).toBe(beats);
});

test("cargo's whole tree ends when pulsar is killed outright", async () => {
  const project = projectOf({ A: greeter() });
  const env = withCargo(project, 'sleep 0.2; (while :; do echo >> beats; sleep 0.02; done) &\nwait');
  const running = project.start(['build', '--release'], env);
  await expect.poll(() => project.exists('beats'), { timeout: 60_000 }).toBe(true);
  await running.stop('SIGKILL');
  const isStill = async () => {
    const beats = project.read('beats');
    await new Promise((resolve) => setTimeout(resolve, 500));
    return project.read('beats') === beats;
  };
  await expect.poll(isStill, { timeout: 20_000 }).toBe(true);
});

test('in a watch, cargo follows the changes without holding up bytecode', async () => {
  const project = projectOf({ A: greeter() });
  const env = withCargo(project, 'echo run >> runs; until [ -e go ]; do sleep 0.02; done');
  const watcher = project.start(['build', '--watch', '--release', '--format', 'json'], env);
  try {
    await watcher.nextLine();
    await expect.poll(() => project.exists('runs'), { timeout: 60_000 }).toBe(true);
    for (const message of ['second', 'third']) {
      project.writeClass('A', greeter(message));
      expect(JSON.parse(await watcher.nextLine()).written).toContain(bytecodeFile('A'));
    }
    project.write('go', '');
    for (const _ of [1, 2]) expect(JSON.parse(await watcher.nextLine())).toMatchObject({ ok: true, ranCargo: true });
    expect(project.read('runs')).toBe('run\nrun\n');
  } finally {
    await watcher.stop();
  }
});
