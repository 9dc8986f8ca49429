import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { workloads } from './workloads.ts';

const PULSAR = fileURLToPath(new URL('../bin/pulsar.js', import.meta.url));
const HARNESS = fileURLToPath(new URL('native', import.meta.url));

export interface NativeRow {
  readonly title: string;
  /** Nanoseconds for one frame. */
  readonly generated: number;
  readonly direct: number;
  readonly ratio: number;
}

/** Times generated Rust against the same logic written directly, in one binary with cargo's default release profile. */
export async function benchNative(): Promise<NativeRow[]> {
  const root = mkdtempSync(join(tmpdir(), 'pulsar-native-'));
  try {
    cpSync(HARNESS, root, { recursive: true });
    const all = workloads();
    for (const { name, text } of all) {
      const folder = join(root, 'assets/blueprints', `${name}.class`);
      mkdirSync(folder, { recursive: true });
      writeFileSync(join(folder, 'graph_save.json'), text);
    }
    await execa(process.execPath, [PULSAR, 'build', '--release', '--no-cargo'], { cwd: root });
    await execa('cargo', ['build', '--release', '--offline', '--target-dir', 'target'], { cwd: root });

    const rows: NativeRow[] = [];
    for (const { title, name, instances } of all) {
      const { stdout } = await execa(join(root, 'target/release/native-bench'), [name, `${instances}`]);
      const [generated, direct] = stdout.split(' ').map(Number) as [number, number];
      rows.push({ title, generated, direct, ratio: generated / direct });
    }
    return rows;
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
