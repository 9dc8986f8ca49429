import { badSetting, badType, hostConflict, suspectHostFunction } from '../../diagnostics/catalogue/passes.ts';
import { nearMatch } from '../../diagnostics/near-match.ts';
import type { Pin } from '../../graph/model.ts';
import { settingOf } from '../../graph/node-types.ts';
import { savedTypeText } from '../../graph/pins.ts';
import { componentType, ENTITY, findInType, makeType, substitute, tupleOf, UNIT } from '../../graph/types.ts';
import { compareBytes } from '../../ir/constants.ts';
import { hostFunction } from '../../nodes/library/host-function.ts';
import type { Field, NodeMetadata } from '../../nodes/library/metadata.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatNode } from '../flat-graph.ts';
import { dataPins } from '../saved-pins.ts';
import { describeFields, Signature, sameTypes, signatureOf } from '../signature.ts';

const COMPONENT_MEMBER = /^comp_(get_prop|set_prop|call)::(.+)::([^:]+)$/;
const COMPONENT_REFERENCE = /^get_component_ref::(.+?)(?:::\d+)?$/;
const MEMBER_PREFIXES: Record<string, string> = { get_prop: 'get_', set_prop: 'set_', call: '' };
const RECEIVER_PINS = ['component_ref', 'self'];
/** Further off than this, a host function's name is more likely meant than mistyped. */
const SUSPECT_EDITS = 2;

/** Nodes that reach components and objects. Gives undefined for one that has been reported. */
export function resolveComponentNode(
  context: ClassContext,
  node: FlatNode,
  type: string,
): Signature | 'unknown' | undefined {
  const member = COMPONENT_MEMBER.exec(type);
  if (member) return componentMember(context, node, member[1]!, member[2]!, member[3]!);
  const reference = COMPONENT_REFERENCE.exec(type);
  if (reference) return componentReference(context, node, reference[1]!);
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
  return signatureOf(metadata).with({ inputs: [receiver, ...rest], anyOutputName: true });
}

function conversion(input: Field, output: Field['type']): Signature {
  const signature = new Signature('convert', output.text, [input], [{ name: 'result', type: output }]);
  signature.anyOutputName = true;
  return signature;
}

function componentReference(context: ClassContext, node: FlatNode, component: string): Signature {
  const pin = dataPins(node.saved.inputs)[0]?.id ?? 'entity';
  const signature = conversion({ name: pin, type: ENTITY }, componentType(component));
  signature.role = 'slot';
  const id = settingOf(node.saved, 'slot_id');
  if (id === undefined) return signature;
  const { slots } = context.document;
  const index = slots.filter((slot) => slot.component === component).findIndex((slot) => slot.id === id);
  if (index < 0 && slots.length > 0) {
    context.findings.at(node, undefined, badSetting, node.label, 'slot_id', `is not a ${component} of the prefab`);
  }
  signature.slot = { id, index: Math.max(index, 0) };
  return signature;
}

function objectSearch(context: ClassContext, node: FlatNode, by: string, pin?: string): Signature {
  const metadata = context.environment.nodes.node(`native::world::find_by_${by}`)!;
  const name = pin ?? dataPins(node.saved.inputs)[0]?.id ?? by;
  return signatureOf(metadata).with({ inputs: [{ name, type: metadata.params[0]!.type }], anyOutputName: true });
}

function objectLiteral(context: ClassContext, node: FlatNode): Signature | undefined {
  const setting = ['stable_id', 'object'].find((name) => node.saved.properties[name] !== undefined) ?? 'stable_id';
  const value = node.saved.properties[setting];
  const id = typeof value === 'object' && value !== null && 'stable_id' in value ? value.stable_id : value;
  if (typeof id !== 'string' || id === '') {
    context.findings.at(node, undefined, badSetting, node.label, setting, 'does not name an object');
    return undefined;
  }
  const signature = objectSearch(context, node, 'stable_id', setting);
  signature.presetText = id;
  return signature;
}

