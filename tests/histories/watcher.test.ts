import { test } from 'vitest';
import { watch } from '../../src/watch/watch.ts';
import { snapshotOf } from '../build/classes.ts';
import { History } from './history.ts';
import { seeds } from './seeds.ts';

const STEPS = 6;

// A watcher mostly waits, so several run at once.
test.concurrent.for(seeds(40))('history %i: the watcher catches up with a clean build', async (seed, { expect }) => {
  const targets = seed % 40 === 0 ? ['bytecode', 'rust'] : ['bytecode'];
  using history = new History(seed, targets);
  const { project, log } = history;
  const stop = new AbortController();
  let reported: unknown;
  const watching = watch({
    root: project.root,
    targets,
    signal: stop.signal,
    onBuild({ diagnostics, compiled, cached }) {
      const isSound = cached >= 0 && new Set(compiled).size === compiled.length;
      reported = isSound ? JSON.parse(JSON.stringify(diagnostics)) : { compiled, cached };
    },
    onError: (error) => void log.push(`the watcher failed: ${error}`),
  });
  try {
    for (let step = 0; step <= STEPS; step++) {
      if (step === STEPS) history.mend();
      // Outputs are not watched, so damage to them is mended after the next save.
      else if (step > 0 && !(await history.step())) history.saveAgain();
      const clean = await history.cleanBuild();
      const seen = () => ({ diagnostics: reported, files: clean.files && snapshotOf(project) });
      await expect.poll(seen, { timeout: 30_000, interval: 40, message: log.join('\n') }).toEqual(clean);
    }
    expect(log.join('\n')).not.toContain('failed');
  } finally {
    stop.abort();
    await watching;
  }
});
