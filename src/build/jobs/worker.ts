import { workerData } from 'node:worker_threads';
import { pluginsOf } from '../../config/config.ts';
import type { Job, JobContext, JobResult } from './job.ts';
import { JobRunner } from './job-runner.ts';

const context: JobContext = workerData;
const starting = pluginsOf(context.settings).then((plugins) => JobRunner.create(context, plugins));

export async function runBatch(jobs: readonly Job[]): Promise<JobResult[]> {
  const runner = await starting;
  return jobs.map((job) => runner.run(job));
}
