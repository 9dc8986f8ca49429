import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Shape } from './graphs.ts';
import { BenchProject, PULSAR_BIN, ratioOf, timeBareNode, timeProcess } from './project.ts';
import type { Row } from './row.ts';

const CONFIG = `import { defineConfig } from 'pulsar-blueprints';
export default defineConfig({ sources: ['assets/blueprints/**'] });
`;
const READ_AND_PARSE = `
const fs = require('node:fs');
for (const name of fs.readdirSync('assets/blueprints')) {
  JSON.parse(fs.readFileSync('assets/blueprints/' + name + '/graph_save.json', 'utf8'));
}`;
/** Workers are threads, so the one process's peak covers them. */
const REPORT_PEAK_MEMORY = `if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => console.error(process.resourceUsage().maxRSS));
}`;
const QUICK_RUNS = 15;
const COLD_RUNS = 5;

export function buildRows(): Row[] {
  return [...withProject(1000, thousandClassRows), ...withProject(10_000, tenThousandClassRows)];
}

export function withProject(size: number, measure: (project: BenchProject) => Row[], shape?: Shape) {
  const project = new BenchProject(size, shape);
  try {
    return measure(project);
  } finally {
    project.remove();
  }
}

function thousandClassRows(project: BenchProject): Row[] {
  const rows = [coldRow(project, COLD_RUNS, 1.5), noChangeRow(project, '', 3), oneChangeRow(project, '', 4.5)];
  writeFileSync(join(project.root, 'pulsar.config.ts'), CONFIG);
  return [...rows, noChangeRow(project, ', with a config', 3), oneChangeRow(project, ', with a config', 4.5)];
}

function tenThousandClassRows(project: BenchProject): Row[] {
  const preload = join(project.root, 'report-peak-memory.cjs');
  writeFileSync(preload, REPORT_PEAK_MEMORY);
  const { stderr } = timeProcess([process.execPath, '--require', preload, PULSAR_BIN, 'build'], project.root);
  rmSync(preload);
  const memory = { work: 'Peak memory of a cold build, 10,000 classes', against: '', value: Number(stderr) / 1024 };
  return [
    coldRow(project, 3),
    noChangeRow(project, '', 7),
    oneChangeRow(project, ''),
    { ...memory, unit: 'MB', target: 400 },
  ];
}

/** Fails unless the build did the work that the row names. */
export function timeBuild({ root }: BenchProject, compiles?: number, command = ['build']) {
  const { ms, stdout } = timeProcess([process.execPath, PULSAR_BIN, ...command, '--format', 'json'], root);
  const { length } = JSON.parse(stdout).compiled;
  if (length !== (compiles ?? length)) throw new Error(`The build compiled ${length} classes, not ${compiles}.`);
  return ms;
}

export const sizeOf = ({ size }: BenchProject) => (size === 1 ? '1 class' : `${size.toLocaleString('en')} classes`);

export function coldRow(project: BenchProject, runs: number, target?: number, command = ['build']): Row {
  const cold = () => {
    project.removeOutputs();
    return timeBuild(project, project.size, command);
  };
  const parse = () => timeProcess([process.execPath, '-e', READ_AND_PARSE], project.root).ms;
  return {
    work: `Cold ${command.join(' ')}, ${sizeOf(project)}`,
    against: 'reading and parsing them',
    target,
    ...ratioOf(runs, cold, parse),
  };
}

function noChangeRow(project: BenchProject, note: string, target: number): Row {
  timeBuild(project);
  const measured = ratioOf(QUICK_RUNS, () => timeBuild(project, 0), timeBareNode);
  return { work: `Nothing changed, ${sizeOf(project)}${note}`, against: 'node -e 0', target, ...measured };
}

function oneChangeRow(project: BenchProject, note: string, target?: number): Row {
  const changed = () => {
    project.edit();
    return timeBuild(project, 1);
  };
  const measured = ratioOf(QUICK_RUNS, changed, timeBareNode);
  return { work: `One class changed, ${sizeOf(project)}${note}`, against: 'node -e 0', target, ...measured };
}
