import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Shape } from './graphs.ts';
import { BenchProject, PULSAR_BIN, ratioOf, timeBareNode, timeProcess } from './project.ts';
import type { Row } from './row.ts';

/** What a studio's project has besides its classes. */
const STUDIO_FILES = {
  'pulsar.config.ts': `import { defineConfig } from 'pulsar-blueprints';
export default defineConfig({ nodes: ['nodes'], plugins: ['./tools/naming.ts'] });
`,
  'tools/naming.ts': `import { definePlugin } from 'pulsar-blueprints';
export default definePlugin({
  name: 'naming',
  checkGraph({ document }) {
    if (document.variables.some(({ name }) => name.includes(' '))) throw new Error('a name has a space');
  },
});
`,
  'nodes/Cargo.toml': '[package]\nname = "game-nodes"\nversion = "0.1.0"\nedition = "2024"\n',
  'nodes/src/lib.rs': '#[blueprint(type: NodeTypes::pure)]\npub fn doubled(value: i64) -> i64 {\n    value * 2\n}\n',
};
/** The most that each may cost, as a ratio. */
const GOALS = {
  cold: { bytecode: 2, rust: 2.3, engine: 2.3 },
  1000: { nothingChanged: 1.5, oneChanged: 3 },
  10000: { nothingChanged: 4, oneChanged: 7 },
};
const TARGETS = ['bytecode', 'rust', 'engine'] as const;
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
  const rowsOf = (target: (typeof TARGETS)[number], note: string) => {
    const command = ['build', '--target', target];
    const cold = coldRow(project, COLD_RUNS, GOALS.cold[target], command);
    return [{ ...cold, work: cold.work + note }, ...warmRows(project, target, note, GOALS[1000])];
  };
  const rows = TARGETS.flatMap((target) => rowsOf(target, ''));
  for (const [file, text] of Object.entries(STUDIO_FILES)) {
    mkdirSync(dirname(join(project.root, file)), { recursive: true });
    writeFileSync(join(project.root, file), text);
  }
  return [...rows, ...rowsOf('bytecode', ', with a config, a nodes crate and a plugin')];
}

function tenThousandClassRows(project: BenchProject): Row[] {
  const preload = join(project.root, 'report-peak-memory.cjs');
  writeFileSync(preload, REPORT_PEAK_MEMORY);
  const { stderr } = timeProcess([process.execPath, '--require', preload, PULSAR_BIN, 'build'], project.root);
  rmSync(preload);
  const memory = { work: 'Peak memory of a cold build, 10,000 classes', against: '', value: Number(stderr) / 1024 };
  return [
    coldRow(project, 3),
    ...TARGETS.flatMap((target) => warmRows(project, target, '', GOALS[10000])),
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

function warmRows(project: BenchProject, target: string, note: string, goals: (typeof GOALS)[1000]): Row[] {
  const command = ['build', '--target', target];
  const row = (what: string, goal: number, time: () => number): Row => {
    const work = `${what}, ${target}, ${sizeOf(project)}${note}`;
    return { work, against: 'node -e 0', target: goal, ...ratioOf(QUICK_RUNS, time, timeBareNode) };
  };
  // The second build takes note of the folders and class ids that the first one made.
  for (let run = 0; run < 2; run++) timeBuild(project, undefined, command);
  return [
    row('Nothing changed', goals.nothingChanged, () => timeBuild(project, 0, command)),
    row('One class changed', goals.oneChanged, () => {
      project.edit();
      return timeBuild(project, 1, command);
    }),
  ];
}
