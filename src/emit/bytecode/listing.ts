import type { Program } from '../../ir/program.ts';
import { mapBytecode } from './source-map.ts';

const COMMENT_COLUMN = 56;

/** A class's bytecode for people: one instruction a line, with its node wherever that changes. */
export function listBytecode(program: Program): string {
  const instructions = mapBytecode(program);
  const extended = instructions.some(({ text }) => text === 'RequireVm');
  const lines = [`class ${program.name} (${extended ? "needs pulsar's VM" : 'also runs on the August 2026 engine'})`];
  let previous = '';
  for (const { program: key, index, text, origin } of instructions) {
    if (index === 0) lines.push('', `${key}:`);
    const code = `${String(index).padStart(5)}  ${text.startsWith('Label ') ? `${text.slice(6)}:` : `  ${text}`}`;
    const comment = `; ${origin.id} (${origin.nodeType})`;
    lines.push(comment === previous ? code : `${code.padEnd(COMMENT_COLUMN)} ${comment}`);
    previous = comment;
  }
  return `${lines.join('\n')}\n`;
}
