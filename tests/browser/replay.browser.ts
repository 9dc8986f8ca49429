import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { classFile, TestProject } from '../support/project.ts';
import { counter, counterTrace } from '../view/samples.ts';
import { open, served, written } from './browser.ts';

/** Each tick it adds up through macros, takes one arm of a branch in the first frame and the other later, and divides. */
function worker(greeting = 'first') {
  const g = new GraphBuilder('Worker')
    .variable('ticks', 'i64', 0)
    .variable('sum', 'i64', 100)
    .variable('divisor', 'i64', 1)
    .variable('limit', 'i64', 777);
  const twice = g.macro('twice', { inputs: { x: 'i64' }, outputs: { y: 'i64' } });
  twice.exit.with({ y: twice.node('add', { a: twice.node('multiply', { a: twice.entry.out('x'), b: 2 }), b: 0 }) });
  const bump = g.macro('bump', { inputs: { exec: 'exec', by: 'i64' }, outputs: { done: 'exec', total: 'i64' } });
  bump.entry.next(
    bump.set('sum', bump.node('add', { a: bump.get('sum'), b: bump.entry.out('by') })),
    bump.node('log_info', { message: 'bumped' }),
    bump.exit,
  );
  bump.exit.with({ total: bump.get('sum') });

  const relay = g.macro('relay', { inputs: { exec: 'exec', x: 'i64' }, outputs: { done: 'exec', y: 'i64' } });
  relay.entry.next(relay.exit.with({ y: relay.node('add', { a: relay.entry.out('x'), b: 0 }) }));

  const loop = g.node('for_loop', { count: 3 }).named('loop');
  const bumped = g.call(bump, { by: g.call(twice, { x: loop.out('index') }).named('double') }).named('bump');
  loop.on('Body', bumped);
  const limit = g.get('limit');
  const isFirst = g.node('equals', { a: g.node('add', { a: g.get('ticks'), b: limit }), b: 778 });
  const branch = g.node('branch', { condition: isFirst }).named('branch');
  const text = (value: string) => g.node('make_literal_string', { value });
  branch.on('True', g.node('println', { message: text(greeting) }).named('early'));
  const count = g.set('ticks', g.node('add', { a: g.get('ticks'), b: 1 })).named('count');
  branch.on('False', g.node('print_number', { value: limit }).named('late'));
  const divide = g.node('divide', { a: bumped.out('total'), b: g.get('divisor') }).named('divide');
  g.node('on_tick').named('tick').next(count, loop);
  const relayed = g.call(relay, { x: divide }).named('relay');
  loop.on('completed', relayed, g.set('sum', relayed).named('store'), branch);
  loop.on(
    'completed',
    g.node('assert_true', { condition: g.node('not_equals', { a: g.get('divisor'), b: 0 }) }).named('check'),
  );
  return g;
}

const TRACES = '.pulsar-cache/traces/assets/blueprints';
const SCENARIOS = {
  Passing: {
    spawn: { ann: 'Worker', bob: 'Worker' },
    steps: [
      { frames: 1 },
      { set: { 'bob.sum': 500 } },
      { frames: 2 },
      { set: { 'bob.sum': 7 } },
      { expect: { 'bob.sum': 7 } },
    ],
  },
  Failing: { spawn: { ann: 'Worker' }, steps: [{ frames: 2 }, { expect: { 'ann.ticks': 5 } }, { frames: 1 }] },
  Crashing: { spawn: { ann: 'Worker' }, steps: [{ frames: 1 }, { set: { 'ann.divisor': 0 } }, { frames: 2 }] },
};

