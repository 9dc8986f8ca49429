import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { announcer, broken, caller, configOf, greeter, library, projectOf, resaved } from '../build/classes.ts';
import { bytecodeFile, classFile, TestProject } from '../support/project.ts';

/** Starts a watcher, and waits for its first build. */
async function watching(project: TestProject, env?: Record<string, string>) {
  const watcher = project.start(['build', '--watch', '--format', 'json'], env);
  onTestFinished(async () => void (await watcher.stop()));
  const next = async () => JSON.parse(await watcher.nextLine());
  return { ...watcher, next, first: await next() };
}

const bytecodeComesToHold = (project: TestProject, name: string, text: string) =>
  expect.poll(() => project.read(bytecodeFile(name)), { timeout: 30_000, interval: 10 }).toContain(text);

test('follows saves by rename, and the second of two saves in a row', async () => {
  const project = projectOf({ A: greeter(), B: greeter(), C: greeter() });
  const watcher = await watching(project);
  for (const [round, name] of [...'ABCABC'].entries()) {
    project.write(`${classFile(name)}.tmp`, greeter(`round ${round}`));
    project.rename(`${classFile(name)}.tmp`, classFile(name));
    expect(await watcher.next()).toMatchObject({
      ok: true,
      compiled: [name],
      cached: 2,
      written: [bytecodeFile(name)],
    });
    expect(project.read(bytecodeFile(name))).toContain(`round ${round}`);
  }
  project.writeClass('A', resaved(greeter('round 3')));
  expect(await watcher.next()).toMatchObject({ compiled: [], written: [] });
  for (const gap of [0, 2, 20]) {
    project.writeClass('A', greeter(`first ${gap}`));
    await sleep(gap);
    project.writeClass('A', greeter(`again ${gap}`));
    await bytecodeComesToHold(project, 'A', `again ${gap}`);
  }
  expect((await watcher.stop()).exitCode).toBe(130);
  expect(await project.json(['build'])).toMatchObject({ compiled: [], cached: 3 });
});

test('keeps the last good output of a half-written file, goes on after errors, and says when they are fixed', async () => {
  const project = projectOf({ A: greeter('good') });
  const watcher = project.start(['build', '--watch']);
  onTestFinished(async () => void (await watcher.stop()));
  await watcher.nextLine();
  for (const text of [greeter('next').slice(0, 200), broken()]) {
    project.writeClass('A', text);
    expect(await watcher.nextLine()).toMatch(/^Failed with 1 error/);
    expect(project.read(bytecodeFile('A'))).toContain('good');
  }
  project.writeClass('A', greeter('next'));
  // A save in place is two events, so a busy machine may report one failure twice.
  let line = await watcher.nextLine();
  while (line.startsWith('Failed with 1 error')) line = await watcher.nextLine();
  expect(line).toBe('All errors are fixed.');
});

test('follows a source folder that does not exist yet, renamed folders, and one that is removed and comes back', async () => {
  const project = new TestProject();
  await watching(project);
  await sleep(200);
  project.writeClass('A', greeter('one'));
  await bytecodeComesToHold(project, 'A', 'one');
  project.rename('assets/blueprints/A.class', 'assets/blueprints/B.class');
  await bytecodeComesToHold(project, 'B', '"B"');
  project.writeClass('B', greeter('two'));
  await bytecodeComesToHold(project, 'B', 'two');
  for (const pause of [0, 300]) {
    project.rename('assets', `away-${pause}`);
    await sleep(pause);
    for (const message of ['three', 'four']) {
      project.writeClass('B', greeter(message));
      await bytecodeComesToHold(project, 'B', message);
    }
  }
});

test('follows libraries, events, the config and what it imports, and outlives a broken config', async () => {
  const project = projectOf(
    { A: caller('macro:step'), B: announcer(), C: announcer({ hears: ['B'] }) },
    {
      'libraries/steps.json': library({ step: 'one' }),
      'pulsar.config.ts': "import { sources } from './sources.ts';\nexport default { sources };",
      'sources.ts': "export const sources = ['assets'];",
      'extra/D.class/graph_save.json': greeter(),
    },
  );
  const watcher = await watching(project);
  project.write('libraries/steps.json', library({ step: 'two' }));
  expect(await watcher.next()).toMatchObject({ compiled: ['A'] });
  project.writeClass('B', announcer({ type: 'f64' }));
  expect(await watcher.next()).toMatchObject({ compiled: ['B', 'C'] });
  project.write('sources.ts', 'export const sources = [;');
  expect(await watcher.next()).toMatchObject({ ok: false, diagnostics: [{ code: 'E0301', file: 'sources.ts' }] });
  project.write('sources.ts', "export const sources = ['assets', 'extra'];");
  expect(await watcher.next()).toMatchObject({ ok: true, compiled: ['D'] });
  project.write('extra/D.class/graph_save.json', greeter('edited'));
  expect(await watcher.next()).toMatchObject({ compiled: ['D'] });
});

test("follows a node crate's files, also one that does not exist yet", async () => {
  const project = projectOf(
    { A: caller('roll') },
    {
      ...configOf({ nodes: ['nodes'] }),
      'nodes/Cargo.toml': '[package]\nname = "dice"\nversion = "0.1.0"\nedition = "2021"\n',
      'nodes/src/lib.rs': 'pub mod dice;\n',
    },
  );
  const watcher = await watching(project);
  expect(watcher.first.ok).toBe(false);
  await sleep(200);
  project.write('nodes/src/dice.rs', '#[blueprint(type: NodeTypes::fn_)]\npub fn roll() {}\n');
  expect(await watcher.next()).toMatchObject({ ok: true, compiled: ['A'] });
});

test('builds a checkout of many files in a few rounds', async () => {
  const names = Array.from({ length: 300 }, (_, index) => `C${index}`);
  const project = projectOf(Object.fromEntries(names.map((name) => [name, greeter()])));
  const watcher = await watching(project);
  const text = greeter('checked out');
  for (const name of names) project.writeClass(name, text);
  const written = new Set<string>();
  let builds = 0;
  for (; written.size < names.length; builds++) for (const file of (await watcher.next()).written) written.add(file);
  expect(builds).toBeLessThan(names.length / 5);
});

test('is not set off by its own outputs, or by a program that removes them', async () => {
  const project = projectOf({ A: greeter(), B: greeter() }, { 'assets/blueprints/Lone.json': greeter() });
  const watcher = await watching(project);
  await sleep(1500);
  project.remove('assets/blueprints/A.class/events');
  project.remove('assets/blueprints/Lone');
  await sleep(300);
  project.writeClass('B', greeter('edited'));
  expect((await watcher.next()).compiled).toContain('B');
});

test('says so and polls when the system runs out of watches', async () => {
  const project = projectOf(
    { A: greeter() },
    {
      'no-watches.cjs': `require('node:fs').watch = () => {
      throw Object.assign(new Error('ENOSPC: System limit for number of file watchers reached, watch'), { code: 'ENOSPC' });
    };`,
    },
  );
  const watcher = await watching(project, { NODE_OPTIONS: '--require ./no-watches.cjs' });
  for (const name of ['A', 'New']) {
    project.writeClass(name, greeter('polled'));
    await bytecodeComesToHold(project, name, 'polled');
  }
  expect((await watcher.stop()).stderr).toContain('limit for number of file watchers');
});
