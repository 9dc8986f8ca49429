import { readdirSync, rmSync, utimesSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { generateClass } from '../../bench/graphs.ts';
import { build } from '../../src/build/build.ts';
import { withLock } from '../../src/cache/lock.ts';
import { bytecodeFile, PULSAR_BIN } from '../support/project.ts';
import { announcer, caller, codesOf, greeter, library, projectOf, snapshotOf } from './classes.ts';

const ring = (size: number) =>
  Object.fromEntries(
    Array.from({ length: size }, (_, index) => [`C${index}`, announcer({ hears: [`C${(index + 1) % size}`] })]),
  );

test('the pool gives the bytes that one thread gives', async () => {
  const [alone, pooled] = [projectOf(ring(40)), projectOf(ring(40))];
  const flags = ['build', '--release', '--no-cargo', '--jobs'];
  const { ms: _, ...result } = await alone.json([...flags, '1']);
  expect(result).toMatchObject({ ok: true, cached: 0 });
  expect(await pooled.json([...flags, '3'])).toMatchObject(result);
  expect(snapshotOf(pooled)).toEqual(snapshotOf(alone));
});

test('a class that brings a worker down is named, and the others in its batch are built', async () => {
  const project = projectOf(ring(20), {
    'crash.cjs': `
      const fs = require('node:fs');
      const { openSync } = fs;
      if (!require('node:worker_threads').isMainThread) {
        fs.openSync = (path, ...rest) => (String(path).includes('/A.class/') ? process.exit(1) : openSync(path, ...rest));
      }`,
  });
  project.writeClass('A', greeter());
  const crashed = await project.json(['build', '--jobs', '2'], { NODE_OPTIONS: '--require ./crash.cjs' });
  expect(crashed).toMatchObject({ exitCode: 1, diagnostics: [{ code: 'E0312', class: 'A' }] });
  expect(crashed.written).toHaveLength(20);
  expect(await project.json(['build'])).toMatchObject({ ok: true, compiled: ['A'] });
});

test('builds at once take turns, so only one of them compiles', async () => {
  const project = projectOf(ring(30));
  const results = await Promise.all([1, 2, 3].map(() => project.json(['build', '--release', '--no-cargo'])));
  expect(results.map(({ ok, compiled }) => [ok, compiled.length]).sort()).toEqual([
    [true, 0],
    [true, 0],
    [true, 30],
  ]);
});

test('the lock serves in order of arrival, and passes over the ticket of a dead process', async () => {
  const project = projectOf({});
  const { root } = project;
  const holder = `import { withLock } from ${JSON.stringify(new URL('../../src/cache/lock.ts', import.meta.url))};
    await withLock('.', {}, () => process.exit());`;
  await execa(process.execPath, ['--input-type=module', '-e', holder], { cwd: root });
  expect(readdirSync(project.path('.pulsar-cache/lock'))).toHaveLength(1);
  const order: string[] = [];
  const turn = (name: string) =>
    withLock(root, {}, async () => {
      order.push(`${name} in`);
      await new Promise((resolve) => setTimeout(resolve, 30));
      order.push(`${name} out`);
    });
  await Promise.all([turn('a').then(() => turn('a')), turn('b'), turn('c')]);
  expect(order).toEqual(['a', 'b', 'c', 'a'].flatMap((name) => [`${name} in`, `${name} out`]));
});

test('a write that fails half-way leaves the old output whole, and the next build is right', async () => {
  const project = projectOf({ A: greeter(), B: greeter() });
  await build(project);
  const before = project.list();
  const old = project.read(bytecodeFile('A'));
  project.writeClass('A', generateClass({ nodes: 200 }));
  project.writeClass('B', greeter('small enough'));
  // A limit on the size of files stands in for a full disk.
  const limited = await execa(
    'sh',
    ['-c', 'ulimit -f 4; exec "$@"', 'sh', process.execPath, PULSAR_BIN, 'build', '--format', 'json'],
    { cwd: project.root, reject: false },
  );
  expect(JSON.parse(limited.stdout)).toMatchObject({
    written: [bytecodeFile('B')],
    diagnostics: [{ code: 'E0307', file: bytecodeFile('A') }],
  });
  expect([project.read(bytecodeFile('A')), project.list()]).toEqual([old, before]);
  expect(await build(project)).toMatchObject({ ok: true, written: [bytecodeFile('A')] });
});

test('a folder that cannot be written is named, and a cache that cannot be is done without', async () => {
  const project = projectOf(
    { A: greeter(), B: greeter() },
    { '.pulsar-cache': 'a file', 'assets/blueprints/A.class/events': 'a file' },
  );
  const result = await build(project);
  expect([codesOf(result), result.written]).toEqual([['E0307'], [bytecodeFile('B')]]);
  project.remove('assets/blueprints/A.class/events');
  expect(await build(project)).toMatchObject({ ok: true, written: [bytecodeFile('A')] });
});

test('an interrupted build stops, and the next finishes its work', async () => {
  const project = projectOf(
    Object.fromEntries([1, 2, 3, 4, 5, 6].map((seed) => [`C${seed}`, generateClass({ nodes: 2000, seed })])),
  );
  const stop = new AbortController();
  await expect(
    build({ root: project.root, jobs: 1, signal: stop.signal, onProgress: () => stop.abort() }),
  ).rejects.toThrow(/abort/);
  expect(project.list('**/bytecode.json').length).toBeLessThan(6);
  expect((await build(project)).ok).toBe(true);
  expect(project.list('**/bytecode.json')).toHaveLength(6);
});

test('the lock waits for a holder in another container, whose process id means nothing here, until it falls silent', async () => {
  const ticket = '.pulsar-cache/lock/000000000-4194000-elsewhere-abc';
  const project = projectOf({}, { [ticket]: '' });
  const turn = withLock(project.root, {}, async () => 'my turn');
  expect(await Promise.race([turn, sleep(200, 'still waiting')])).toBe('still waiting');
  utimesSync(project.path(ticket), 1000, 1000);
  expect(await turn).toBe('my turn');
});

test.each([undefined, 'run'])(
  'the cache can be deleted again and again during a build (variant: %s)',
  async (variant) => {
    const project = projectOf(ring(30));
    const deleter = execa(
      process.execPath,
      [
        '-e',
        "console.log(); setInterval(() => { try { fs.rmSync('.pulsar-cache', { recursive: true }); } catch {} }, 2)",
      ],
      { cwd: project.root, reject: false },
    );
    await new Promise((resolve) => deleter.stdout.once('data', resolve));
    const result = await build({ root: project.root, targets: ['bytecode', 'rust'], variant }).finally(() =>
      deleter.kill(),
    );
    expect(result).toMatchObject({ ok: true, diagnostics: [] });
    await deleter;
    rmSync(project.path('.pulsar-cache'), { recursive: true, force: true });
    if (!variant)
      expect(await build({ root: project.root, targets: ['bytecode', 'rust'] })).toMatchObject({
        written: [],
        removed: [],
      });
  },
);

test('a build that races with a save of a library catches up with it, and counts each class once', async () => {
  const project = projectOf(
    { A: greeter(), B: caller('macro:step') },
    { 'libraries/steps.json': library({ step: 'first' }) },
  );
  // The library is saved after the scan has read it, and before B is compiled.
  let saves = 0;
  const onProgress = () => saves++ === 0 && project.write('libraries/steps.json', library({ step: 'second' }));
  expect(await build({ root: project.root, onProgress })).toMatchObject({ ok: true, compiled: ['A', 'B'], cached: 0 });
  expect(project.read(bytecodeFile('B'))).toContain('second');
});

test('a build that runs out of rounds says so', async () => {
  const project = projectOf({ A: caller('macro:step') }, { 'libraries/steps.json': library({ step: 'first' }) });
  // Each read of the library finds that it has just been saved again.
  project.write(
    'restless.cjs',
    `const fs = require('node:fs');
    const { openSync } = fs;
    fs.openSync = (path, flags, ...rest) => {
      if (String(path).endsWith('steps.json') && flags === 'r') fs.appendFileSync(path, ' ');
      return openSync(path, flags, ...rest);
    };`,
  );
  const result = await project.json(['build'], { NODE_OPTIONS: '--require ./restless.cjs' });
  expect(result).toMatchObject({ exitCode: 1, compiled: ['A'], diagnostics: [{ code: 'E0314', class: 'A' }] });
  expect(await project.json(['build'])).toMatchObject({ ok: true });
});
