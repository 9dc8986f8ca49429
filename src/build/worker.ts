import { workerData } from 'node:worker_threads';
import type { Job, JobResult } from './job.ts';
import { JobRunner } from './job-runner.ts';

const runner = await JobRunner.create(workerData);

export default function runBatch(jobs: readonly Job[]): JobResult[] {
  return jobs.map((job) => runner.run(job));
}