/** A `native::` node that no library declares. */
export function resolveHostNode(context: ClassContext, node: FlatNode, name: string): Signature | undefined {
  const [, owner, member, ...more] = name.split('::');
  const ownerType = member === undefined || more.length > 0 ? undefined : context.parseType(owner!);
  if (typeof ownerType !== 'object' || ownerType.kind !== 'component') return hostSignature(context, node, name, null);
  const pins = dataPins(node.saved.inputs);
  const only = pins.length === 1 ? pins[0]! : undefined;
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
    // Older editors saved `Any` on component pins: the wires decide then.
    if (typeof type === 'string' || !type.open) {
      const checked = context.valueType(text, `Pin \`${pin.id}\``, node);
      usable &&= !checked.open;
      return { name: pin.id, type: checked.runtime };
    }
    if (findInType(type, ({ kind }) => kind === 'opaque')) {
      context.findings.at(node, pin.id, badType, `Pin \`${pin.id}\``, text, 'a graph cannot hold such a value');
      usable = false;
    }
    const fresh = (): Field['type'] => makeType('generic', generics[generics.push(`T${generics.length}`) - 1]!);
    return { name: pin.id, type: substitute(type.runtime, fresh) };
  };
  const params = dataPins(node.saved.inputs).filter(({ id }) => id !== receiver?.name);
  const inputs = [...(receiver ? [receiver] : []), ...params.map(fieldOf)];
  const parts = dataPins(node.saved.outputs).map(fieldOf);
  if (!usable) return undefined;
  const outputs = parts.length > 1 ? [{ name: '', type: tupleOf(parts.map(({ type }) => type)) }, ...parts] : parts;
  const signature = new Signature('host', name, inputs, outputs);
  signature.generics = generics;
  return signature;
}

/** Makes metadata for each host function that the class calls, now that the types of its pins are known. */
export function declareHostFunctions(context: ClassContext, nodes: readonly FlatNode[]): void {
  const { findings, environment } = context;
  const declared = new Map<string, { metadata: NodeMetadata; node: FlatNode; asSaved: Signature }>();
  const callers = nodes.filter((node) => node.signature.role === 'host' && node.reachable);
  for (const node of callers.sort((a, b) => compareBytes(a.id, b.id))) {
    let first = declared.get(node.signature.name);
    if (first?.asSaved === node.signature) {
      node.signature = first.node.signature;
      continue;
    }
    if (first) orderInputsLike(node, first.node.signature.inputs);
    const { signature } = node;
    const own = hostMetadata(signature);
    if (!first) {
      first = { metadata: own, node, asSaved: signature };
      declared.set(own.name, first);
      const near = nearMatch(own.name, environment.nodes.nodeNames(), SUSPECT_EDITS);
      if (near !== undefined) findings.at(node, undefined, suspectHostFunction, own.name, near);
    }
    const { metadata } = first;
    const agrees = sameTypes(own.params, metadata.params) && spellHostResult(own) === spellHostResult(metadata);
    if (!agrees) findings.at(node, undefined, hostConflict, own.name, spell(own), first.node.node, spell(metadata));
    node.signature = signature.with({ role: 'call', metadata: agrees ? metadata : own, effectful: true, typeArgs: [] });
  }
}

/** Saved pins come in any order, and a call goes by position. */
function orderInputsLike(node: FlatNode, wanted: readonly Field[]): void {
  const { signature, inputs } = node;
  const order = wanted.map((field) => signature.inputs.findIndex(({ name }) => name === field.name));
  if (order.length !== signature.inputs.length || order.includes(-1)) return;
  node.signature = signature.with({ inputs: order.map((from) => signature.inputs[from]!) });
  node.inputs = order.map((from) => inputs[from]);
  node.inputs.forEach((input, index) => {
    if (input?.kind === 'wire') input.input = index;
  });
}

/** Several outputs go by position too, so their names count. */
export function spellHostResult({ returns, outputs }: NodeMetadata): string {
  return outputs.length > 1 ? `(${describeFields(outputs)})` : returns.text;
}

function spell(metadata: NodeMetadata): string {
  return `\`(${describeFields(metadata.params)}) -> ${spellHostResult(metadata)}\``;
}

export function hostMetadata({ name, inputs, outputs }: Signature): NodeMetadata {
  const isReceiver = (field: Field, index: number): boolean => index === 0 && RECEIVER_PINS.includes(field.name);
  return hostFunction({
    name,
    params: inputs.map((field, index) => (isReceiver(field, index) ? { name: 'component', type: field.type } : field)),
    returns: outputs[0]?.type ?? UNIT,
    // A lone output is listed only if it is an in-out parameter, which the engine must know of.
    outputs: outputs.filter((output, index) => index > 0 || inputs.some((input) => input.name === output.name)),
  });
}
