import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Tests run the bundled command line, in folders under one temporary folder that goes when the run ends. */
export default function setup() {
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'pulsar-tests-')));
  process.env.PULSAR_TEST_FOLDER = folder;
  return () => rm(folder, { recursive: true, force: true });
}
