import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { GraphBuilder } from '../src/nodes/builder/graph-builder.ts';
import { inNewProject, PULSAR, writeClass } from './native.ts';
import type { Row } from './row.ts';

/** The class whose values `Unit` in save/main.rs holds too. */
export function unitClass() {
  const g = new GraphBuilder('Unit');
  const types = { health: 'i64', speed: 'f64', alert: 'bool', name: 'String', target: 'Entity', home: 'Vec3' };
  for (const [name, type] of Object.entries({ ...types, items: 'Vec<i64>' })) g.variable(name, type);
  const rest = g.event('rest', { gain: 'i64' });
  const health = g.node('add', { a: g.get('health'), b: rest.out('gain') });
  rest.next(g.node('delay', { milliseconds: 1000 }), g.set('health', health));
  return { name: 'Unit', text: g.save() };
}

/** Times a save and a restore of 100,000 instances, with cargo's default release profile. */
export function saveRows() {
  return inNewProject(async (root) => {
    cpSync(fileURLToPath(new URL('save', import.meta.url)), root, { recursive: true });
    writeClass(root, 'Unit', unitClass().text);
    await execa(process.execPath, [PULSAR, 'build', '--release', '--no-cargo'], { cwd: root });
    await execa('cargo', ['build', '--release', '--target-dir', 'target'], { cwd: root });
    const rows: Row[] = [];
    for (const waiting of [0, 50]) {
      const { stdout } = await execa(join(root, 'target/release/save-bench'), [`${waiting}`]);
      const [ours, plain] = stdout.split(' ').map(Number);
      rows.push({
        work: `Save and restore 100,000 instances, ${waiting}% of them waiting`,
        against: 'serde_json on the same values in plain structs',
        value: ours / plain,
        target: 2,
        detail: `${ours.toFixed(0)} ms against ${plain.toFixed(0)}`,
      });
    }
    return rows;
  });
}
