import { classNodeType, PRESET_PREFIX } from '../../graph/node-types.ts';
import { ENTITY, makeType, type Type } from '../../graph/types.ts';
import { type Field, type NodeMetadata, PLAIN_NODE } from './metadata.ts';

/* The nodes that follow from a class's variables. */

const CATEGORY = 'Classes';
const POSITION = ['x', 'y', 'z'].map((name) => ({ name, type: makeType('float', 'f32') }));

export function getterNode(className: string, { name, type }: Field): NodeMetadata {
  return {
    ...PLAIN_NODE,
    name: classNodeType({ action: 'get', className, variable: name }),
    category: CATEGORY,
    doc: `The variable \`${name}\` of an instance of ${className}. Fails if the entity is not one.`,
    params: [{ name: 'entity', type: ENTITY }],
    returns: type,
    effects: 'world',
    fails: true,
  };
}

export function spawnNode(
  action: 'spawn' | 'spawn_child',
  className: string,
  variables: readonly Field[],
): NodeMetadata {
  const presets = variables.map(({ name, type }) => ({ name: PRESET_PREFIX + name, type }));
  return {
    ...PLAIN_NODE,
    name: classNodeType({ action, className }),
    kind: 'fn',
    category: CATEGORY,
    doc: `\`native::world::${action}\` for ${className}. Each variable whose pin has a wire or a value is set before \`begin_play\`.`,
    params: [...(action === 'spawn_child' ? [{ name: 'parent', type: ENTITY }] : []), ...POSITION, ...presets],
    returns: ENTITY,
    effects: 'world',
    fails: true,
  };
}

export function nodesOfClass(className: string, variables: readonly Field[]): NodeMetadata[] {
  const spawns = (['spawn', 'spawn_child'] as const).map((action) => spawnNode(action, className, variables));
  return [...spawns, ...variables.map((variable) => getterNode(className, variable))];
}

const ANY: Type = makeType('generic', 'T');
const TEXT: Type = makeType('pointer', '&', [makeType('string', 'str')]);

/** A function of the runtime that those nodes are lowered to. Graphs cannot name it, since it checks no types. */
function helper(name: string, params: readonly Field[], returns: Type): NodeMetadata {
  return {
    ...PLAIN_NODE,
    name: `class::${name}`,
    kind: 'fn',
    generics: [{ name: 'T', bounds: ['Dynamic'] }],
    params: [{ name: 'entity', type: ENTITY }, ...params],
    returns,
    effects: 'world',
    fails: true,
    rust: { path: `pulsar_runtime::instances::${name}`, takesContext: true, feature: null },
  };
}

const named = (name: string): Field => ({ name, type: TEXT });

export const READ_VARIABLE: NodeMetadata = helper(
  'variable',
  [{ ...named('class'), names: 'class' }, named('name')],
  ANY,
);
export const PRESET_VARIABLE: NodeMetadata = helper(
  'preset',
  [named('name'), { name: 'value', type: ANY }],
  PLAIN_NODE.returns,
);
