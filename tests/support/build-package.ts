import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** Tests run the bundled command line, in folders under one temporary folder that goes when the run ends. */
export default function setup() {
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'pulsar-tests-')));
  process.env.PULSAR_TEST_FOLDER = folder;
  shareCompiledCrates();
  return () => rm(folder, { recursive: true, force: true });
}

const KEPT_MS = 24 * 60 * 60 * 1000;

/** See rustc-cache.ts. Its entries outlast the run, for a day. */
function shareCompiledCrates() {
  const cache = join(tmpdir(), 'pulsar-tests-rustc');
  mkdirSync(cache, { recursive: true });
  for (const entry of readdirSync(cache).map((name) => join(cache, name))) {
    const madeAt = statSync(entry, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - madeAt > KEPT_MS) rmSync(entry, { recursive: true, force: true });
  }
  process.env.PULSAR_RUSTC_CACHE = cache;
  process.env.RUSTC_WRAPPER ??= resolve('tests/support/rustc-cache.ts');
}