describe('a trace from the real runner', () => {
  let project: TestProject;
  const pages: Record<string, string> = {};
  beforeAll(async () => {
    project = new TestProject({ [classFile('Worker')]: worker().save() });
    for (const [name, scenario] of Object.entries(SCENARIOS))
      project.write(`assets/blueprints/${name}.test.json`, scenario);
    const { tests, diagnostics } = await project.json(['test', '--trace']);
    expect(
      tests.map(({ ok }: { ok: boolean }) => ok),
      JSON.stringify([tests, diagnostics]),
    ).toEqual([false, false, true]);
    for (const name of Object.keys(SCENARIOS))
      pages[name] = await written(project, ['graph', '--trace', `${TRACES}/${name}.vm.trace.json`], `${name}.html`);
  });

  test('shades what the scenarios missed, until the class is edited', async () => {
    expect((await project.run(['graph', '--coverage'])).stderr).toContain('Run `pulsar test --coverage` first');
    project.write('Short.test.json', { spawn: { ann: 'Worker' }, steps: [{ frames: 1 }] });
    expect(await project.json(['test', 'Short.test.json', '--coverage'])).toMatchObject({ ok: true });
    const { page, texts, rows, textOf } = await open(await served(project, '--coverage'));
    await expect
      .poll(async () => (await rows('dock')()).sort())
      .toEqual(['Worker › branchnever took False', 'Worker › latenever ran']);
    await page.getByText('never ran').click();
    await expect.poll(texts).toContain('never ran');
    onTestFinished(() => void project.write(classFile('Worker'), worker().save()));
    project.write(classFile('Worker'), worker('edited').save());
    await expect.poll(textOf('.banner.warning')).toContain('older than the graph of Worker');
    expect(await texts()).not.toContain('never ran');
  });

  test('names its scenario, and opens at the expectation that failed', async () => {
    const { textOf } = await open(pages.Failing!);
    await expect.poll(textOf('.identity')).toBe('set_ticks · count');
    expect(await textOf('.banners')()).toMatch(
      /Failing.test.json, which had 1 failure.*expected ann.ticks to be 5, but it is 2/,
    );
    expect(await textOf('.banner.warning')()).toBe('');
    expect(await textOf('.status')()).toContain('frame 2');
    expect(await textOf('.variables')()).toContain('ticks2');
  });

  test('marks a run-time error on its node, from when it happens', async () => {
    const { page, texts, textOf } = await open(pages.Crashing!);
    await expect.poll(textOf('.identity')).toBe('assert_true · check');
    expect(await textOf('.fault')()).toMatch(/^Run-time error.*ssert/);
    await expect.poll(texts).toContain('!');
    await page.keyboard.press('ArrowLeft');
    await expect.poll(texts).not.toContain('!');
  });

  test('shows values only on the wires of the arm that was taken this time', async () => {
    const { page, texts } = await open(`${pages.Passing}#instance=ann`);
    const valuesAt = async (line: string) => {
      await page.locator('.findings').focus();
      await page.keyboard.press('Home');
      const row = page.locator('.findings .cursor', { hasText: line });
      while ((await row.count()) === 0) await page.keyboard.press('ArrowDown');
      await page.keyboard.press('Enter');
      await page.keyboard.press('Escape');
      await page.keyboard.press('f');
      await expect.poll(texts).toEqual(expect.arrayContaining(['Println', 'Print Number']));
      const all = await texts();
      return (value: string) => all.filter((text) => text === value).length;
    };
    await page.setViewportSize({ width: 2600, height: 1200 });
    const first = await valuesAt('first');
    const second = await valuesAt('print[DEBUG] Number: 777');
    // The node that makes the text shows it once more, as a literal. The limit is wired to the condition and to one arm.
    expect([first('777'), second('777')]).toEqual([1, 2]);
    expect([first('"first"'), second('"first"')]).toEqual([2, 1]);
    expect([first('true'), second('true'), second('false')]).toEqual([1, 0, 1]);
    expect(await page.locator('.status').textContent()).toContain('frame 2');
  });

  test('shows at the last stop the values of that stop, and keeps the stop over a reload', async () => {
    const { page, textOf } = await open(pages.Passing!);
    await expect.poll(textOf('.status')).toMatch(/^Step 1 of/);
    await page.keyboard.press('End');
    await expect.poll(textOf('.variables')).toBe('Variables of bobticks3sum512divisor1limit777');
    await page.getByRole('button', { name: 'Go to where ticks last changed' }).click();
    await expect.poll(textOf('.identity')).toBe('set_ticks · count');
    await page.getByRole('button', { name: 'Go to where ticks last changed' }).click();
    await expect.poll(textOf('.status')).toContain('frame 2 · bob');
    const status = await textOf('.status')();
    await expect.poll(() => page.url()).toContain(`step=${/\d+/.exec(status)}`);
    await page.reload();
    await expect.poll(textOf('.status')).toBe(status);
    expect(await page.locator('.ruler .frame').allTextContents()).toEqual(['1', '2', '3']);
    await page.getByRole('spinbutton', { name: 'Frame' }).fill('3');
    await page.keyboard.press('Enter');
    await expect.poll(textOf('.status')).toContain('frame 3 · ann');
  });

  test("with one instance chosen, shows only that instance's stops, output and values", async () => {
    const { page, textOf, rows } = await open(pages.Passing!);
    const total = async () => Number(/of (\d+)/.exec(await textOf('.status')())?.[1]);
    await expect.poll(total).toBeGreaterThan(0);
    const all = await total();
    await page.getByRole('combobox').selectOption({ index: 2 });
    await expect.poll(total).toBe(all / 2);
    expect(await textOf('.status')()).toMatch(/^Step 1 of .* bob$/);
    expect(await textOf('.variables h2')()).toBe('Variables of bob');
    expect((await rows('findings')()).filter((row) => !row.includes('bob'))).toEqual([]);
  });

  test.each([
    [
      'bump',
      [
        [0, undefined],
        [2, undefined],
        [4, 106],
        [0, undefined],
      ],
    ],
    [
      'double',
      [
        [0, 0],
        [1, 2],
        [2, 4],
        [0, 0],
      ],
    ],
    [
      'relay',
      [
        [106, 106],
        [112, 112],
        [118, 118],
      ],
    ],
  ])("stops once for each call of the macro `%s`, with its pins' values", async (call, expected) => {
    const { page, textOf } = await open(`${pages.Passing}#instance=ann&file=${classFile('Worker')}&node=${call}`);
    await page.getByRole('button', { name: 'Set breakpoint' }).click();
    const seen = [];
    for (const _ of expected) {
      const before = await textOf('.status')();
      await page.keyboard.press('Shift+ArrowRight');
      await expect.poll(textOf('.status')).not.toBe(before);
      expect(await textOf('.identity')()).toMatch(new RegExp(`· ${call}$`));
      seen.push((await page.locator('.pin .value').allTextContents()).map((text) => (text ? Number(text) : undefined)));
    }
    expect(seen).toEqual(expected);
  });

  test('says when the graph has changed since, but not for a move, and loads the next recording', async () => {
    const trace = `${TRACES}/Passing.vm.trace.json`;
    const { page, textOf, locate } = await open(await served(project, '--trace', trace));
    await locate('On Tick');
    const commented = worker();
    commented.comment('Only a comment');
    project.writeClass('Worker', commented.save());
    await locate('Only a comment');
    expect(await textOf('.banner.warning')()).toBe('');
    project.writeClass('Worker', worker('edited').save());
    await expect.poll(textOf('.banner.warning')).toContain('older than the graph of Worker');
    await project.run(['test', 'assets/blueprints/Passing.test.json', '--trace']);
    await page.getByRole('button', { name: 'Load the new trace' }).click();
    await expect.poll(textOf('.findings')).toContain('edited');
    await expect.poll(textOf('.banner.warning')).toBe('');
    await page.locator('[type=file]').setInputFiles(project.path(`${TRACES}/Failing.vm.trace.json`));
    await expect.poll(textOf('.banners')).toMatch(/Failing.test.json.*older than the graph/);
  });
});

