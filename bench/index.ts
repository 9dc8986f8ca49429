import { cpus, totalmem } from 'node:os';
import { buildRows } from './build.ts';
import { compileRows } from './compile.ts';
import { nativeRows, releaseRows } from './native.ts';
import { physicsRows } from './physics.ts';
import type { Row } from './row.ts';
import { saveRows } from './save.ts';
import { taskRunnerRows } from './task-runners.ts';
import { vmRows } from './vm.ts';
import { watchRows } from './watch.ts';
import { wideRows } from './wide.ts';

const GROUPS: Record<string, () => Row[] | Promise<Row[]>> = {
  compile: compileRows,
  build: buildRows,
  watch: watchRows,
  native: nativeRows,
  vm: vmRows,
  physics: physicsRows,
  save: saveRows,
  wide: wideRows,
  others: () => taskRunnerRows(),
  release: () => releaseRows(),
};

function line({ work, against, value, unit, target, detail = '' }: Row) {
  const amount = (number: number, digits?: number) =>
    unit ? `${number.toFixed(0)} ${unit}` : `${digits ? number.toFixed(digits) : number}×`;
  const goal = target === undefined ? '' : `≤ ${amount(target)}${value > target ? ', **missed**' : ''}`;
  return `| ${work} | ${against} | ${amount(value, value < 0.1 ? 3 : 2)} | ${goal} | ${detail} |`;
}

const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !Object.hasOwn(GROUPS, name));
if (unknown.length > 0) {
  console.error(`There is no group ${unknown.join(', ')}. The groups are ${Object.keys(GROUPS).join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`);
for (const name of asked.length > 0 ? asked : Object.keys(GROUPS)) {
  console.log(`\n## ${name}\n\n| Work | Against | Measured | Target | Detail |\n|---|---|---|---|---|`);
  for (const row of await GROUPS[name]!()) console.log(line(row));
}
