import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { execa } from 'execa';

/** Copies the working tree to a git repo of its own, and packs that. Packing in place would rebuild under other tests. */
export default async function setup() {
  const folder = process.env.PULSAR_TEST_FOLDER!;
  const source = join(folder, 'source');
  const { stdout } = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of stdout.split('\0').filter(existsSync)) cpSync(file, join(source, file));
  const run = execa({ cwd: source });
  await run`git init -q`;
  await run`git add -A`;
  await run`git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm source`;

  // What cargo leaves in a checkout must not ship.
  for (const file of ['runtime/target/debug/junk', 'runtime/Cargo.lock']) {
    mkdirSync(dirname(join(source, file)), { recursive: true });
    writeFileSync(join(source, file), '');
  }
  symlinkSync(resolve('node_modules'), join(source, 'node_modules'), 'junction');
  const packed = await run`npm pack --silent --pack-destination ${folder}`;
  process.env.PULSAR_TARBALL = join(folder, packed.stdout.trim().split('\n').at(-1)!);
  process.env.PULSAR_SOURCE = source;
}
