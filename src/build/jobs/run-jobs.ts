import { statOf } from '../../cache/stamp.ts';
import { compilerCrashed } from '../../diagnostics/catalogue/project.ts';
import { diagnose } from '../../diagnostics/diagnostic.ts';
import { messageOf } from '../../platform/errors.ts';
import { packagePath } from '../../platform/package-files.ts';
import { absolutePath } from '../../platform/paths.ts';
import type { PluginSet } from '../../plugins/plugin-set.ts';
import { failedJob, type Job, type JobContext, type JobResult } from './job.ts';
import { pauseTopTier } from './optimiser.ts';

/** A worker takes about as long to start and warm up as this much text takes to compile. */
const BYTES_PER_THREAD = 8 * 1024 * 1024;
/** What a class costs besides its text, mostly in system calls. */
const BYTES_PER_CLASS = 32 * 1024;
/** The sizes of this many classes stand for all. */
const SAMPLED_CLASSES = 64;
/** Each thread holds its own copy of the compiler, and the disk becomes the limit. */
const MAX_DEFAULT_THREADS = 8;
/** Beyond this much text for each thread, V8's best code is worth what it costs to make. */
const SHORT_BUILD_BYTES = 300 * 1024 * 1024;
const MAX_BATCH = 24;
/** A worker holds a second batch, so that it does not wait while the main thread compiles. */
const BATCHES_PER_WORKER = 2;
/** How long the main thread compiles before it hands out batches, shows progress and hears Ctrl-C. */
const TURN_MS = 5;

export interface JobOptions {
  /** The most threads that compile, the main one included. */
  readonly threads: number | undefined;
  readonly signal: AbortSignal | undefined;
  /** The main thread's copy. Each worker loads its own. */
  readonly plugins: PluginSet | undefined;
  /** Whether the process exists for this build alone, so that V8 may be tuned for it. */
  readonly ownsProcess?: boolean | undefined;
  readonly onResult: (result: JobResult) => void;
}

/** Few jobs stay in process. Many are shared between a pool and the main thread, which takes from the same queue. */
export async function runJobs(jobs: readonly Job[], context: JobContext, options: JobOptions): Promise<void> {
  const bytes = jobs.length > 1 ? estimateBytes(jobs, context.settings.root) : 0;
  const threads = Math.min(jobs.length, options.threads ?? usefulThreads(bytes));
  const isShort = bytes > BYTES_PER_THREAD && bytes / threads < SHORT_BUILD_BYTES;
  let pause: Disposable | undefined;
  const queue = new JobQueue(jobs, threads);
  const pooled = threads > 1 ? await startPool(jobs, context, { ...options, threads }, queue) : undefined;
  try {
    const runner = await (await import('./job-runner.ts')).JobRunner.create(context, options.plugins);
    let turnStart = Date.now();
    for (let [job] = queue.take(1); job; [job] = queue.take(1)) {
      options.onResult(runner.run(job));
      if (queue.isEmpty() || Date.now() - turnStart < TURN_MS) continue;
      await new Promise(setImmediate);
      options.signal?.throwIfAborted();
      if (options.ownsProcess && isShort && (pooled?.isWarm() ?? true)) pause ??= pauseTopTier();
      turnStart = Date.now();
    }
    await pooled?.finished;
    options.signal?.throwIfAborted();
  } finally {
    pause?.[Symbol.dispose]();
    queue.take(jobs.length);
    await pooled?.stop();
  }
}

function estimateBytes(jobs: readonly Job[], root: string): number {
  const step = Math.ceil(jobs.length / SAMPLED_CLASSES);
  const sample = jobs.filter((_, index) => index % step === 0);
  const sizes = sample.map(({ source }) => BYTES_PER_CLASS + (statOf(absolutePath(root, source.file))?.size ?? 0));
  return step * sizes.reduce((sum, size) => sum + size);
}

function usefulThreads(bytes: number): number {
  if (bytes <= BYTES_PER_THREAD) return 1;
  return Math.min(
    Math.ceil(bytes / BYTES_PER_THREAD),
    process.getBuiltinModule('node:os').availableParallelism(),
    MAX_DEFAULT_THREADS,
  );
}

class JobQueue {
  private next = 0;
  private readonly jobs: readonly Job[];
  private readonly threads: number;

  constructor(jobs: readonly Job[], threads: number) {
    this.jobs = jobs;
    this.threads = threads;
  }

  isEmpty(): boolean {
    return this.next >= this.jobs.length;
  }

  take(count: number): Job[] {
    this.next += count;
    return this.jobs.slice(this.next - count, this.next);
  }

  /** Batches shrink towards the end, so that all threads finish together. */
  takeBatch(): Job[] {
    const share = (this.jobs.length - this.next) / (this.threads * BATCHES_PER_WORKER * 2);
    return this.take(Math.max(1, Math.min(MAX_BATCH, Math.ceil(share))));
  }
}

interface Pool {
  readonly finished: Promise<unknown>;
  /** Whether the workers have answered, and so have loaded all their code. */
  isWarm(): boolean;
  stop(): Promise<void>;
}

async function startPool(
  jobs: readonly Job[],
  context: JobContext,
  { threads, signal, onResult }: JobOptions & { threads: number },
  queue: JobQueue,
): Promise<Pool> {
  const { Piscina } = await import('piscina');
  const open = (
    workers: number,
    concurrentTasksPerWorker: number,
  ): InstanceType<typeof Piscina<Job[], JobResult[]>> => {
    const filename = packagePath('bin/worker.js');
    const pool = new Piscina<Job[], JobResult[]>({
      filename,
      minThreads: workers,
      maxThreads: workers,
      concurrentTasksPerWorker,
      workerData: context,
      recordTiming: false,
      trackUnmanagedFds: false,
      execArgv: [],
    });
    // A crash also rejects the worker's batches, and is dealt with there.
    return pool.on('error', () => {});
  };
  let pool = open(threads - 1, BATCHES_PER_WORKER);
  const stop = (): Promise<void> => {
    signal?.removeEventListener('abort', stop);
    return pool.destroy();
  };
  signal?.addEventListener('abort', stop);

  let answers = 0;
  const run = async (batch: Job[]): Promise<void> => {
    for (const result of await pool.run(batch)) onResult(result);
    answers++;
  };
  const lost: Job[] = [];
  const feed = async (): Promise<void> => {
    for (let batch = queue.takeBatch(); batch.length > 0 && !signal?.aborted; batch = queue.takeBatch()) {
      await run(batch).catch(() => lost.push(...batch));
    }
  };
  /** One at a time, so that only the class that brings a worker down is blamed for it. */
  const retryLost = async (): Promise<void> => {
    if (lost.length === 0 || signal?.aborted) return;
    await pool.destroy();
    pool = open(1, 1);
    for (const job of lost) {
      if (signal?.aborted) return;
      const { name, file } = job.source;
      await run([job]).catch((error) => {
        onResult(failedJob(job, diagnose(compilerCrashed, { file, class: name }, name, messageOf(error))));
      });
    }
  };
  // The main thread keeps at least one job for itself.
  const feeders = Math.min((threads - 1) * BATCHES_PER_WORKER, jobs.length - 1);
  const finished = Promise.all(Array.from({ length: feeders }, feed)).then(retryLost);
  return { finished, isWarm: () => answers >= threads - 1, stop };
}
