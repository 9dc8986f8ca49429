import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { systemReason, UsageError } from '../../platform/errors.ts';
import type { Trace } from '../../run/trace-format.ts';
import { parseTrace } from './parse-trace.ts';

/** Throws a `UsageError` unless the page can rely on every field. */
export function readTrace(file: string): Trace {
  let text: string;
  try {
    text = readFileSync(file, 'utf8');
  } catch (error) {
    throw new UsageError(`Cannot read the trace ${file}: ${systemReason(error)}.`);
  }
  const trace = parseTrace(text);
  if (typeof trace !== 'string') return trace;
  throw new UsageError(`${file} ${trace}. Record one with \`pulsar run --trace\` or \`pulsar test --trace\`.`);
}

/** The project that a trace or a profile was recorded in, if the file is still where it was written. Version 0.1 wrote to `.pulsar`. */
export function rootOfRecording(file: string): string | undefined {
  return /^(.+)[\\/]\.pulsar(?:-cache)?[\\/](?:traces|profiles)[\\/]/s.exec(resolve(file))?.[1];
}
