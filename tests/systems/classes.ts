import { cpSync } from 'node:fs';
import { basename } from 'node:path';
import { componentsOf } from '../../src/assets/components.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { createNodeProvider } from '../../src/nodes/library/standard.ts';
import { SYSTEM_NAMES, systemOf } from '../../src/nodes/library/systems.ts';
import { packagePath } from '../../src/platform/package-files.ts';
import { classFile, type FileContent, TestProject } from '../support/project.ts';

const nodes = createNodeProvider(undefined, SYSTEM_NAMES);
const CONTACT = { entity: 'Entity', component: 'Entity', other: 'Entity' };
export const GEM_SOUND = 'assets/sounds/gem.wav';

/** A copy of the example game, with more files. */
export function vaultWith(files: Record<string, FileContent> = {}) {
  const project = new TestProject();
  const filter = (path: string) => !['.pulsar-cache', 'events', 'generated'].includes(basename(path));
  cpSync(packagePath('examples/vault'), project.root, { recursive: true, filter });
  return new TestProject(files, project.root);
}

export const prefabFile = (name: string) => `assets/blueprints/${name}.class/prefab.json`;

export function prefab(components: Record<string, object>) {
  return { components: Object.entries(components).map(([class_name, data]) => ({ class_name, data })) };
}

export function classFiles(name: string, components: Record<string, object>, draw?: (g: GraphBuilder) => void) {
  const g = new GraphBuilder(name, { nodes });
  if (draw) draw(g);
  else g.node('begin_play');
  return { [classFile(name)]: g.save(), [prefabFile(name)]: prefab(components) };
}

export const SYSTEM_NODES = nodes.nodeNames().flatMap((name) => [nodes.node(name)].filter((it) => it && systemOf(it)));

const NAMES = { key: 'Keyboard.KeyW', action: 'Move', mapping: 'assets/input/controls.inputmap', sound: GEM_SOUND };

/** It has every component, and on its first frame calls every node. */
function everything() {
  const components = Object.fromEntries([...componentsOf(SYSTEM_NAMES).keys()].map((name) => [name, {}]));
  return classFiles('Everything', components, (g) => {
    let last = g.node('begin_play');
    for (const [index, { name, kind, params, returns }] of SYSTEM_NODES.entries()) {
      const node = g.node(
        name,
        Object.fromEntries(params.flatMap((it) => (it.names ? [[it.name, NAMES[it.names]]] : []))),
      );
      if (kind === 'pure') g.variable(`read${index}`, returns.runtime.text);
      last = last.next(kind === 'pure' ? g.set(`read${index}`, node.out('result')) : node);
    }
    last.next(g.node('native::log::info', { message: 'Called them all.' }));
  });
}

export function testClasses() {
  return {
    ...everything(),
    ...classFiles('Floor', { ColliderComponent: { half_extents: [50, 0.5, 50] } }),
    ...classFiles('Ball', { RigidBodyComponent: { mass: 1.5 }, ColliderComponent: { shape: 'Sphere' } }, (g) => {
      g.variable('own', 'i64', 0).variable('heard', 'i64', 0).variable('height', 'f64', 0);
      const count = (name: string) => g.set(name, g.node('add', { a: g.get(name), b: 1 }));
      g.listen('physics::ColliderComponent.collision_enter', CONTACT).next(count('own'));
      g.custom('event::on_component::ColliderComponent.physics::ColliderComponent.collision_enter', {
        inputs: { component_ref: 'ColliderComponent' },
        outputs: { Body: 'exec', ...CONTACT },
      }).next(count('heard'));
      const ray = g.node('native::physics::raycast', {
        origin: g.node('native::Transform::position'),
        direction: g.node('native::Vec3::new', { y: -1 }),
        max_distance: 100,
      });
      g.node('on_tick').next(g.set('height', ray.out('distance')));
    }),
    ...classFiles('Cannon', {}, (g) => {
      g.variable('shots', 'i64', 0);
      const ball = g.node('native::world::spawn', { class: 'Ball', y: 2 });
      const of = { params: { entity: 'Entity' }, returns: 'RigidBodyComponent', pure: true };
      const kick = g.node('native::physics::add_impulse', {
        self: g.host('native::RigidBodyComponent::of', of, { entity: ball }),
        impulse: g.node('native::Vec3::new', { x: 10 }),
      });
      const pressed = g.node('native::input::was_key_pressed', { key: 'Mouse.Left' });
      const fires = g.node('on_tick').next(g.node('branch', { condition: pressed }));
      const bang = g.node('native::audio::play_at', {
        path: GEM_SOUND,
        position: g.node('native::Vec3::new', { z: -4 }),
      });
      fires.on('True', ball, kick, bang, g.set('shots', g.node('add', { a: g.get('shots'), b: 1 })));
    }),
  };
}
