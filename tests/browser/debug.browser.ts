import { execa } from 'execa';
import { beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { NOTHING_SEEN } from '../../src/run/debug/protocol.ts';
import { classFile, PULSAR_BIN, TestProject } from '../support/project.ts';
import { open } from './browser.ts';

/** The first run of each back end builds its runner. */
const BUILD = { timeout: 900_000 };

/** It dispatches `brew`, which stirs in a macro, and then waits while its ticks go on counting. */
function cook({ call = 'served', passes = 0 } = {}) {
  const g = new GraphBuilder('Cook')
    .variable('ticks', 'i64', 0)
    .variable('pots', 'i64', 0)
    .variable('guests', 'i64', 1)
    .declareEvent('ready');
  const stir = g.macro('stir', { inputs: { exec: 'exec' }, outputs: { done: 'exec' } });
  stir.entry.next(
    stir.node('log_info', { message: 'left' }).named('left'),
    stir.node('log_info', { message: 'right' }).named('right'),
    stir.exit,
  );
  g.event('brew')
    .named('brew')
    .next(g.call(stir).named('mix'), g.node('log_info', { message: 'brewed' }).named('brewed'));
  const wait = g.node('delay', { milliseconds: 100 }).named('wait');
  g.node('begin_play')
    .named('begin')
    .next(
      g.node('native::schedule::repeat', { function: 'taste', interval: 1 }).named('timer'),
      g.dispatch('brew').named('order'),
      wait,
    );
  wait.on('Completed', g.set('pots', 1).named('fill'), g.node('println', { message: call }).named('serve'));
  g.node('on_tick')
    .named('tick')
    .next(
      g.set('ticks', g.node('add', { a: g.get('ticks'), b: 1 })).named('count'),
      g.node('assert_true', { condition: g.node('not_equals', { a: g.get('guests'), b: 0 }) }).named('check'),
      g.node('for_loop', { count: passes }).on('Body', g.set('pots', 7)),
    );
  g.event('taste');
  g.listen('Cook.ready', {}, 'global').next(g.node('log_info', { message: 'heard' }));
  return g;
}

const SCENARIO = 'assets/blueprints/Cook.test.json';
let project: TestProject;

beforeAll(() => {
  project = new TestProject({
    [SCENARIO]: {
      spawn: { ann: 'Cook', bob: 'Cook' },
      steps: [{ frames: 1 }, { publish: 'Cook.ready' }, { frames: 11 }, { expect: { 'ann.pots': 2 } }],
    },
  });
});
beforeEach(() => void project.write(classFile('Cook'), cook().save()));

/** Starts a command with `--debug`, until the test ends. */
async function start(...args: string[]) {
  const child = execa(process.execPath, [PULSAR_BIN, ...args, '--debug'], {
    cwd: project.root,
    reject: false,
    env: { NO_COLOR: '1' },
  });
  onTestFinished(async () => {
    child.kill('SIGINT');
    await child;
  });
  let said = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (said += text));
  await expect.poll(() => said).toContain('token=');
  return { url: /http:\S+/.exec(said)![0], said: () => said, exit: async () => (await child).exitCode };
}

async function debug(...args: string[]) {
  const command = await start(...args);
  const view = await open(command.url);
  const { page, textOf } = view;
  await expect.poll(textOf('.banners'), BUILD).toContain('Paused before the first frame');
  const show = async (node: string) => {
    await page.evaluate(
      (hash) => {
        const fields = new URLSearchParams(location.hash.slice(1));
        for (const [name, value] of Object.entries(hash)) fields.set(name, value);
        location.hash = `${fields}`;
      },
      { file: classFile('Cook'), graph: 'main', node },
    );
    await expect.poll(textOf('.identity')).toMatch(new RegExp(`· ${node}$`));
  };
  return {
    ...command,
    ...view,
    tab: (name: string) =>
      page
        .getByRole('button', { name: new RegExp(`^${name}`) })
        .and(page.locator('.tab'))
        .click(),
    async breakAt(node: string) {
      await show(node);
      await page.getByRole('button', { name: 'Set breakpoint' }).click();
    },
    /** Presses a button of the bar, and waits until the page has stopped at a node. */
    async press(button: string, node: string, status = /./) {
      await page.locator('.debugger').getByRole('button', { name: button }).click();
      const where = async () => `${await textOf('.status[aria-busy=false]')()} | ${await textOf('.identity')()}`;
      await expect.poll(where, { timeout: 90_000 }).toMatch(new RegExp(`${status.source}.* \\| .*· ${node}$`));
    },
  };
}

test.each(['vm', 'native'])('steps into, out of and over macros, dispatches and waits: %s', BUILD, async (backend) => {
  const { press, tab, textOf, said, exit, page, violations } = await debug('test', SCENARIO, '--backend', backend);
  await press('Step forward', 'begin', /frame 1 · ann/);
  await press('Step over', 'timer');
  await press('Step over', 'order');
  await press('Step into', 'brew');
  await press('Step over', 'mix');
  await press('Step into', 'left');
  expect(await page.locator('.stack code').allTextContents()).toEqual(['left', 'mix', 'order']);
  await press('Step out', 'brewed');
  await press('Step out', 'wait');

  await tab('World');
  await expect
    .poll(textOf('.pending'))
    .toMatch(
      /waitann at wait, for 0\.\d+ s more.*waitbob.*timer\S+ of ann, in 0\.9\d+ s, then every 1 s.*eventCook.ready\(\) to everyone/,
    );
  expect(await violations()).toEqual([]);
  // Ticks, and the other instance, run in between.
  await press('Step over', 'fill', /frame [78] · ann/);
  await press('Back a frame', '\\w+', /frame [67]/);

  await page.keyboard.press('Shift+ArrowRight');
  await expect
    .poll(textOf('.banners'))
    .toMatch(/The world has ended, after frame 12.*expected ann.pots to be 2, but it is 1/);
  await expect.poll(said).toContain('0 passed, 1 failed');
  await page.close();
  expect(await exit()).toBe(1);
});

