import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { basename, resolve } from 'node:path';
import { execaSync } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { Consumer, TARBALL } from './consumer.ts';
import { examplesOn } from './doc-examples.ts';

const TSC = resolve('node_modules/typescript/bin/tsc');
const hasSccache = !execaSync('sccache', ['--version'], { reject: false }).failed;
const installed = new Consumer({ 'package.json': { name: 'game', private: true, type: 'module' } });

beforeAll(() => installed.install(TARBALL, '@types/node@26'));

async function newGame() {
  const game = new Consumer({ 'package.json': installed.read('package.json') });
  symlinkSync(installed.path('node_modules'), game.path('node_modules'), 'junction');
  await game.exec('pulsar', ['init', '--class', 'Door']);
  return game;
}

/** As strictly as a user can, and with the shipped declarations checked too. */
function typeCheck(game: Consumer, file: string) {
  const flags = '--strict --module nodenext --target es2023 --types node --outDir out'.split(' ');
  return game.exec(process.execPath, [TSC, ...flags, file]);
}

test('docs/reference/library.md: each example has sound types, and prints what the page says', async () => {
  const game = await newGame();
  const examples = examplesOn('reference/library');
  expect(examples.length).toBeGreaterThan(0);
  for (let index = 0; index < examples.length; index += 2) {
    const { file, text } = examples[index]!;
    game.write(file!, text);
    await typeCheck(game, file!);
    expect(await game.exec(process.execPath, [`out/${file!.replace(/ts$/, 'js')}`])).toBe(
      examples[index + 1]!.text.trim(),
    );
  }
  game.write('wrong.ts', "import { build } from 'pulsar-blueprints';\nawait build({ jobs: 'two' });");
  await expect(typeCheck(game, 'wrong.ts')).rejects.toThrow('TS2322');
});

test('docs/guide/plugins.md: each file has sound types, and each command passes', async () => {
  const game = await newGame();
  // A later config no longer has the first plugin, whose outputs then go.
  const written = new Set<string>();
  for (const { file, text } of examplesOn('guide/plugins')) {
    if (file) game.write(file, text);
    await (file ? typeCheck(game, file) : game.exec('sh', ['-ec', text]));
    for (const output of game.list('{docs,schemas}/*/**/*.{md,json}')) written.add(output);
  }
  expect([...written].sort()).toEqual(['docs/classes/Door/README.md', 'schemas/Door/save.json']);
});

test('docs/reference/config.md: each config builds a release', async () => {
  const game = await newGame();
  const [first, ofTheGame, ...rest] = examplesOn('reference/config');
  expect(rest).toEqual([]);
  game.write('pulsar.config.ts', first!.text);
  await typeCheck(game, 'pulsar.config.ts');
  await game.exec('pulsar', ['build']);
  expect(game.read('crates/scripts/Cargo.toml')).toContain('name = "scripts"');

  game.write('pulsar.config.ts', ofTheGame!.text);
  game.write('Cargo.toml', '[package]\nname = "game"\nversion = "0.1.0"\nedition = "2021"\n[features]\nsteam = []\n');
  game.write('src/main.rs', 'fn main() {\n    print!("{}", cfg!(feature = "steam"));\n}\n');
  await typeCheck(game, 'pulsar.config.ts');
  await game.exec('pulsar', ['build', '--release']);
  expect(await game.exec(game.path('target/release/game'), [])).toBe('true');
});

test('docs/tutorial.md: each step works, and prints what the page says', async () => {
  const home = new Consumer({ [`pulsar/${basename(TARBALL)}`]: readFileSync(TARBALL), 'arena/.keep': '' });
  const game = new Consumer({}, home.path('arena'));
  let printed = '';
  for (const { language, file, text } of examplesOn('tutorial')) {
    if (file) game.write(file, text);
    else if (language === 'sh') printed = await game.exec('sh', ['-ec', text], { npm_config_prefer_offline: 'true' });
    else for (const line of text.trim().split('\n')) expect(printed).toContain(line);
  }
  expect(game.exists('target/release/arena')).toBe(true);
});

const usesSccache = ({ text }: { text: string }) => text.includes('sccache');

test('docs/guide/ci.md: each command passes on a new project with a nodes crate', async () => {
  const game = await newGame();
  game.remove('pulsar.config.ts');
  await game.exec('pulsar', ['init', '--nodes', 'nodes']);
  for (const { text } of examplesOn('guide/ci').filter((example) => !usesSccache(example)))
    await game.exec('sh', ['-ec', text]);
  expect(JSON.parse(game.read('pulsar.sarif')).version).toBe('2.1.0');
  await game.exec('cargo', ['check', '--manifest-path', 'nodes/Cargo.toml']);
});

test.skipIf(!hasSccache)("docs/guide/ci.md: sccache has the crate once cargo's folder is gone", async () => {
  const game = await newGame();
  const { text } = examplesOn('guide/ci').find(usesSccache)!;
  // A server of the test's own, not one that the developer has running.
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const env = { SCCACHE_SERVER_PORT: String((probe.address() as AddressInfo).port) };
  await once(probe.close(), 'close');
  try {
    await game.exec('sh', ['-ec', text], env);
    game.remove('generated/target');
    expect(await game.exec('sh', ['-ec', text], env)).toMatch(/Cache hits +[1-9]/);
  } finally {
    await game.exec('sccache', ['--stop-server'], env);
  }
});
