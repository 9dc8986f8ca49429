import { appendFileSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { generateClass } from './graphs.ts';
import { median, type Row } from './row.ts';
import { TYPE_FILES } from './structs.ts';
import { workloads } from './workloads.ts';

export const PULSAR = fileURLToPath(new URL('../bin/pulsar.js', import.meta.url));
const HARNESS = fileURLToPath(new URL('native', import.meta.url));

/** For both sides. Otherwise a loop that happens to cross a cache line takes half as long again, on either. */
const ALIGN_LOOPS = { RUSTFLAGS: '-C llvm-args=-align-loops=64' };

/** Branch prediction depends on where a process is loaded, so each side's best of several processes counts. */
const RUNS = 10;
const EDITS = 5;

export async function inNewProject(measure: (root: string) => Promise<Row[]>) {
  const root = mkdtempSync(join(tmpdir(), 'pulsar-native-'));
  try {
    return await measure(root);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

export function writeClass(root: string, name: string, text: string) {
  const folder = join(root, 'assets/blueprints', `${name}.class`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'graph_save.json'), text);
}

/** Times generated Rust against the same logic written directly, in one binary with cargo's default release profile. */
export function nativeRows() {
  return inNewProject(async (root) => {
    cpSync(HARNESS, root, { recursive: true });
    for (const [file, text] of Object.entries(TYPE_FILES)) writeFileSync(join(root, file), text);
    const all = workloads();
    for (const { name, text } of all.flatMap(({ classes }) => classes)) writeClass(root, name, text);
    await execa(process.execPath, [PULSAR, 'build', '--release', '--no-cargo'], { cwd: root });
    await execa('cargo', ['build', '--release', '--target-dir', 'target'], {
      cwd: root,
      env: ALIGN_LOOPS,
    });

    const rows: Row[] = [];
    for (const { title, name, instances } of all) {
      let generated = Number.POSITIVE_INFINITY;
      let direct = Number.POSITIVE_INFINITY;
      for (let run = 0; run < RUNS; run++) {
        const { stdout } = await execa(join(root, 'target/release/native-bench'), [name, `${instances}`]);
        const microseconds = stdout.split(' ').map((nanoseconds) => Number(nanoseconds) / 1000);
        generated = Math.min(generated, microseconds[0]!);
        direct = Math.min(direct, microseconds[1]!);
      }
      rows.push({
        work: `Generated Rust: ${title}`,
        against: 'the same logic in Rust',
        value: generated / direct,
        target: 1.05,
        detail: `${generated.toFixed(1)} µs a frame against ${direct.toFixed(1)}`,
      });
    }
    return rows;
  });
}

/** Times `pulsar build --release`, cargo included, from clean and after an edit. It takes some minutes. */
export async function releaseRows() {
  const ofCrate = await inNewProject((root) =>
    rebuildRows(root, 1000, 1 / 20, { 'one class': editClass(root, false) }),
  );
  const ofGame = await inNewProject((root) => {
    cpSync(HARNESS, root, { recursive: true });
    for (const [file, text] of Object.entries(TYPE_FILES)) writeFileSync(join(root, file), text);
    writeFileSync(join(root, 'pulsar.config.ts'), "export default { cargo: { manifestPath: 'Cargo.toml' } };");
    for (const { name, text } of workloads().flatMap(({ classes }) => classes)) writeClass(root, name, text);
    return rebuildRows(root, 200, 1 / 10, {
      'one class that calls the host': editClass(root, true),
      "the game's main.rs": (_, seed) => appendFileSync(join(root, 'main.rs'), `// ${seed}\n`),
    });
  });
  return [...ofCrate, ...ofGame];
}

type Edit = (index: number, seed: number) => void;

function editClass(root: string, callsHost: boolean): Edit {
  return (index, seed) => {
    const name = `Class${index}`;
    writeClass(root, name, generateClass({ nodes: 100, seed, name, callsHost }));
  };
}

/** The first kind of edit also makes the classes. */
async function rebuildRows(root: string, classes: number, target: number, edits: Record<string, Edit>) {
  const seconds = async () =>
    (await execa(process.execPath, [PULSAR, 'build', '--release'], { cwd: root })).durationMs / 1000;
  const [save] = Object.values(edits);
  for (let index = 0; index < classes; index++) save(index, index);
  const clean = await seconds();
  const rows: Row[] = [];
  for (const [edited, edit] of Object.entries(edits)) {
    const times: number[] = [];
    for (let index = 0; index < EDITS; index++) {
      edit(index, classes + index);
      times.push(await seconds());
    }
    rows.push({
      work: `--release after an edit to ${edited}, ${classes.toLocaleString('en')} classes of 100 nodes`,
      against: 'the clean build',
      value: median(times) / clean,
      target,
      detail: `${median(times).toFixed(1)} s against ${clean.toFixed(0)}`,
    });
  }
  return rows;
}
