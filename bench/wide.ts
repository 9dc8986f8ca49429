import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { coldRow, sizeOf, timeBuild, withProject } from './build.ts';
import { generateClass, SHAPES } from './graphs.ts';
import { BenchProject, ENVIRONMENT, PULSAR_BIN, ratioOf, timeBareNode, timeProcess } from './project.ts';
import { median, type Row } from './row.ts';

const RUNS = 5;
const HUGE_CLASS_NODES = 64_000;
const RELEASE = ['build', '--release', '--no-cargo'];
const SCENARIO = { spawn: { it: 'Class0' }, steps: [{ frames: 60 }] };

/** Every other command on one class and on 10,000, then cold builds of other shapes. */
export async function wideRows(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const size of [1, 10_000]) {
    const project = new BenchProject(size);
    try {
      rows.push(...commandRows(project), await watcherStartRow(project));
    } finally {
      project.remove();
    }
  }
  const shaped = (project: BenchProject, note: string) => {
    const row = coldRow(project, RUNS);
    return [{ ...row, work: `${row.work}, ${note}` }];
  };
  for (const shape of SHAPES.slice(1)) rows.push(...withProject(1000, (project) => shaped(project, shape), shape));
  const withHugeClass = (project: BenchProject) => {
    writeFileSync(project.fileOf(999), generateClass({ nodes: HUGE_CLASS_NODES }));
    return shaped(project, 'one of 64,000 nodes');
  };
  return [...rows, ...withProject(1000, withHugeClass)];
}

function commandRows(project: BenchProject): Row[] {
  const runs = project.size === 1 ? RUNS : 1;
  const again = (command: string[], time: () => number): Row => {
    time();
    const work = `${command.join(' ')} again, ${sizeOf(project)}`;
    const target = project.size > 1 ? 10 : undefined;
    return { work, against: 'node -e 0', target, ...ratioOf(RUNS, time, timeBareNode) };
  };
  const played = (command: string[]) =>
    again(command, () => timeProcess([process.execPath, PULSAR_BIN, ...command], project.root).ms);
  const rows = [['check'], RELEASE].flatMap((command) => [
    coldRow(project, runs, undefined, command),
    again(command, () => timeBuild(project, 0, command)),
  ]);
  writeFileSync(join(project.folderOf(0), 'Class0.test.json'), JSON.stringify(SCENARIO));
  return [...rows, played(['run', 'Class0']), played(['test'])];
}

async function watcherStartRow(project: BenchProject): Promise<Row> {
  timeBuild(project);
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    const args = [PULSAR_BIN, 'build', '--watch', '--format', 'json'];
    const child = spawn(process.execPath, args, { cwd: project.root, env: ENVIRONMENT });
    await once(child.stdout, 'data');
    times.push(performance.now() - start);
    child.kill('SIGINT');
    await once(child, 'close');
  }
  const [time, bare] = [median(times), median(Array.from({ length: RUNS }, timeBareNode))];
  const detail = `${time.toFixed(1)} ms, ${bare.toFixed(1)} ms`;
  return { work: `The watcher's first report, ${sizeOf(project)}`, against: 'node -e 0', value: time / bare, detail };
}
