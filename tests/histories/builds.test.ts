import { expect, test, vi } from 'vitest';
import { build } from '../../src/build/build.ts';
import { snapshotOf } from '../build/classes.ts';
import { History } from './history.ts';
import { seeds } from './seeds.ts';

const STEPS = 6;

/** The crate has a hundred files, so few histories have it. */
function targetsOf(seed: number) {
  return seed % 25 === 0 ? ['bytecode', 'rust'] : seed % 3 === 0 ? ['engine'] : ['bytecode'];
}

/** A build trusts no stamp of the last 40 ms, and would never take a shortcut at a test's pace. */
async function onceSettled<Result>(work: () => Promise<Result>) {
  const now = Date.now;
  using _ = vi.spyOn(Date, 'now').mockImplementation(() => now() + 1000);
  return await work();
}

test.each(seeds(100))('history %i: each build gives what a clean one gives', async (seed) => {
  const targets = targetsOf(seed);
  using history = new History(seed, targets);
  const { dice, project, log } = history;
  const run = (mode: 'write' | 'check' = 'write') => build({ root: project.root, targets, mode });
  await run();
  for (let step = 1; step <= STEPS; step++) {
    if (dice.chance(70)) await onceSettled(run);
    if (step === STEPS) history.mend();
    else if (seed % 25 === 0 && step === 2) await history.kill();
    else await history.step();
    const checked = dice.chance(25) ? await run('check') : undefined;
    const built = await run();
    const clean = await history.cleanBuild();
    expect(built.diagnostics, log.join('\n')).toEqual(clean.diagnostics);
    if (checked) expect(checked.diagnostics, log.join('\n')).toEqual(clean.diagnostics);
    if (clean.files) expect(snapshotOf(project), log.join('\n')).toEqual(clean.files);
  }
});
