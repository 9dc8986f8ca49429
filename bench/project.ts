import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { generateClass, type Shape } from './graphs.ts';
import { median } from './row.ts';

export const PULSAR_BIN = fileURLToPath(new URL('../bin/pulsar.js', import.meta.url));
/** Loading extra certificates would triple the start of every Node process, and flatter each ratio. */
export const ENVIRONMENT = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

/** Generating a class takes longer than compiling it, so larger projects repeat these. */
const DISTINCT_CLASSES = 250;
const texts = new Map<string, string>();

/** A project of 100-node classes in a temporary folder. */
export class BenchProject {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'pulsar-bench-')));
  private edits = 0;
  readonly size: number;

  constructor(size: number, shape: Shape = 'gameplay') {
    this.size = size;
    for (let index = 0; index < size; index++) {
      mkdirSync(this.folderOf(index), { recursive: true });
      writeFileSync(this.fileOf(index), textOf(index, shape));
    }
  }

  folderOf(index: number) {
    return join(this.root, `assets/blueprints/Class${index}.class`);
  }

  fileOf(index: number) {
    return join(this.folderOf(index), 'graph_save.json');
  }

  /** Gives the first class a meaning that it has not had. */
  edit() {
    writeFileSync(this.fileOf(0), generateClass({ nodes: 100, seed: DISTINCT_CLASSES + ++this.edits }));
  }

  removeOutputs() {
    for (const folder of ['.pulsar-cache', 'generated', 'target'])
      rmSync(join(this.root, folder), { recursive: true, force: true });
    for (let index = 0; index < this.size; index++) {
      rmSync(join(this.folderOf(index), 'events'), { recursive: true, force: true });
    }
  }

  remove() {
    rmSync(this.root, { recursive: true, force: true });
  }
}

function textOf(index: number, shape: Shape) {
  const seed = (index % DISTINCT_CLASSES) + 1;
  const key = `${shape} ${seed}`;
  if (!texts.has(key)) texts.set(key, generateClass({ nodes: 100, seed, shape }));
  return texts.get(key)!;
}

/** Runs a program to its end. One that fails would make any timing meaningless. */
export function timeProcess(command: readonly string[], cwd: string, env: Record<string, string> = {}) {
  const start = performance.now();
  const options = { cwd, env: { ...ENVIRONMENT, ...env }, encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  const { status, stdout, stderr } = spawnSync(command[0]!, command.slice(1), options);
  const ms = performance.now() - start;
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${stdout}${stderr}`);
  return { ms, stdout, stderr };
}

export function timeBareNode() {
  return timeProcess([process.execPath, '-e', '0'], tmpdir()).ms;
}

/** Takes the two in turn, so that a change in the machine's speed reaches both. */
export function ratioOf(runs: number, ours: () => number, reference: () => number) {
  const samples = Array.from({ length: runs }, () => [ours(), reference()] as const);
  const [time, referenceTime] = [median(samples.map(([ms]) => ms)), median(samples.map(([, ms]) => ms))];
  return { value: time / referenceTime, detail: `${time.toFixed(1)} ms, ${referenceTime.toFixed(1)} ms` };
}
