import { workerData } from 'node:worker_threads';
import { checkBackwards } from './stamp-check.ts';

const { paths, from, ...rest } = workerData;
checkBackwards({ ...rest, paths: paths.split('\0') }, from);
