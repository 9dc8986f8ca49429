import { workerData } from 'node:worker_threads';
import { startHasher } from '../../cache/hash.ts';
import { pluginsOf } from '../../config/config.ts';
import type { Job, JobContext, JobResult } from './job.ts';
import { JobRunner } from './job-runner.ts';

const context: JobContext = workerData;
const starting = start();

async function start(): Promise<JobRunner> {
  await startHasher();
  return JobRunner.create(context, await pluginsOf(context.settings));
}

export async function runBatch(jobs: readonly Job[]): Promise<JobResult[]> {
  const runner = await starting;
  return jobs.map((job) => runner.run(job));
}
