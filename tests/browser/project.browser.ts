import { execaSync } from 'execa';
import { describe, expect, test } from 'vitest';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { classFile, TestProject } from '../support/project.ts';
import { counter, mistyped, village } from '../view/samples.ts';
import { open, served, written } from './browser.ts';

describe.each(['served', 'exported'])('questions about a project that is %s', (how) => {
  const address = (project: TestProject) => (how === 'served' ? served(project) : written(project, ['graph']));

  test('search covers every class, and its last result can be reached', async () => {
    const { page, textOf } = await open(await address(village(30)));
    await page.getByRole('searchbox').fill('println heard');
    await expect.poll(textOf('.results p')).toBe('30 results');
    for (let press = 0; press < 3; press++) await page.keyboard.press('PageDown');
    await page.keyboard.press('Enter');
    await expect.poll(textOf('.crumb:last-child')).toBe('House9');
    expect(await textOf('.identity')()).toBe('println · say');
  });

  test('a variable, an event, a macro and a node type list their uses, and each leads to its node', async () => {
    const { page, rows, search, textOf } = await open(`${await address(village(3))}#file=${classFile('House1')}`);
    await page.locator('.declarations').getByRole('button', { name: 'visits' }).click();
    await expect.poll(rows('findings')).toEqual(['readsHouse1 › read', 'writesHouse1 › count']);
    await page.locator('.declarations').getByRole('button', { name: 'rang' }).click();
    await expect.poll(rows('findings')).toEqual(['hearsHouse0 › hear', 'publishesHouse1 › ring']);
    await page.locator('.findings .row').first().click();
    await expect.poll(textOf('.identity')).toBe('event::on::House1.rang · hear');
    await search('call');
    await page.getByRole('button', { name: 'Uses of noop' }).click();
    await expect.poll(rows('findings')).toEqual([0, 1, 2].map((at) => `callsHouse${at} › call`));
    await search('say');
    await page.getByRole('button', { name: 'Uses of println' }).click();
    await page.reload();
    await expect.poll(async () => (await rows('findings')()).length).toBe(3);
  });

  test("a fault in a library's macro shows in the library's own view", async () => {
    const { page, texts, textOf, clickNode, rows } = await open(await address(village(2, { count: 'many' })));
    await expect.poll(rows('documents')).toContain('Shared1');
    await page.locator('.documents .row', { hasText: 'Shared' }).click();
    await expect.poll(texts).toContain('!');
    await clickNode('For Loop');
    await expect.poll(textOf('.fault')).toContain('libraries/Shared.json');
  });
});

test('the map of a large project shows one neighbourhood, and leads from there to any other', async () => {
  const { page, texts, textOf, clickNode } = await open(await served(village(1000), 'House500'));
  await page.getByRole('button', { name: 'Show on the map' }).click();
  await expect.poll(textOf('.banner'), { timeout: 120_000 }).toContain('neighbourhood of House500');
  await page.keyboard.press('Escape');
  await page.keyboard.press('f');
  await expect
    .poll(async () => (await texts()).sort())
    .toEqual(['House499', 'House500', 'House500.rang', 'House501', 'House501.rang', 'Shared']);
  await clickNode('House501.rang');
  await page.locator('.links .row', { hasText: 'is published by' }).click();
  await page.getByRole('button', { name: 'Show its neighbourhood' }).click();
  await expect.poll(texts).toContain('House502.rang');
});

test('the page follows a class that is renamed, and leads on from one that is deleted', async () => {
  const project = new TestProject({
    [classFile('Counter')]: counter().save(),
    [classFile('Mistyped')]: mistyped().save(),
  });
  const { page, search, textOf } = await open(await served(project, 'Counter'));
  await search('say');
  await expect.poll(textOf('.identity')).toBe('println · say');
  project.rename('assets/blueprints/Counter.class', 'assets/blueprints/Tally.class');
  await expect.poll(textOf('.banner')).toBe('Counter was renamed to Tally.');
  await expect.poll(textOf('.identity')).toBe('println · say');
  project.remove('assets/blueprints/Tally.class');
  await expect.poll(textOf('.notice')).toContain('Tally is not in the project');
  await page.getByRole('button', { name: 'Go to the project map' }).click();
  await expect.poll(textOf('.legend')).toContain('event');
});

test("a plugin's long code does not print over its message", async () => {
  const plugin = `export default { name: 'rules', checkGraph: ({ report }) => report({ rule: 'a-rule-with-a-long-name', message: 'No.' }) };`;
  const project = new TestProject({
    [classFile('Counter')]: counter().save(),
    'pulsar.config.ts': `export default { plugins: ['./rules.js'] };`,
    'rules.js': plugin,
  });
  const { page, rows } = await open(await written(project, ['graph']));
  await expect.poll(async () => (await rows('findings')()).join()).toContain('a-rule-with-a-long-name');
  expect(await page.locator('.tag').evaluate((tag) => tag.scrollWidth - tag.clientWidth)).toBe(0);
});

describe('a diff', () => {
  test('lists its changes, and each jumps to its marked node', async () => {
    const project = new TestProject({ 'a.json': counter().save(), 'b.json': counter('done').save() });
    const { page, texts, textOf } = await open(await written(project, ['diff', 'a.json', 'b.json']));
    await page.locator('.findings .row.changed').click();
    await expect.poll(textOf('.identity')).toBe('println · say');
    await expect.poll(texts).toEqual(expect.arrayContaining(['"counted"', '"done"', '~']));
    expect(await textOf('del')()).toBe('"counted"');
  });

  test('marks declarations, and lists an unreadable class and a changed trait', async () => {
    const trait = (...names: string[]) => ({
      typeKind: 'trait',
      id: 'loud',
      name: 'Loud',
      methods: names.map((name) => ({ name })),
    });
    const project = new TestProject({
      [classFile('Counter')]: counter().save(),
      [classFile('Cut')]: new GraphBuilder().save(),
      'assets/Loud.trait.json': trait('shout'),
    });
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'First']]) {
      execaSync(
        'git',
        ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false', ...args],
        { cwd: project.root },
      );
    }
    project.writeClass('Counter', counter().variable('count', 'i64', 22).save());
    project.writeClass('Cut', '{"main_graph":');
    project.write('assets/Loud.trait.json', trait('shout', 'whisper'));
    const { page, rows, textOf, violations } = await open(await written(project, ['diff']));
    await expect
      .poll(rows('findings'))
      .toEqual([
        expect.stringMatching(/^error.*Cut.class.* cannot be read/),
        expect.stringMatching(/^addedmethod whisper.*Loud$/),
        expect.stringMatching(/^changedvariable count/),
      ]);
    await expect.poll(textOf('.notice .entry.added')).toContain('whisper');
    await page.locator('.findings .row.changed').click();
    await expect.poll(textOf('.entry.changed')).toBe('~counti64 = 21i64 = 22');
    expect(await violations()).toEqual([]);
    await page.locator('.findings .row.error').click();
    await expect.poll(textOf('.notice')).toContain('Cut cannot be read.');
  });
});
