import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { renameSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { generateClass } from './graphs.ts';
import { BenchProject, ENVIRONMENT, PULSAR_BIN, timeBareNode } from './project.ts';
import { median, type Row } from './row.ts';

const TIMED_SAVES = 100;
const MANY_SAVES = 2000;
const PAUSE_MS = 30;
/** Time for the watches to be set up, and for the look at the whole project that follows. */
const SETTLE_MS_PER_CLASS = 1.5;
/** It reports a build once the new code is in the world, so the next frame runs it. */
const RUN = ['run', 'Class500'];

export async function watchRows(): Promise<Row[]> {
  const small = await withWatcher(1000, async ({ save, memory }) => {
    const saved = await latencyRow('its bytecode', save, 0.6);
    const before = memory();
    for (let count = 0; count < MANY_SAVES; count++) await save();
    const after = memory();
    return [
      saved,
      { work: "The watcher's memory, 1,000 classes", against: '', value: before, unit: 'MB', target: 250 },
      { work: "The watcher's memory after 2,000 more saves", against: '', value: after, unit: 'MB', target: 250 },
    ];
  });
  const large = await withWatcher(10_000, async ({ save, memory }) => {
    await save();
    return [{ work: "The watcher's memory, 10,000 classes", against: '', value: memory(), unit: 'MB', target: 450 }];
  });
  const running = await withWatcher(1000, async ({ save }) => [await latencyRow('the new code running', save)], RUN);
  return [...small, ...running, ...large];
}

async function latencyRow(until: string, save: Watcher['save'], target?: number): Promise<Row> {
  const times: number[] = [];
  for (let count = 0; count < TIMED_SAVES; count++) {
    times.push(await save());
    await sleep(PAUSE_MS);
  }
  const [time, bare] = [median(times), median(Array.from({ length: 15 }, timeBareNode))];
  return {
    work: `Watch: from saving a 200-node class to ${until}, 1,000 classes`,
    against: 'node -e 0',
    value: time / bare,
    target,
    detail: `${time.toFixed(1)} ms, ${bare.toFixed(1)} ms`,
  };
}

interface Watcher {
  /** Gives the milliseconds from the save until the watcher says that the bytecode is in place. */
  save(): Promise<number>;
  /** Resident, in MB. */
  memory(): number;
}

/** The watcher starts cold, so its memory includes what the first build leaves. */
async function withWatcher(size: number, measure: (watcher: Watcher) => Promise<Row[]>, command = ['build']) {
  const project = new BenchProject(size);
  const versions = Array.from({ length: 20 }, (_, index) => generateClass({ nodes: 200, seed: index + 1 }));
  const args = [PULSAR_BIN, ...command, '--watch', '--format', 'json'];
  const child = spawn(process.execPath, args, {
    cwd: project.root,
    env: ENVIRONMENT,
    stdio: ['ignore', 'pipe', command === RUN ? 'ignore' : 'inherit'],
  });
  const closed = once(child, 'close');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let saves = 0;
  const built = async () => {
    const { ok, written, reloaded } = JSON.parse((await lines.next()).value);
    if (!ok || (saves > 0 && (written ?? reloaded).length === 0)) throw new Error('The watcher missed a save.');
  };
  try {
    await built();
    await sleep(size * SETTLE_MS_PER_CLASS);
    return await measure({
      async save() {
        const file = project.fileOf(size >> 1);
        writeFileSync(`${file}.tmp`, versions[saves++ % versions.length]!);
        const start = performance.now();
        renameSync(`${file}.tmp`, file);
        await built();
        return performance.now() - start;
      },
      memory: () => Number(execFileSync('ps', ['-o', 'rss=', '-p', String(child.pid)], { encoding: 'utf8' })) / 1024,
    });
  } finally {
    child.kill('SIGINT');
    await closed;
    project.remove();
  }
}