test('a trace of version 0.1 opens where that version wrote it, steps, and says if it is cut short or outdated', async () => {
  const trace = '.pulsar/traces/run.vm.trace.json';
  const project = new TestProject({ [classFile('Counter')]: counter().save() });
  project.write(trace, { ...counterTrace(), truncated: true });
  const { page, texts, textOf } = await open(await served(new TestProject(), '--trace', project.path(trace)));
  const status = textOf('.status');
  await expect.poll(status).toBe('Step 1 of 10 · frame 1 · first');
  expect(await textOf('.banner.warning')()).toMatch(/^This trace was cut short[^`]*recorded.$/);
  expect(await texts()).not.toContain('21');
  await page.keyboard.press('ArrowRight');
  await expect.poll(texts).toContain('21');
  await page.keyboard.press('ArrowRight');
  await expect.poll(textOf('.identity')).toBe('multiply · product');
  await page.keyboard.press('ArrowRight');
  await expect.poll(textOf('.variables .fresh')).toBe('count42');

  await page.keyboard.press('b');
  await page.getByRole('button', { name: 'Run to a breakpoint' }).click();
  await expect.poll(status).toBe('Step 9 of 10 · frame 2 · second');
  expect(await page.locator('.findings .row:not(.ahead)').count()).toBe(1);
  await page.keyboard.press('Shift+ArrowLeft');
  await expect.poll(status).toContain('Step 4 ');
  project.writeClass('Counter', counter('done').save());
  await expect.poll(textOf('.banners')).toContain('older than the graph of Counter');
});
