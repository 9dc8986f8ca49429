import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from '../build/build.ts';
import { currentStamp } from '../cache/stamp.ts';
import { CACHE_FOLDER, loadValue, saveValue } from '../cache/store.ts';
import { count } from '../cli/build-reporter.ts';
import { printFailure } from '../cli/report.ts';
import { loadConfig } from '../config/config.ts';
import type { Config } from '../config/types.ts';
import { UserError } from '../platform/errors.ts';
import { nameOf } from '../platform/paths.ts';
import { findFiles, footprintOf, inputsOf } from './footprint.ts';
import { saveSnapshot, unpackSnapshot } from './snapshot.ts';

/* The program that the inferred targets run before and after `pulsar`, in the project's folder. */

async function runStep([step, task]: readonly string[]): Promise<void> {
  const config = await loadConfig({ root: '.' });
  const release = task === 'release';
  const snapshot = release ? 'release' : 'build';
  if (step === 'unpack') return unpackSnapshot(config, snapshot);
  if (step === 'snapshot') {
    // The build that follows reports the diagnostics.
    const { compiled } = await build({ root: config.root, release, cargo: false });
    const stored = await saveSnapshot(config, snapshot);
    return console.log(`Compiled ${count(compiled.length, 'graph')}, and stored ${count(stored, 'output')}.`);
  }

  const record = `nx/inputs-${process.env.NX_TASK_HASH}`;
  const now = await stampsOfInputs(config, task === 'test' ? 'test' : 'check');
  if (step === 'note-inputs') return saveValue(config.root, record, '', now);
  const before = loadValue<typeof now>(config.root, record, '') ?? now;
  rmSync(join(config.root, CACHE_FOLDER, record), { force: true });
  const changed = Object.keys({ ...before, ...now }).find((file) => before[file] !== now[file]);
  // Nx stores only what succeeds, and would store this result under the hash of the files as they were.
  if (changed)
    throw new UserError(`${changed} changed while the task ran, so its result cannot be kept. Run it again.`);
}

async function stampsOfInputs(config: Config, task: 'check' | 'test'): Promise<Record<string, number>> {
  const files = findFiles(config, inputsOf(config, await footprintOf(config), task));
  // A build that runs beside this task may write a class's id, and cargo its lock file.
  const saved = files.filter((file) => !['class.json', 'Cargo.lock'].includes(nameOf(file)));
  return Object.fromEntries(saved.map((file) => [file, currentStamp(join(config.root, file))]));
}

runStep(process.argv.slice(1)).catch(async (error) => {
  await printFailure(error, 'pretty');
  process.exitCode = 1;
});
