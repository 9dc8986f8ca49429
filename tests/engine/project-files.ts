import { GraphBuilder, type PinTypes } from '../../src/nodes/builder/graph-builder.ts';
import { type FileContent, TestProject } from '../support/project.ts';
import type { Module } from './checker/format.ts';

/* The files of a project that today's engine made. */

export const graphFile = (name: string) => `classes/${name}.class/graph_save.json`;
export const moduleFile = (name: string) => `target/pulsar/scripts/${name}/module.json`;

/** Each class has its name for its id. */
export function engineProject(classes: readonly GraphBuilder[], files: Record<string, FileContent> = {}) {
  const project = new TestProject({ 'Pulsar.toml': '[project]\nname = "Test"\n', ...files });
  for (const g of classes) {
    project.write(graphFile(g.name), g.save());
    project.write(`classes/${g.name}.class/class.json`, { class_id: g.name });
  }
  return project;
}

export function draw(name: string, fill: (g: GraphBuilder) => unknown, traits: string[] = []) {
  const g = new GraphBuilder(name, { traits });
  fill(g);
  return g;
}

/** The lists of a module's JSON that say how it meets the engine, sorted. */
export function outlineOf(text: string) {
  const { events = [], subscriptions = [], imports } = JSON.parse(text);
  const scopeName = (scope: unknown) => (typeof scope === 'string' ? scope : 'Component');
  const names = (items: Module['imports']) => items.map(({ name }) => name).sort();
  return {
    events: names(events),
    subscriptions: (subscriptions as { event: { Name: string }; scope: unknown }[])
      .map(({ event, scope }) => `${event.Name} ${scopeName(scope)}`)
      .sort(),
    imports: names(imports),
  };
}

interface Method {
  params?: Record<string, string | object>;
  returns?: string;
  defaultBody?: string;
}

export function traitFile(id: string, methods: Record<string, Method>, more: object = {}) {
  const type = (saved: string | object) => (typeof saved === 'string' ? { kind: 'Primitive', name: saved } : saved);
  return {
    schemaVersion: 1,
    typeKind: 'trait',
    id,
    name: `${id}-name`,
    displayName: id,
    methods: Object.entries(methods).map(([name, { params = {}, returns = '()', defaultBody }]) => ({
      name,
      signature: {
        params: Object.entries(params).map(([param, saved]) => ({ name: param, type: type(saved) })),
        return: type(returns),
      },
      defaultBody,
    })),
    meta: {},
    ...more,
  };
}

export function prefabFile(...components: [name: string, slot: string, data?: object][]) {
  return { components: components.map(([class_name, slot_id, data = {}]) => ({ slot_id, class_name, data })) };
}

const PHASES = ['Started', 'Ongoing', 'Triggered', 'Completed', 'Canceled'];
const VALUE_PINS: Record<string, [pins: PinTypes, lowering: string]> = {
  bool: [{ Pressed: 'bool' }, 'Pressed=bool:value'],
  axis1d: [{ Value: 'f64' }, 'Value=f64:value'],
  axis2d: [{ Value: 'Vec2' }, 'Value=vec2:x,y'],
  axis3d: [{ Value: 'Vec3' }, 'Value=vec3:x,y,z'],
};

/** The editor's node for an input action. */
export function onAction(g: Pick<GraphBuilder, 'custom'>, id: string, name: string, valueType = 'bool') {
  const [pins, lowering] = VALUE_PINS[valueType];
  const node = g.custom(`event::family::input.action:${id}`, {
    inputs: { component_ref: 'PlayerInputComponent' },
    outputs: {
      ...Object.fromEntries(PHASES.map((phase) => [phase, 'exec'])),
      ...pins,
      Elapsed: 'f64',
      TriggeredFor: 'f64',
      Entity: 'Entity',
    },
  });
  const settings = {
    action: id,
    family: 'input.action',
    phases: PHASES.join().toLowerCase(),
    events: PHASES.map((phase) => `${phase}=input::${name}.${phase.toLowerCase()}`).join(),
    lowering: `${lowering};Elapsed=f64:elapsed;TriggeredFor=f64:triggered_for;Entity=entity:entity`,
    component_type: 'PlayerInputComponent',
    scope: 'self',
  };
  for (const [key, value] of Object.entries(settings)) node.properties.set(key, value);
  return node;
}

export function onComponent(g: GraphBuilder, component: string, event: string, fields: PinTypes = {}) {
  const node = g.custom(`event::on_component::${event}`, {
    inputs: { component_ref: component },
    outputs: { Body: 'exec', ...fields },
  });
  node.properties.set('component_type', component);
  return node;
}

export function slotReference(g: GraphBuilder, component: string, slot: string) {
  const node = g.custom(`get_component_ref::${component}::0`, { outputs: { component } });
  node.properties.set('slot_id', slot);
  return node;
}
