import { INT, listOf } from '../src/graph/types.ts';
import type { GraphBuilder, Input } from '../src/nodes/builder/graph-builder.ts';
import type { DataType, NodeMetadataProvider } from '../src/nodes/library/metadata.ts';
import { standardNodes } from '../src/nodes/library/standard.ts';
import { start, type Workload, workload } from './workload.ts';

const SLOTS = 16;

/** The editor's file for the type that these classes use, which a project of them needs. */
export const TYPE_FILES = {
  'hero.struct.json': JSON.stringify({
    schemaVersion: 1,
    typeKind: 'struct',
    name: 'hero',
    fields: [
      { name: 'health', type: { kind: 'Primitive', name: 'i64' } },
      { name: 'armor', type: { kind: 'Primitive', name: 'i64' } },
      { name: 'slots', type: { kind: 'Constructor', name: 'Vec', params: [{ kind: 'Primitive', name: 'i64' }] } },
    ],
  }),
};

/** What that file declares. */
const HERO: DataType = {
  name: 'Hero',
  kind: 'struct',
  rustPath: 'Hero',
  defaultVariant: 0,
  variants: [
    {
      name: 'Hero',
      shape: 'named',
      fields: [
        { name: 'health', type: INT },
        { name: 'armor', type: INT },
        { name: 'slots', type: listOf(INT) },
      ],
    },
  ],
};

const nodes: NodeMetadataProvider = {
  node: (name) => standardNodes.node(name),
  nodeNames: () => standardNodes.nodeNames(),
  dataType: (name) => (name === HERO.name ? HERO : undefined),
};

function withHero(name: string): GraphBuilder {
  return start(name, { nodes }).variable('hero', 'Hero', { armor: 3, slots: Array(SLOTS).fill(0) });
}

const field = (g: GraphBuilder, name: string) => g.node('break::Hero', { struct: g.get('hero') }).out(name);
const setField = (g: GraphBuilder, name: string, value: Input) =>
  g.set('hero', g.node(`set_field::Hero::${name}`, { struct: g.get('hero'), value }));
const add = (g: GraphBuilder, a: Input, b: Input) => g.node('add', { a, b });

/** `hero.health = (hero.health + i + hero.armor) % 101; result += hero.health` */
function heroHealth(): Workload {
  const g = withHero('HeroHealth');
  const loop = g.node('on_tick').next(g.node('for_loop', { count: g.get('count') }));
  const healed = add(g, add(g, field(g, 'health'), loop.out('index')), field(g, 'armor'));
  loop.on(
    'Body',
    setField(g, 'health', g.node('modulo', { a: healed, b: 101 })),
    g.set('result', add(g, g.get('result'), field(g, 'health'))),
  );
  return workload("change a struct's number", g);
}

/** `result += hero.slots[i % 16]; hero.slots[i % 16] += 1` */
function heroSlots(): Workload {
  const g = withHero('HeroSlots');
  const loop = g.node('on_tick').next(g.node('for_loop', { count: g.get('count') }));
  const index = g.node('modulo', { a: loop.out('index'), b: SLOTS });
  const slots = field(g, 'slots');
  const slot = g.node('array_get', { array: slots, index }).out('value');
  const changed = g.node('array_set', { array: slots, index, value: add(g, slot, 1) });
  loop.on('Body', g.set('result', add(g, g.get('result'), slot)), changed, setField(g, 'slots', changed));
  return workload("count in a struct's list", g);
}

export function structs(): Workload[] {
  return [heroHealth(), heroSlots()];
}
