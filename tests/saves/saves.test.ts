import { cpSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { compileSource } from '../../src/index.ts';
import { TestProject } from '../support/project.ts';
import { guard, type Patch } from './guard.ts';

/* Saves as a game makes them, across back ends, patches and releases. Scenarios cover the rest of the world's state. */

interface Answer {
  lines: string[];
  save: string;
  losses: string[];
  refused?: string;
}

const project = new TestProject();
const BUILDS = ['native', 'native-plain', 'vm', 'vm-plain'];
const bytecodes = new Map<string, string>();
const START = [{ spawn: 'Guard' }, { frames: 1 }];
const SAVE = {};

beforeAll(async () => {
  cpSync(new URL('game', import.meta.url), project.root, { recursive: true });
  project.writeClass('Guard', guard());
  const compile = async (name: string, ...features: string[]) => {
    const { stderr } = await execa('cargo', ['build', '--target-dir', 'target', ...features], { cwd: project.root });
    expect(stderr).not.toContain('warning');
    cpSync(project.path('target/debug/game'), project.path(name));
  };
  for (const suffix of ['-plain', '']) {
    const flags = ['--target', 'bytecode', '--target', 'rust', ...(suffix ? ['--no-optimize'] : [])];
    expect((await project.json(['build', ...flags])).ok).toBe(true);
    bytecodes.set(`vm${suffix}`, project.read('assets/blueprints/Guard.class/events/.build/bytecode.json'));
    await compile(`native${suffix}`);
  }
  await compile('vm', '--features', 'vm');
  project.remove('assets');
});

/** The VM starts with the class of its build, unless the commands load one themselves. */
async function play(build: string, commands: object[]): Promise<Answer[]> {
  const loading = bytecodes.has(build) && !('load' in commands[0]!) ? [{ load: bytecodes.get(build) }] : [];
  const input = [...loading, ...commands].map((command) => `${JSON.stringify(command)}\n`).join('');
  const { stdout } = await execa(project.path(build.startsWith('vm') ? 'vm' : build), { input });
  return stdout
    .split('\n')
    .slice(loading.length)
    .map((line) => JSON.parse(line));
}

function load(patch: Patch) {
  const { files } = compileSource(guard(patch), { name: patch.name ?? 'Guard', target: 'bytecode' });
  return { load: Object.values(files)[0] };
}

const savedAtFirstPost = async (build = 'native') => (await play(build, [...START, SAVE]))[2]!.save;

test.each(BUILDS)('a save that %s made at any frame goes on the same in every build', async (from) => {
  const whole = await play(from, [
    { spawn: 'Guard' },
    ...Array(4)
      .fill([SAVE, { frames: 1 }])
      .flat(),
  ]);
  const printedFrom = (at: number) => whole.slice(at).flatMap(({ lines }) => lines);
  expect(printedFrom(0).join()).toMatch(/^at 0\.0 3 -?\d+ Entity\(1\),at 0\.1 .*,lap,at 1\.0 .*,at 1\.1 .*,lap$/);
  const saves = [1, 3, 5, 7];
  for (const to of BUILDS) {
    const answers = await play(
      to,
      saves.flatMap((at) => [{ restore: whole[at]!.save }, { frames: 5 }]),
    );
    expect(answers).toEqual(saves.flatMap((at) => [{ losses: [], lines: [] }, { lines: printedFrom(at) }]));
  }
});

test('a save of the first format still loads', async () => {
  const restore = readFileSync(new URL('format-1.json', import.meta.url), 'utf8');
  const [, , expected] = await play('native', [...START, { frames: 5 }]);
  for (const build of ['native', 'vm']) {
    expect(await play(build, [{ restore: `\ufeff${restore}` }, { frames: 5 }])).toEqual([
      { losses: [], lines: [] },
      expected,
    ]);
  }
});

test('entities are mapped wherever they are mentioned', async () => {
  const [, { lines }, { save }] = await play('vm', [
    { restore: await savedAtFirstPost(), shift: 40 },
    { frames: 1 },
    SAVE,
  ]);
  expect(lines[0]).toContain('Entity(41)');
  expect(JSON.parse(save).classes[0].entities).toEqual([41]);
});

const PATCHES: Record<string, [Patch, losses: RegExp[], lines: RegExp]> = {
  'edits a text and adds a variable': [{ word: 'by', addsVariable: true }, [], /^by 0\.1 3 .*calm,lap,by 1\.0/],
  "changes a variable's type": [
    { lapsType: 'f64' },
    [/`laps` was dropped.*from i64 to f64/],
    /^at 0\.1 .*,lap,at 1\.0/,
  ],
  'replaces the delay': [{ delayId: 'pause' }, [/wait at node rest was cancelled.*is gone/], /^$/],
  'reads a value that the wait does not hold': [{ readsSpeed: true }, [/node rest was cancelled.*`walk\.speed`/], /^$/],
  'replaces the dispatch': [
    { dispatchId: 'march' },
    [/follows the dispatch at node go was cancelled/],
    /^at 0\.1 [^,]*$/,
  ],
};

describe.each(Object.entries(PATCHES))('after a patch that %s', (_, [patch, losses, lines]) => {
  test('an older save loads, and reports what it lost', async () => {
    const [, restored, played] = await play('vm', [load(patch), { restore: await savedAtFirstPost() }, { frames: 5 }]);
    expect(restored.losses).toEqual(losses.map((loss) => expect.stringMatching(loss)));
    expect(played.lines.join()).toMatch(lines);
  });

  test('a hot reload does the same, and logs the waits that it cancelled', async () => {
    const [, , reloaded, played] = await play('vm', [...START, load(patch), { frames: 5 }]);
    const cancelled = losses.filter(({ source }) => source.includes('cancelled'));
    expect(reloaded.lines).toEqual(cancelled.map((loss) => expect.stringMatching(loss)));
    expect(played.lines.join()).toMatch(lines);
  });
});

test('a renamed class is lost, unless the game gives its old name', async () => {
  const restore = { restore: await savedAtFirstPost() };
  const answers = await play('vm', [
    load({ name: 'Sentry' }),
    restore,
    { alias: 'Guard', of: 'Sentry' },
    restore,
    { frames: 1 },
  ]);
  expect(answers[1].losses).toEqual([expect.stringContaining('the class is gone')]);
  expect([answers[3].losses, answers[4].lines[1]]).toEqual([[], 'lap']);
});

test('a newer or damaged save is refused, and the world stays as it was', async () => {
  const save = await savedAtFirstPost();
  const broken = {
    'it is in format 2': save.replace('"format":1', '"format":2,"future":true'),
    'cannot read the save': save.slice(0, -40),
    'a value of `rank` is not of type i64': save.replace('"values":[3]', '"values":["3"]'),
    'the order of instances': save.replace('"order":[0]', '"order":[0,1]'),
  };
  const restores = Object.values(broken).map((restore) => ({ restore }));
  const answers = await play('native', [...START, ...restores, SAVE]);
  expect(answers.slice(2, -1).map(({ refused }) => refused)).toEqual(
    Object.keys(broken).map((text) => expect.stringContaining(text)),
  );
  expect(answers.at(-1)?.save).toBe(save);
});

test.each(['native', 'vm'])('no damage to a save makes %s panic', async (build) => {
  const save = await savedAtFirstPost();
  const tokens = [...save.matchAll(/"[^"]*"(?!:)|-?[\d.]+|\[\]/g)];
  const others = ['0', '-1', '9223372036854775807', '1e308', 'null', '[]', '""', '"rest"', '"go"', '"task"', '[[]]'];
  const commands = tokens.flatMap(({ index, 0: token }) =>
    others.flatMap((other) => [
      { restore: save.slice(0, index) + other + save.slice(index + token.length) },
      { frames: 2 },
    ]),
  );
  const answers = await play(build, commands);
  expect(answers).toHaveLength(commands.length);
  expect(answers.filter(({ refused }) => refused).length).toBeGreaterThan(100);
  expect(answers.filter(({ losses }) => losses).length).toBeGreaterThan(20);
});
