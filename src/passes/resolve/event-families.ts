import { ACTION_PHASES, type ActionValueType, actionEventName } from '../../graph/engine/input-actions.ts';
import type { GraphNode } from '../../graph/model.ts';
import { settingOf } from '../../graph/node-types.ts';
import { BOOL, ENTITY, FLOAT, makeType, type Type } from '../../graph/types.ts';
import { convert, literal, operation } from '../../ir/construct.ts';
import type { Expression, Origin } from '../../ir/program.ts';
import type { Field, NodeMetadataProvider } from '../../nodes/library/metadata.ts';
import type { Environment } from '../environment.ts';

/*
 * A family node hears several events that have the same fields, such as the phases of an input action. It has an exec
 * output for each event, and data outputs that are made from the fields.
 */

export const FAMILY_PREFIX = 'event::family::';
const INPUT_FAMILY = 'input.action';

/** For each way to make a pin: its type, and the kinds and number of the fields that it takes. */
const PIN_KINDS = new Map<string, { type: Type; from: readonly Type['kind'][]; count: number }>([
  ['f64', { type: FLOAT, from: ['float', 'int'], count: 1 }],
  ['entity', { type: ENTITY, from: ['entity'], count: 1 }],
  ['bool', { type: BOOL, from: ['float', 'int', 'bool'], count: 1 }],
  ['vec2', { type: makeType('value', 'Vec2'), from: ['float', 'int'], count: 2 }],
  ['vec3', { type: makeType('value', 'Vec3'), from: ['float', 'int'], count: 3 }],
]);

const ACTION_VALUE_PINS: Record<ActionValueType, string> = {
  bool: 'Pressed=bool:value',
  axis1d: 'Value=f64:value',
  axis2d: 'Value=vec2:x,y',
  axis3d: 'Value=vec3:x,y,z',
};
const ACTION_PINS = 'Elapsed=f64:elapsed;TriggeredFor=f64:triggered_for;Entity=entity:entity';

export interface Family {
  /** The event behind each exec output. */
  readonly events: ReadonlyMap<string, string>;
  /** How each data output is made: `vec2:x,y`. */
  readonly lowering: ReadonlyMap<string, string>;
}

export interface FamilyPin extends Field {
  /** The positions of the event's fields that it is made from. */
  readonly sources: readonly number[];
}

/** As the editor does, this takes the present name and type of the node's action, and else keeps what was saved. */
export function familyOf(node: GraphNode, environment: Environment): Family {
  const [family, ...choice] = node.node_type.slice(FAMILY_PREFIX.length).split(':');
  const events = pairsIn(settingOf(node, 'events'), ',');
  const id = settingOf(node, 'action') ?? choice.join(':');
  const action = family === INPUT_FAMILY && id !== '' ? environment.action(id) : undefined;
  if (!action) return { events, lowering: pairsIn(settingOf(node, 'lowering'), ';') };

  const listed = (settingOf(node, 'phases')?.split(',') ?? [...events.keys()]).map((it) => it.trim().toLowerCase());
  const phases = ACTION_PHASES.filter((phase) => listed.length === 0 || listed.includes(phase));
  const outputOf = (phase: string): string => phase.charAt(0).toUpperCase() + phase.slice(1);
  return {
    events: new Map(phases.map((phase) => [outputOf(phase), actionEventName(action.name, phase)])),
    lowering: pairsIn(`${ACTION_VALUE_PINS[action.valueType]};${ACTION_PINS}`, ';'),
  };
}

function pairsIn(text: string | undefined, separator: string): Map<string, string> {
  const items = text?.split(separator).filter((item) => item.trim() !== '') ?? [];
  return new Map(
    items.map((item) => {
      const [key = '', ...value] = item.split('=');
      return [key.trim(), value.join('=').trim()];
    }),
  );
}

/** The pin, or what is wrong with its recipe. */
export function familyPin(name: string, recipe: string, fields: readonly Field[]): FamilyPin | string {
  const [kindName = '', list = ''] = recipe.split(':');
  const kind = PIN_KINDS.get(kindName.trim());
  if (!kind) return `makes \`${name}\` as \`${kindName}\`, which is none of ${[...PIN_KINDS.keys()].join(', ')}`;
  const names = list.split(',').map((field) => field.trim());
  if (names.length !== kind.count) return `makes \`${name}\` from ${names.length} fields, but needs ${kind.count}`;
  const sources = names.map((wanted) =>
    fields.findIndex((it) => it.name === wanted && kind.from.includes(it.type.kind)),
  );
  const missing = names[sources.indexOf(-1)];
  if (missing === undefined) return { name, type: kind.type, sources };
  return `makes \`${name}\` from \`${missing}\`, but the event has no such field of a type that fits`;
}

/** A pin's value, given the fields that its `sources` name. */
export function familyPinValue(
  origin: Origin,
  { type }: FamilyPin,
  fields: Expression[],
  nodes: NodeMetadataProvider,
): Expression {
  const args = fields.map((field) => (field.type.kind === 'int' ? convert(origin, FLOAT, field) : field));
  const node = type.kind === 'value' ? nodes.node(`native::${type.name}::new`) : undefined;
  if (node) return { kind: 'apply', type, origin, args, node, typeArgs: [] };
  const zero = literal(origin, FLOAT, 0);
  const [only = zero] = args;
  return only.type === type ? only : operation(origin, 'not_equals', [only, zero]);
}