test(
  'stops for one instance when a condition holds, keeps that over a reload, and stops when a variable changes',
  BUILD,
  async () => {
    const { page, press, breakAt, tab, textOf, violations } = await debug('run', 'Cook', 'Cook');
    await breakAt('check');
    await press('Run to a breakpoint', 'check', /frame 1 · Cook/);
    await tab('Breakpoints');
    await page.getByLabel('Condition for').fill('ticks >= 3');
    await page.getByLabel('Instance for').selectOption('Cook_2');
    await page.getByLabel('Condition for').blur();
    expect(await violations()).toEqual([]);
    await expect.poll(() => page.url()).toMatch(/ticks.*Cook_2|Cook_2.*ticks/);
    await page.reload();
    await expect.poll(textOf('.banners')).toContain('Paused after frame 1');
    await press('Run to a breakpoint', 'check', /frame 3 · Cook_2/);
    expect(await textOf('.variables')()).toContain('ticks3');

    await tab('Breakpoints');
    await page.getByRole('button', { name: 'Remove the breakpoint' }).click();
    await page.getByRole('button', { name: 'Stop when pots changes' }).click();
    await press('Run to a breakpoint', 'fill', /frame [78] · Cook/);
  },
);

test('sets a variable, refuses a value of another type, and stops at the error that follows', BUILD, async () => {
  const { page, press, tab, textOf } = await debug('run', 'Cook');
  await press('On a frame', 'begin');
  await tab('World');
  const guests = page.locator('.world').getByLabel('guests');
  await guests.fill('"many"');
  await guests.press('Enter');
  await expect.poll(textOf('.refusal')).toContain('whole number');
  await guests.fill('0');
  await guests.press('Enter');
  await expect.poll(textOf('.refusal')).toBe('');
  await press('Run to a breakpoint', 'check', /frame 2/);
  expect(await textOf('.fault')()).toContain('Run-time error');
});

test('takes a save while paused, keeps its breakpoints, and runs on when the page goes', BUILD, async () => {
  const { page, press, breakAt, said, textOf, exit } = await debug('run', 'Cook', '--frames', '400');
  await breakAt('serve');
  await press('On a frame', 'begin');
  project.write(classFile('Cook'), cook({ call: 'dinner' }).save());
  await expect.poll(said).toContain('Reloaded Cook');
  expect(await textOf('.banners')()).toContain('Paused after frame 1');
  await press('Run to a breakpoint', 'serve');
  expect(said()).toContain('dinner');

  await page.keyboard.press('Shift+ArrowRight');
  await expect.poll(textOf('.banners')).toContain('Running.');
  await press('Pause', '\\S+');
  await page.close();
  expect(await exit()).toBe(0);
});

test(
  'refuses a request without the token, from another origin, or that makes no sense, and goes on',
  BUILD,
  async () => {
    const { origin, search } = new URL((await start('run', 'Cook')).url);
    const post = (body: unknown, query = search, headers = {}) =>
      fetch(`${origin}/debug/request${query}`, { method: 'POST', body: JSON.stringify(body), headers });
    const news = async (action: string) => (await post({ do: action, seen: NOTHING_SEEN })).json();
    const advance = { do: 'advance', seen: NOTHING_SEEN };
    await expect.poll(() => news('look'), BUILD).toMatchObject({ state: 'paused', frame: 0 });
    const refused = [
      await post(advance, ''),
      await post(advance, '?token=wrong'),
      await post(advance, search, { origin: 'http://localhost:1' }),
      await fetch(`${origin}/debug/events`),
      await post({ do: 'advance', seen: { steps: -1 } }),
      await post({ do: 'set', seen: NOTHING_SEEN, instance: 'nobody', variable: 'ticks', value: '1' }),
    ];
    expect(refused.map(({ status }) => status)).toEqual([403, 403, 403, 403, 400, 422]);
    expect(await news('advance')).toMatchObject({ state: 'paused', frame: 1 });
  },
);

test('drops the oldest steps of a long run, and keeps the variables that they set', BUILD, async () => {
  project.write(classFile('Cook'), cook({ passes: 12_000 }).save());
  const { page, press, breakAt, tab, textOf } = await debug('run', 'Cook');
  await breakAt('check');
  await tab('Breakpoints');
  await page.getByLabel('Condition for').fill('ticks == 4');
  await page.getByLabel('Condition for').blur();
  await press('Run to a breakpoint', 'check', /frame 4/);
  expect(await textOf('.variables')()).toContain('ticks4pots7guests1');
  await page.keyboard.press('Home');
  await expect.poll(textOf('.status')).toMatch(/^Step 1 of .*frame [23]/);
});
