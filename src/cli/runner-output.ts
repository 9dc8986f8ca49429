import { join, relative } from 'node:path';
import { printable } from '../diagnostics/printable.ts';
import { BuildReporter } from './build-reporter.ts';

/** Text from a graph keeps its lines and tabs, but cannot drive the terminal. */
export function printableLines(text: string): string {
  return text.replace(/[^\n\t]+/g, printable);
}

/** For a command line that we suggest. */
export function shellWord(word: string): string {
  return /^[\w./\\:-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function openTraceCommand(root: string, trace: string): string {
  return `pulsar graph --trace ${shellWord(relative('.', join(root, trace)))}`;
}

/** The progress of a build and of cargo, as `pulsar build` shows it. Clear it before any other output. */
export function progressLine(): Pick<BuildReporter, 'onProgress' | 'clearProgress'> {
  return new BuildReporter({ format: 'pretty', timings: false }, 'Built');
}
