import { workerData } from 'node:worker_threads';
import type { Job, JobResult } from './job.ts';
import { JobRunner } from './job-runner.ts';

const starting = JobRunner.create(workerData);

export async function runBatch(jobs: readonly Job[]): Promise<JobResult[]> {
  const runner = await starting;
  return jobs.map((job) => runner.run(job));
}
