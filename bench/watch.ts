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

export async function watchRows(): Promise<Row[]> {
  const small = await withWatcher(1000, async ({ save, memory }) => {
    const times: number[] = [];
    for (let count = 0; count < TIMED_SAVES; count++) {
      times.push(await save());
      await sleep(PAUSE_MS);
    }
    const [time, bare] = [median(times), median(Array.from({ length: 15 }, timeBareNode))];
    const before = memory();
    for (let count = 0; count < MANY_SAVES; count++) await save();
    const after = memory();
    return [
      {
        work: 'Watch: from saving a 200-node class to its bytecode, 1,000 classes',
        against: 'node -e 0',
        value: time / bare,
        target: 0.6,
        detail: `${time.toFixed(1)} ms, ${bare.toFixed(1)} ms`,
      },
      { work: "The watcher's memory, 1,000 classes", against: '', value: before, unit: 'MB', target: 250 },
      { work: "The watcher's memory after 2,000 more saves", against: '', value: after, unit: 'MB', target: 250 },
    ];
  });
  const large = await withWatcher(10_000, async ({ save, memory }) => {
    await save();
    return [{ work: "The watcher's memory, 10,000 classes", against: '', value: memory(), unit: 'MB', target: 450 }];
  });
  return [...small, ...large];
}

interface Watcher {
  /** Gives the milliseconds from the save until the watcher says that the bytecode is in place. */
  save(): Promise<number>;
  /** Resident, in MB. */
  memory(): number;
}

/** The watcher starts cold, so its memory includes what the first build leaves. */
async function withWatcher(size: number, measure: (watcher: Watcher) => Promise<Row[]>) {
  const project = new BenchProject(size);
  const versions = Array.from({ length: 20 }, (_, index) => generateClass({ nodes: 200, seed: index + 1 }));
  const args = [PULSAR_BIN, 'build', '--watch', '--format', 'json'];
  const child = spawn(process.execPath, args, {
    cwd: project.root,
    env: ENVIRONMENT,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const built = async () => {
    const { ok, written } = JSON.parse((await lines.next()).value);
    if (!ok || written.length === 0) throw new Error('The watcher wrote no bytecode.');
  };
  let saves = 0;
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
