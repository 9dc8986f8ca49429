import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import type { Row } from './row.ts';
import { TYPE_FILES } from './structs.ts';
import { DELTA_TIME, PASSES } from './workload.ts';
import { workloads } from './workloads.ts';

const PULSAR = fileURLToPath(new URL('../bin/pulsar.js', import.meta.url));
const HARNESS = fileURLToPath(new URL('vm', import.meta.url));
const LUA = 'luajit';
const AGAINST = "LuaJIT's interpreter";

/** The two sides take turns, and each one's best round counts: whatever else the machine does can only add time. */
const TURNS = 5;
const ROUNDS = 40;
const FRAMES_PER_ROUND = 10;

/** Times the VM, with cargo's default release profile, against LuaJIT's interpreter. */
export async function vmRows(): Promise<Row[]> {
  if ((await execa(LUA, ['-v'], { reject: false })).failed) {
    console.error(`${LUA} is not installed, so the VM's rows are left out.`);
    return [];
  }
  const root = mkdtempSync(join(tmpdir(), 'pulsar-vm-'));
  try {
    cpSync(HARNESS, root, { recursive: true });
    for (const [file, text] of Object.entries(TYPE_FILES)) writeFileSync(join(root, file), text);
    const all = workloads();
    for (const { name, text } of all.flatMap(({ classes }) => classes)) {
      const folder = join(root, 'assets/blueprints', `${name}.class`);
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, 'graph_save.json'), text);
    }
    await execa(process.execPath, [PULSAR, 'build', '--release', '--no-cargo'], { cwd: root });
    await execa('cargo', ['build', '--release', '--target-dir', 'target'], { cwd: root });

    const rows: Row[] = [];
    for (const { title, name, instances } of all) {
      const args = [name, instances, ROUNDS, FRAMES_PER_ROUND, DELTA_TIME, PASSES].map(String);
      let vm = Number.POSITIVE_INFINITY;
      let lua = Number.POSITIVE_INFINITY;
      for (let turn = 0; turn < TURNS; turn++) {
        const ours = await measure(join(root, 'target/release/vm-bench'), args);
        vm = Math.min(vm, ours.time);
        const theirs = await measure(LUA, ['-joff', join(root, 'workloads.lua'), ...args]);
        if (ours.checksum !== theirs.checksum) throw new Error(`The VM and Lua disagree on ${name}.`);
        lua = Math.min(lua, theirs.time);
      }
      const detail = `${(vm / 1000).toFixed(1)} µs a frame against ${(lua / 1000).toFixed(1)}`;
      rows.push({ work: `The VM: ${title}`, against: AGAINST, value: vm / lua, target: 1, detail });
    }
    const mean = Math.exp(rows.reduce((sum, { value }) => sum + Math.log(value), 0) / rows.length);
    return [...rows, { work: 'The VM: the geometric mean of these', against: AGAINST, value: mean, target: 0.5 }];
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

async function measure(program: string, args: readonly string[]): Promise<{ time: number; checksum: string }> {
  const [time, checksum] = (await execa(program, args)).stdout.split(' ') as [string, string];
  return { time: Number(time), checksum };
}
