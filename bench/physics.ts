import { cpSync, mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { GraphBuilder } from '../src/nodes/builder/graph-builder.ts';
import type { Row } from './row.ts';

const PULSAR = fileURLToPath(new URL('../bin/pulsar.js', import.meta.url));
const HARNESS = fileURLToPath(new URL('physics', import.meta.url));

/** Every run steps the same frames, so each frame's best time counts, on either side. */
const RUNS = 7;

interface Run {
  readonly times: readonly [ours: number, alone: number][];
  readonly collisions: number;
  readonly same: number;
}

/** The project that bench/physics is built against. */
export function physicsProject(): Record<string, string> {
  const g = new GraphBuilder('Crate').variable('hits', 'i64', 0);
  const fields = { entity: 'Entity', component: 'Entity', other: 'Entity' };
  g.listen('physics::ColliderComponent.collision_enter', fields).next(
    g.set('hits', g.node('add', { a: g.get('hits'), b: 1 })),
  );
  const components = [{ class_name: 'RigidBodyComponent' }, { class_name: 'ColliderComponent' }];
  return {
    'pulsar.config.ts': "export default { systems: ['physics'] };",
    'assets/blueprints/Crate.class/graph_save.json': g.save(),
    'assets/blueprints/Crate.class/prefab.json': JSON.stringify({ components }),
  };
}

/** Times a world of bodies with classes against Rapier stepping the same scene, in one release binary. */
export async function physicsRows(): Promise<Row[]> {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'pulsar-physics-'));
  const cwd = folder.path;
  cpSync(HARNESS, cwd, { recursive: true });
  for (const [path, text] of Object.entries(physicsProject())) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  await execa(process.execPath, [PULSAR, 'build', '--release', '--no-cargo'], { cwd });
  const runs: Run[] = [];
  for (let run = 0; run < RUNS; run++)
    runs.push(JSON.parse((await execa('cargo', ['run', '--release'], { cwd })).stdout));

  const [{ times, collisions, same }] = runs;
  const milliseconds = (side: number) => {
    const best = times.map((_, frame) => Math.min(...runs.map((run) => run.times[frame][side])));
    return best.reduce((sum, time) => sum + time) / times.length / 1e6;
  };
  const [ours, alone] = [milliseconds(0), milliseconds(1)];
  return [
    {
      work: '1,000 bodies, each with a class that hears collisions',
      against: 'Rapier stepping the same scene',
      value: ours / alone,
      target: 1.15,
      detail: `${ours.toFixed(2)} ms a frame against ${alone.toFixed(2)}; ${collisions} events; ${same} bodies end alike`,
    },
  ];
}
