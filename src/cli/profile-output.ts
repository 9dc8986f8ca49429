import { join, relative } from 'node:path';
import { printable } from '../diagnostics/printable.ts';
import type { SavedProfile } from '../run/profile/files.ts';
import { type Cost, type SlowFrame, showMs } from '../run/profile/profile.ts';
import { shellWord } from './runner-output.ts';

const MOST_ROWS = 10;
/** With fewer samples than this, a share can be wrong by a tenth of the whole. */
const ENOUGH_SAMPLES = 100;

/** Where the time went, as tables for a terminal. */
export function profileText(profile: SavedProfile, root: string): string {
  const { frames, ms, samples, worldMs } = profile;
  const share = (part: number): string => `${(ms > 0 ? (100 * part) / ms : 0).toFixed(1)}%`;
  const table = <Row extends Cost>(title: string, rows: readonly Row[], label: (row: Row) => string): string[] => {
    const line = (cells: readonly string[], name: string): string =>
      `${cells.map((cell, at) => cell.padStart(at === 3 ? 14 : 9)).join('')}  ${printable(name)}`;
    return [
      '',
      line(['Share', 'Self', 'Total', 'Calls'], title),
      ...rows
        .slice(0, MOST_ROWS)
        .map((row) =>
          line(
            [share(row.self), showMs(row.self), showMs(row.total), row.calls?.toLocaleString('en') ?? '-'],
            label(row),
          ),
        ),
    ];
  };
  const path = (file: string): string => shellWord(relative('.', join(root, file)));
  const lines = [
    `${frames.toLocaleString('en')} frames took ${showMs(ms)}, of which ${share(worldMs)} was outside the graphs.`,
    ...(samples < ENOUGH_SAMPLES
      ? [`That gave only ${samples} samples, too few to trust the times. Run more \`--frames\`.`]
      : []),
    ...table('Class', profile.classes, (row) => row.class),
    ...table('Handler', profile.handlers, (row) => `${row.class}.${row.handler}`),
    ...table('Node', profile.nodes, nodeLabel),
    '',
    'Slowest frames:',
    ...profile.slowestFrames.map(
      ({ frame, ms: time, busiest }) =>
        `${showMs(time).padStart(9)}  frame ${frame}${busiest ? `, mostly in ${printable(nodeLabel(busiest))}` : ''}`,
    ),
    '',
    `See it on the graphs: pulsar graph --profile ${path(profile.file)}`,
    `For speedscope: ${path(profile.speedscope)}`,
  ];
  return `${lines.join('\n')}\n`;
}

function nodeLabel({ class: owner, through, node, nodeType }: NonNullable<SlowFrame['busiest']>): string {
  return `${[owner, ...through.map((call) => call.node), node].join(' › ')} (${nodeType})`;
}
