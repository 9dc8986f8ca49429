import { join, relative } from 'node:path';
import { printable } from '../diagnostics/printable.ts';
import type { Backend } from '../run/session.ts';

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

export function runnerProgress(backend: Backend): void {
  process.stderr.write(`Compiling the ${backend === 'vm' ? 'VM' : 'native'} runner with cargo…\n`);
}
