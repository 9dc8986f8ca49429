import { CACHE_FOLDER } from '../../cache/store.ts';
import { OutputWriter } from '../../cache/writer.ts';
import type { ClassCoverage } from './coverage.ts';

export const LCOV_FILE = `${CACHE_FOLDER}/coverage/lcov.info`;

/** The `ClassCoverage` of each class, as a JSON list, for the viewer. */
export const COVERAGE_FILE = `${CACHE_FOLDER}/coverage/coverage.json`;

export function saveCoverage(root: string, classes: readonly ClassCoverage[]): void {
  const writer = new OutputWriter(root);
  writer.write(LCOV_FILE, classes.map(lcovRecord).join(''));
  writer.write(COVERAGE_FILE, `${JSON.stringify(classes)}\n`);
}

/** A node stands on the line where it starts. Where a file has several on a line, that line ran only if all of them did. */
function lcovRecord({ file, nodes }: ClassCoverage): string {
  const inOrder = nodes.toSorted((a, b) => a.line - b.line);
  const lines = [...Map.groupBy(inOrder, ({ line }) => line)].map(([line, on]) => ({
    line,
    ran: on.every(({ ran }) => ran),
  }));
  const branches = inOrder.flatMap(({ line, ran, branches }, block) =>
    branches.map(([, taken], index) => ({
      taken,
      text: `BRDA:${line},${block},${index},${ran ? Number(taken) : '-'}`,
    })),
  );
  return [
    'TN:',
    `SF:${file}`,
    ...branches.map(({ text }) => text),
    `BRF:${branches.length}`,
    `BRH:${branches.filter(({ taken }) => taken).length}`,
    ...lines.map(({ line, ran }) => `DA:${line},${Number(ran)}`),
    `LF:${lines.length}`,
    `LH:${lines.filter(({ ran }) => ran).length}`,
    'end_of_record\n',
  ].join('\n');
}
