import picocolors from 'picocolors';
import { codeFrame } from './code-frame.ts';
import { describeCalls, describeLocation, describeNode, describeSubject } from './describe-place.ts';
import type { Diagnostic, Neighbour } from './diagnostic.ts';
import { LineMap } from './line-map.ts';
import { printable } from './printable.ts';

const DEFAULT_LIMIT = 50;
/** A name or a literal in a message can be as long as its file. */
const MAX_LINE_LENGTH = 1000;

export interface PrettyOptions {
  /** A file's text for its code frames, or undefined if it cannot be read. Asked once a file. */
  readonly readFile?: (file: string) => string | undefined;
  readonly color?: boolean;
  /** How many to show before the rest are only counted. Errors are kept before warnings. */
  readonly limit?: number;
}

type Colors = ReturnType<typeof picocolors.createColors>;

/** Diagnostics for a person at a terminal, each followed by a blank line. */
export function renderPretty(diagnostics: readonly Diagnostic[], options: PrettyOptions = {}): string {
  const { readFile, color = false, limit = DEFAULT_LIMIT } = options;
  const colors = picocolors.createColors(color);
  const files = new Map<string, LineMap | undefined>();
  const linesOf = ({ file, line }: Diagnostic): LineMap | undefined => {
    if (file === undefined || line === undefined) return undefined;
    if (!files.has(file)) {
      const text = readFile?.(file);
      files.set(file, text === undefined ? undefined : new LineMap(text));
    }
    return files.get(file);
  };

  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const byUrgency = [...errors, ...diagnostics.filter(({ severity }) => severity !== 'error')];
  const kept = new Set(byUrgency.slice(0, limit));
  const blocks = diagnostics.filter((it) => kept.has(it)).map((it) => renderOne(it, linesOf(it), colors));
  if (diagnostics.length > limit) {
    blocks.push(`… and ${diagnostics.length - limit} more, which \`--format json\` lists.`);
  }
  return blocks.map((block) => `${block}\n\n`).join('');
}

function renderOne(diagnostic: Diagnostic, lines: LineMap | undefined, colors: Colors): string {
  const { severity, code, message, help, line, column = 1, neighbours = [] } = diagnostic;
  const accent = (text: string): string => colors.bold(severity === 'error' ? colors.red(text) : colors.yellow(text));
  const frame = lines && line !== undefined ? codeFrame(lines, line, column) : [];
  const margin = ' '.repeat(String(frame.at(-1)?.number ?? '').length + 1);
  const gutter = (number: number | '' = ''): string => colors.cyan(`${String(number).padStart(margin.length)} |`);

  // A message may run over lines, as rustc's do. They are indented, so that none can pass for a line of ours.
  const [headline = '', ...more] = message.split(/\r?\n/).map(safe);
  const output = [`${accent(`${severity}[${safe(code)}]`)}${colors.bold(`: ${headline}`)}`];
  for (const text of more) output.push(`${gutter()} ${text}`);
  if (diagnostic.file !== undefined)
    output.push(`${margin}${colors.cyan('-->')} ${safe(describeLocation(diagnostic))}`);
  if (frame.length > 0) output.push(gutter());
  for (const { number, text, mark } of frame) {
    output.push(`${gutter(number)} ${text}`);
    if (mark) output.push(`${gutter()} ${' '.repeat(mark.start)}${accent('^'.repeat(mark.width))}`);
  }
  if (frame.length > 0) output.push(gutter());

  const note = (label: string, texts: string[]): void => {
    for (const [index, text] of texts.filter(Boolean).entries()) {
      const lead = index === 0 ? `${colors.cyan('=')} ${colors.bold(`${label}:`)}` : ' '.repeat(label.length + 3);
      output.push(`${margin} ${lead} ${safe(text)}`);
    }
  };
  note('where', [describeSubject(diagnostic)]);
  const pinWidth = Math.max(0, ...neighbours.map(({ pin }) => pin.length));
  note(
    'wires',
    neighbours.map((neighbour) => describeWire(neighbour, pinWidth)),
  );
  note('macro', describeCalls(diagnostic));
  if (severity === 'error' && code.startsWith('W')) {
    note('note', ['This warning is an error because of `--deny-warnings` or `diagnostics` in the config.']);
  }
  note('help', help?.split('\n') ?? []);
  return output.join('\n');
}

function describeWire({ side, pin, node, nodeType, nodePin }: Neighbour, pinWidth: number): string {
  const arrow = side === 'input' ? '<-' : '->';
  return `${pin.padEnd(pinWidth)} ${arrow} ${nodePin} of ${describeNode(node, nodeType ?? 'missing')}`;
}

function safe(text: string): string {
  return printable(text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text);
}
