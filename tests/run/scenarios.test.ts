import { globSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { beforeAll, describe, expect, it } from 'vitest';
import type { GraphBuilder, Input } from '../../src/nodes/builder/graph-builder.ts';
import type { TestOutcome } from '../../src/run/test.ts';
import type { Trace } from '../../src/run/trace-format.ts';
import { TestProject } from '../support/project.ts';
import { copyShared, hasShared, listShared } from '../support/shared.ts';
import { bump, coin, draw, holder, player, print } from './classes.ts';
import { ENGINE_CASES } from './engine-cases.ts';
import { WORLD_CASES } from './world-cases.ts';

/* One project for everything that needs cargo, so that the runtime is compiled once. */

const SHARED_FOLDERS = ['corpus/basics', 'corpus/advanced', 'cases/valid'];
const scenarioFile = (name: string) => `assets/blueprints/${name}.test.json`;

const VALUES = {
  'it.int': { int: '-9223372036854775808' },
  'it.float': { float: 'NaN' },
  'it.text': 'a "quote", a\nline and 🎮',
  'it.friend': 'other',
  'it.place': [0.1, { int: '2' }, 3],
  'it.pairs': [[1, 'one']],
  'it.tags': { set: ['b', 'a'] },
  'it.prices': {
    map: [
      ['sword', 50],
      ['axe', 7],
    ],
  },
  'it.maybe': { some: { float: '-0' } },
  'it.outcome': { err: 'why' },
};

const dice = draw('Dice', (g) => {
  g.node('begin_play').next(print(g, g.node('random_int')), g.node('native::log::warn', { message: '\x1b[2Jhello' }));
});

const counter = (step: number, word: string) =>
  draw('Counter', (g) => {
    g.variable('count', 'i64', 0);
    g.node('begin_play').next(print(g, 'begin'));
    const text = g.node('string_concat', { a: `${word} `, b: g.get('count') });
    g.node('on_tick').next(bump(g, 'count', step), g.node('delay', { milliseconds: 20 }), print(g, text));
  });

const GAME_NODES = `use pulsar_macros::blueprint;

#[blueprint(type: NodeTypes::fn_, category: "Test")]
pub fn misbehave(how: &str) {
    println!("about to {how}");
    match how {
        "panic" => panic!("oops"),
        "exit" => std::process::exit(3),
        _ => {}
    }
}
`;

const misbehaving = (g: GraphBuilder, how: Input) =>
  g.custom('misbehave', { inputs: { exec: 'exec', how: 'String' }, outputs: { exec_out: 'exec' } }, { how });

const wild = draw('Wild', (g) => {
  const go = g.event('go', { how: 'String' });
  go.next(misbehaving(g, go.out('how')).named('wild'));
});

const project = new TestProject({
  'pulsar.config.ts': "export default { nodes: ['nodes'] };",
  'nodes/Cargo.toml': '[package]\nname = "game-nodes"\nversion = "0.1.0"\nedition = "2021"\n',
  'nodes/src/lib.rs': GAME_NODES,
});
let result: { exitCode: number; ok: boolean; tests: TestOutcome[]; diagnostics: { code: string; class?: string }[] };

function failuresOf(file: string) {
  const [vm, native] = ['vm', 'native'].map(
    (backend) => result.tests.find((it) => it.file === file && it.backend === backend)!,
  );
  expect(native!.failures).toEqual(vm!.failures);
  expect([vm!.ok, native!.ok]).toEqual(new Array(2).fill(vm!.failures.length === 0));
  return vm!.failures;
}

beforeAll(async () => {
  for (const graph of [player, coin, holder, dice, wild, counter(1, 'old')])
    project.writeClass(graph.name, graph.save());
  for (const { graph, scenario } of [...WORLD_CASES, ...ENGINE_CASES]) {
    project.writeClass(graph.name, graph.save());
    project.write(scenarioFile(graph.name), { spawn: { it: graph.name }, dt: 0.25, ...scenario });
  }
  // Enough classes for the crate to be split into shards.
  for (let n = 0; n < 16; n++) project.writeClass(`Extra${n}`, draw('Extra', (g) => g.node('begin_play')).save());
  project.writeClass(
    'Broken',
    draw('Broken', (g) => g.node('begin_play').next(g.custom('no_such_node', { inputs: { exec: 'exec' } }))).save(),
  );
  const holders = (...steps: object[]) => ({ spawn: { it: 'Holder', other: 'Holder' }, steps });
  const misbehave = (how: string, ...steps: object[]) =>
    JSON.stringify({
      spawn: { it: 'Wild' },
      steps: [{ frames: 1 }, { call: 'go', on: 'it', fields: { how } }, ...steps],
    });
  const manual = readFileSync(new URL('../../docs/guide/testing.md', import.meta.url), 'utf8');
  const scenarios = {
    manual: /```json\n(.*?)```/s.exec(manual)![1]!,
    values: holders({ set: VALUES }, { frames: 1 }, { end: true }, { expect: VALUES }),
    wrong: JSON.stringify(
      holders(
        { frames: 1 },
        { call: 'store', on: 'it', fields: { value: { int: '9007199254740993' } } },
        { expect: { 'it.int': { int: '9007199254740992' }, 'it.friend': 'other', 'it.float': 0 } },
        { printed: ['7'] },
        { errors: 1 },
      ),
    ),
    unaccounted: { spawn: { it: 'Faulty' }, steps: [{ frames: 1 }, { call: 'go', on: 'it' }] },
    panics: misbehave('panic', { errors: ['Wild, node wild'] }, { printed: ['about to panic'] }),
    exits: misbehave('exit', { frames: 1 }),
    early: holders({ call: 'store', on: 'it' }),
    broken: { spawn: { it: 'Broken' }, steps: [] },
  };
  for (const [name, scenario] of Object.entries(scenarios)) project.write(scenarioFile(name), scenario);
  if (hasShared) for (const folder of SHARED_FOLDERS) copyShared(folder, project.path(`assets/blueprints/${folder}`));
  result = await project.json(['test', '--backend', 'both']);
});

describe('on both back ends', () => {
  it.each([...WORLD_CASES, ...ENGINE_CASES])('$title', ({ graph }) =>
    expect(failuresOf(scenarioFile(graph.name))).toEqual([]),
  );

  it("the manual's example passes", () => expect(failuresOf(scenarioFile('manual'))).toEqual([]));

  it('values of every type are written and read back', () => expect(failuresOf(scenarioFile('values'))).toEqual([]));

  it('each wrong assertion is a failure with its step and both values', () => {
    expect(failuresOf(scenarioFile('wrong'))).toEqual([
      'Step 3 (line 1): expected `it.int` to be {"int":"9007199254740992"}, but it is {"int":"9007199254740993"}',
      'Step 3 (line 1): expected `it.friend` to be "other", but it is null',
      'Step 4 (line 1): expected printed line 1 to be "7", but it is "9007199254740993"',
      'Step 5 (line 1): expected 1 run-time error, but got 0',
    ]);
  });

  it('a run-time error that no step accounts for is a failure', () => {
    expect(failuresOf(scenarioFile('unaccounted'))).toEqual([
      expect.stringContaining('Faulty, node check (instance it'),
    ]);
  });

  it("a panic in a game's node is a run-time error", () => expect(failuresOf(scenarioFile('panics'))).toEqual([]));

  it('a runner that dies fails its own scenario alone', () => {
    expect(failuresOf(scenarioFile('exits'))).toEqual(['Step 2 (line 1): The runner exited with status 3.']);
  });

  it('a call on an instance that has not started is a failure', () => {
    expect(failuresOf(scenarioFile('early'))).toEqual([expect.stringContaining('`it` has not started')]);
  });

  it('a class with errors fails the run and its own scenario', () => {
    expect(failuresOf(scenarioFile('broken'))).toEqual([expect.stringContaining('`Broken` has errors')]);
    expect(result).toMatchObject({ exitCode: 1, ok: false });
    expect(result.diagnostics.map(({ code }) => code)).toContain('E0404');
  });

  it.skipIf(!hasShared)("the engine's sample classes pass their scenarios", () => {
    const files = SHARED_FOLDERS.flatMap((folder) => listShared(folder, '.test.json'));
    expect(files.length).toBeGreaterThan(30);
    expect(files.flatMap((file) => failuresOf(`assets/blueprints/${file}`).map((it) => `${file}: ${it}`))).toEqual([]);
  });
});

describe('once the project has no errors', () => {
  beforeAll(() => {
    project.remove('assets/blueprints/Broken.class');
  });

  it('`run` gives the same output for a seed on either back end, and keeps control codes off the terminal', async () => {
    const run = (backend: string, seed: string) => project.run(['run', 'Dice', '--backend', backend, '--seed', seed]);
    const [vm, native, other] = [await run('vm', '1'), await run('native', '1'), await run('vm', '2')];
    expect(vm).toMatchObject({ exitCode: 0, stdout: expect.stringMatching(/^-?\d+\n\[WARN\] \\u\{1b\}\[2Jhello$/) });
    expect(native.stdout).toBe(vm.stdout);
    expect(other.stdout).not.toBe(vm.stdout);
  });

  it('native code is compiled only for the shards of the classes that can run', async () => {
    const manifest = '.pulsar-cache/runner/native/Cargo.toml';
    project.remove(manifest);
    const { ok } = await project.json(['test', scenarioFile('Parent'), '--backend', 'native']);
    expect(ok).toBe(true);
    expect(project.read(manifest).match(/shards\/\d+/g)).toHaveLength(2);
  });

  it('`run` reports variables and run-time errors as JSON', async () => {
    expect(await project.json(['run', 'Runaway', 'Looper', 'Looper', '--frames', '2'])).toMatchObject({
      exitCode: 1,
      frames: 2,
      variables: { Runaway: { passes: 10_000_000, ticks: 2 }, Looper: { n: 3 }, Looper_2: { n: 3 } },
      errors: [{ class: 'Runaway', node: 'loop', instance: 'Runaway', frame: 1 }],
    });
  });

  it.each([
    [['run', 'Dise'], 'Did you mean `Dice`?'],
    [['run', '--frames', '-1'], '`--frames` must be'],
    [['test', 'assets/blueprints/valeus.test.json'], 'Did you mean `assets/blueprints/values.test.json`?'],
  ])('%j is wrong usage', async (args, message) => {
    expect(await project.run(args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  });

  it('`test` keeps the shape of its JSON when it cannot start', async () => {
    expect(await project.json(['test', 'nowhere'])).toMatchObject({
      exitCode: 2,
      ok: false,
      tests: [],
      diagnostics: [],
    });
  });

  it('a scenario that takes too long is stopped, and the next one runs', async () => {
    project.write(scenarioFile('endless'), { spawn: { it: 'Runaway' }, budget: 2 ** 52, steps: [{ frames: 1 }] });
    const { tests } = await project.json(['test', scenarioFile('endless'), scenarioFile('values'), '--timeout', '3']);
    project.remove(scenarioFile('endless'));
    expect(tests).toMatchObject([{ failures: [expect.stringContaining('stopped after 3 seconds')] }, { ok: true }]);
  });

  it('a failed scenario says how to open its trace', async () => {
    const { stdout } = await project.run(['test', scenarioFile('wrong'), '--trace']);
    expect(stdout).toContain('pulsar graph --trace .pulsar-cache/traces/assets/blueprints/wrong.vm.trace.json');
  });

  it("a build lists the bytecode that it wrote, after the four bytes that a game's loader skips", async () => {
    await project.run(['build']);
    project.writeClass('Extra0', draw('Extra', (g) => g.node('main')).save());
    await project.run(['build']);
    const listed = readFileSync(project.path('.pulsar-cache/built')).subarray(4).toString();
    expect(listed).toBe('assets/blueprints/Extra0.class/events/.build/bytecode.json');
  });

  it('the VM is not compiled again after a class is added or edited', async () => {
    const added = draw('Added', (g) => g.node('begin_play').next(print(g, 'new'), g.host('native::ui::show', {})));
    project.writeClass('Added', added.save());
    const { stdout, stderr } = await project.run(['run', 'Added', '--format', 'json']);
    const { printed, errors } = JSON.parse(stdout);
    expect(stderr).not.toContain('Compiling');
    project.remove('assets/blueprints/Added.class');
    expect(printed).toEqual(['new']);
    expect(errors).toMatchObject([{ message: expect.stringContaining('`native::ui::show` has no stub') }]);
  });

  it('a test goes on with the code that it built, while another command builds other code', async () => {
    const saying = (word: string) => draw('Speaker', (g) => g.node('begin_play').next(print(g, word))).save();
    project.writeClass('Speaker', saying('first'));
    // The endless scenarios hold up the last one until the second command is done.
    const endless = { spawn: { it: 'Runaway' }, budget: 2 ** 52, steps: [{ frames: 1 }] };
    for (let n = 0; n < availableParallelism(); n++) project.write(`slow/${n}.test.json`, endless);
    project.write('slow/last.test.json', { spawn: { it: 'Speaker' }, steps: [{ frames: 1 }, { printed: ['first'] }] });
    const testing = project.json(['test', ...project.list('slow/*'), '--timeout', '3']);
    const hasCopied = () => globSync('.pulsar-cache/running/*/0.json', { cwd: project.root }).length > 0;
    await expect.poll(hasCopied, { timeout: 60_000 }).toBe(true);
    project.writeClass('Speaker', saying('second'));
    expect((await project.json(['run', 'Speaker'])).printed).toEqual(['second']);
    expect((await testing).tests.at(-1)).toMatchObject({ file: 'slow/last.test.json', failures: [] });
  });

  it('`run --watch` swaps code in, keeps variables and a pending delay, and survives a broken save', async () => {
    const game = project.start(['run', 'Counter', '--watch']);
    const lines: string[] = [];
    const next = async (word: string) => {
      do lines.push(await game.nextLine());
      while (!lines.at(-1)!.startsWith(word));
      return Number(lines.at(-1)!.split(' ')[1]);
    };
    try {
      const before = await next('old');
      project.writeClass('Counter', counter(1e6, 'new').save());
      const after = await next('new');
      expect(after % 1e6).toBeGreaterThanOrEqual(before);
      project.writeClass('Counter', '{ "main_graph": ');
      for (let line = 0; line < 20; line++) await next('new');
      project.writeClass('Counter', counter(1, 'mended').save());
      expect(await next('mended')).toBeGreaterThan(after);
      expect(lines.filter((line) => line === 'begin')).toHaveLength(1);
    } finally {
      expect((await game.stop()).exitCode).toBe(130);
    }
  });

  it("an edit to a game's node reaches the VM", async () => {
    project.write('nodes/src/lib.rs', GAME_NODES.replace('about to', 'going to'));
    const { tests } = await project.json(['test', scenarioFile('panics')]);
    expect(tests).toMatchObject([{ failures: [expect.stringContaining('but it is "going to panic"')] }]);
  });

  it('`run --watch` starts again on a new runner when a node changes', async () => {
    project.writeClass('Noisy', draw('Noisy', (g) => g.node('begin_play').next(misbehaving(g, 'talk'))).save());
    const game = project.start(['run', 'Noisy', '--watch']);
    try {
      expect(await game.nextLine()).toBe('going to talk');
      project.write('nodes/src/lib.rs', GAME_NODES);
      expect(await game.nextLine()).toBe('about to talk');
    } finally {
      await game.stop();
    }
  });

  it('a trace ends before a growing text can fill the disk', async () => {
    await project.run(['run', 'Doubler', '--frames', '27', '--trace']);
    const trace = project.read('.pulsar-cache/traces/run.vm.trace.json');
    expect([JSON.parse(trace).truncated, trace.length < 110e6]).toEqual([true, true]);
  });

  it('traces are the same from both back ends, and hold pins, variables and errors', async () => {
    // These run into the world's limits, which takes minutes when every node is recorded.
    const played = result.tests.filter(({ file }) => !/\/(Doubler|Echo|Rabbit|Runaway)\./.test(file));
    const files = new Set(played.map(({ file }) => file));
    const { tests } = await project.json(['test', ...files, '--backend', 'both', '--trace']);
    const traces = (tests as TestOutcome[]).filter(({ trace }) => trace);
    expect(traces.length).toBeGreaterThan((WORLD_CASES.length - 4) * 2);
    for (const { file, backend, trace } of traces) {
      if (backend === 'vm') expect(project.read(trace!.replace('.vm.', '.native.')), file).toBe(project.read(trace!));
    }
    expect(tests.map(({ ok }: TestOutcome) => ok)).toEqual(played.map(({ ok }) => ok));

    const trace: Trace = JSON.parse(project.read('.pulsar-cache/traces/assets/blueprints/Faulty.vm.trace.json'));
    const node = trace.nodes.findIndex(({ node }) => node === 'check');
    expect(trace.instances).toMatchObject([{ name: 'it', class: 'Faulty' }]);
    expect(trace.steps).toContainEqual({ kind: 'enter', frame: 1, instance: 0, node, values: { condition: false } });
    const outline = trace.steps.flatMap((step): unknown =>
      step.kind === 'variables'
        ? step.values.passes
        : step.kind === 'error'
          ? `error in ${trace.nodes[step.node!]!.node}`
          : [],
    );
    expect(outline).toEqual([0, 1, 'error in check', 2, 'error in check']);
  });
});
