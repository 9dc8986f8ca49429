import { badSetting, badType } from '../../diagnostics/catalogue/passes.ts';
import type { Pin } from '../../graph/model.ts';
import { settingOf } from '../../graph/node-types.ts';
import { savedTypeText } from '../../graph/pins.ts';
import { componentType, ENTITY, findInType, makeType, substitute } from '../../graph/types.ts';
import type { Field } from '../../nodes/library/metadata.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatNode } from '../flat-graph.ts';
import { dataPins } from '../saved-pins.ts';
import { makeSignature, type Signature, type SignatureOf, signatureOf, withPins } from '../signature.ts';
import { RECEIVER_PINS, withWhole } from '../types/declare-host-functions.ts';
import { findSlot } from './resolve-slots.ts';

const COMPONENT_MEMBER = /^comp_(get_prop|set_prop|call)::(.+)::([^:]+)$/;
const COMPONENT_REFERENCE = /^get_component_ref::(.+?)(?:::\d+)?$/;
const MEMBER_PREFIXES: Record<string, string> = { get_prop: 'get_', set_prop: 'set_', call: '' };

/** Resolves a node that reaches a component or an object. It returns undefined for a node that it has reported. */
export function resolveComponentNode(
  context: ClassContext,
  node: FlatNode,
  type: string,
): Signature | 'unknown' | undefined {
  const [, access, component, member] = COMPONENT_MEMBER.exec(type) ?? [];
  if (access && component && member) return componentMember(context, node, access, component, member);
  const [, referenced] = COMPONENT_REFERENCE.exec(type) ?? [];
  if (referenced) return componentReference(context, node, referenced);
  if (type === 'find_object_by_name') return objectSearch(context, node, 'name');
  if (type === 'find_object_by_stable_id') return objectSearch(context, node, 'stable_id');
  return type === 'object_ref_literal' ? objectLiteral(context, node) : 'unknown';
}

function componentMember(
  context: ClassContext,
  node: FlatNode,
  access: string,
  component: string,
  member: string,
): Signature | undefined {
  const { nodes } = context.environment;
  const name = `native::${component}::${MEMBER_PREFIXES[access]}${member}`;
  const receiver = { name: 'component_ref', type: componentType(component) };
  const metadata = nodes.node(name) ?? (access === 'get_prop' ? nodes.node(`native::${component}::${member}`) : null);
  if (metadata?.params[0]?.type.runtime !== receiver.type) return hostSignature(context, node, name, receiver);
  const rest = metadata.params.slice(1).map((param) => (access === 'set_prop' ? { ...param, name: 'value' } : param));
  return withPins(signatureOf(metadata), { inputs: [receiver, ...rest], anyOutputName: true });
}

function conversion(input: Field, type: Field['type']): SignatureOf<'convert'> {
  const outputs = [{ name: 'result', type }];
  return makeSignature({ role: 'convert', name: type.text, inputs: [input], outputs, anyOutputName: true });
}

function componentReference(context: ClassContext, node: FlatNode, component: string): Signature {
  const pin = dataPins(node.saved.inputs)[0]?.id ?? 'entity';
  const ofEntity = conversion({ name: pin, type: ENTITY }, componentType(component));
  const id = settingOf(node.saved, 'slot_id');
  const slot = id === undefined ? null : findSlot(context, node, component, id);
  return makeSignature({ ...ofEntity, role: 'slot', slot });
}

function objectSearch(context: ClassContext, node: FlatNode, by: string, pin?: string): SignatureOf<'call'> {
  const search = signatureOf(context.standardNode(`native::world::find_by_${by}`));
  const name = pin ?? dataPins(node.saved.inputs)[0]?.id ?? by;
  return withPins(search, { inputs: search.inputs.map(({ type }) => ({ name, type })), anyOutputName: true });
}

function objectLiteral(context: ClassContext, node: FlatNode): Signature | undefined {
  const setting = ['stable_id', 'object'].find((name) => node.saved.properties[name] !== undefined) ?? 'stable_id';
  const value = node.saved.properties[setting];
  const id = typeof value === 'object' && value !== null && 'stable_id' in value ? value.stable_id : value;
  if (typeof id !== 'string' || id === '') {
    context.findings.at(node, undefined, badSetting, node.label, setting, 'does not name an object');
    return undefined;
  }
  return makeSignature({ ...objectSearch(context, node, 'stable_id', setting), presetText: id });
}

/** A `native::` node that no library declares. */
export function resolveHostNode(context: ClassContext, node: FlatNode, name: string): Signature | undefined {
  const [, owner = '', member, ...more] = name.split('::');
  const ownerType = member === undefined || more.length > 0 ? undefined : context.parseType(owner);
  if (typeof ownerType !== 'object' || ownerType.kind !== 'component') return hostSignature(context, node, name, null);
  const pins = dataPins(node.saved.inputs);
  const only = pins.length === 1 ? pins[0] : undefined;
  if (member === 'of' && only) return conversion({ name: only.id, type: ENTITY }, ownerType);
  if (member === 'entity' && only) return conversion({ name: only.id, type: ownerType }, ENTITY);
  const receiver = pins.find(({ id }) => RECEIVER_PINS.includes(id));
  return hostSignature(context, node, name, receiver ? { name: receiver.id, type: ownerType } : null);
}

function hostSignature(
  context: ClassContext,
  node: FlatNode,
  name: string,
  receiver: Field | null,
): Signature | undefined {
  const generics: string[] = [];
  let usable = true;
  const fieldOf = (pin: Pin): Field => {
    const text = savedTypeText(pin);
    const type = context.parseType(text);
    // Older editors saved `Any` on the pins of components. Such a pin gets its type from its wires.
    if (typeof type === 'string' || !type.open) {
      const checked = context.valueType(text, `Pin \`${pin.id}\``, node);
      usable &&= !checked.open;
      return { name: pin.id, type: checked.runtime };
    }
    if (findInType(type, ({ kind }) => kind === 'opaque')) {
      context.findings.at(node, pin.id, badType, `Pin \`${pin.id}\``, text, 'a graph cannot hold such a value');
      usable = false;
    }
    const fresh = (): Field['type'] => {
      const generic = `T${generics.length}`;
      generics.push(generic);
      return makeType('generic', generic);
    };
    return { name: pin.id, type: substitute(type.runtime, fresh) };
  };
  const params = dataPins(node.saved.inputs).filter(({ id }) => id !== receiver?.name);
  const inputs = [...(receiver ? [receiver] : []), ...params.map(fieldOf)];
  const outputs = withWhole(dataPins(node.saved.outputs).map(fieldOf));
  return usable ? makeSignature({ role: 'host', name, inputs, outputs, generics }) : undefined;
}
