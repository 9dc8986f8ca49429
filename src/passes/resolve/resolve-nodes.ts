import { capabilityNotListed } from '../../diagnostics/catalogue/engine-projects.ts';
import {
  capabilityDenied,
  deprecatedNode,
  unavailableNode,
  unknownNode,
  unknownVariable,
} from '../../diagnostics/catalogue/passes.ts';
import { ANY_CAPABILITY } from '../../graph/engine/settings.ts';
import { readClassNode } from '../../graph/node-types.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatGraph, FlatNode } from '../flat-graph.ts';
import { FLOW_NODES } from '../flow-nodes/table.ts';
import { brokenSignature, dataPins, hasExecPin, samePins } from '../saved-pins.ts';
import { declaredPins, JUNCTION, makeSignature, type Signature, signatureOf, withPins } from '../signature.ts';
import { resolveClassNode } from './resolve-class-nodes.ts';
import { resolveComponentNode, resolveHostNode } from './resolve-components.ts';
import { resolveDerivedNode } from './resolve-derived.ts';
import { EventResolver } from './resolve-events.ts';
import type { ClassVariables } from './resolve-variables.ts';

const OLDER_SPELLINGS: ReadonlyMap<string, string> = new Map([
  ['if_else', 'branch'],
  ['make_literal_int', 'make_literal_i64'],
  ['on_destroy', 'on_end_play'],
]);
const OLDER_PREFIX = /^(?:math\.|native::std::)/;

/** The standard nodes that ask about classes and traits, which the editor does not have. */
const CLASS_QUERY = /^(?:class|trait)::/;

/** These were once event nodes. Each is an error even if nothing leads to it, or its chain would vanish in silence. */
const RETIRED = new Set(['emit_event', 'on_event', 'remove_event_listener']);

/** Gives every node its signature, and gathers the class's handlers. */
export function resolveNodes(context: ClassContext, graph: FlatGraph, variables: ClassVariables): EventResolver {
  const resolver = new NodeResolver(context, variables);
  for (const node of graph.nodes) if (node.signature === JUNCTION && !node.port) resolver.resolve(node);
  resolver.events.finish(graph);
  for (const node of graph.nodes) {
    const { signature, saved } = node;
    if (signature.inputs.length > 0) node.inputs = new Array(signature.inputs.length);
    if (signature === JUNCTION) continue;
    node.isExec =
      signature.needsExec ||
      hasExecPin(saved.inputs) ||
      (saved.inputs.length + saved.outputs.length === 0 &&
        signature.role === 'call' &&
        signature.metadata.kind === 'fn');
  }
  return resolver.events;
}

function intrinsicSignature(metadata: NodeMetadata): Signature {
  const pins = declaredPins(metadata);
  const flow = FLOW_NODES.get(metadata.name);
  if (flow) return makeSignature({ role: 'flow', ending: flow.ending, ...pins, needsExec: true, ...flow.pins });
  if (metadata.name === 'get_delta_time') return makeSignature({ role: 'delta-time', ...pins, anyOutputName: true });
  throw new Error(`The compiler does not implement the intrinsic node \`${metadata.name}\`.`);
}

class NodeResolver {
  readonly events: EventResolver;
  /** The node types whose signature does not depend on the node, and that have nothing to report. */
  private readonly byType = new Map<string, Signature>([['reroute', JUNCTION]]);
  /** For the node types whose signature follows from their saved pins: the last such node. */
  private readonly lastOfType = new Map<string, FlatNode>();
  private readonly context: ClassContext;
  private readonly variables: ClassVariables;

  constructor(context: ClassContext, variables: ClassVariables) {
    this.context = context;
    this.variables = variables;
    this.events = new EventResolver(context);
  }

  resolve(node: FlatNode): void {
    const type = node.saved.node_type;
    node.signature =
      this.byType.get(type) ?? this.likeLast(node, type) ?? this.firstOfType(node, type) ?? brokenSignature(node.saved);
  }

  private likeLast({ saved }: FlatNode, type: string): Signature | undefined {
    const last = this.lastOfType.get(type);
    const isAlike = last && samePins(saved.inputs, last.saved.inputs) && samePins(saved.outputs, last.saved.outputs);
    return isAlike ? last.signature : undefined;
  }

  private firstOfType(node: FlatNode, savedType: string): Signature | undefined {
    const { context } = this;
    const accessed = /^[gs]et_/.test(savedType) ? this.variables.byName.get(savedType.slice(4)) : undefined;
    if (accessed) {
      const { variable, type } = accessed;
      if (!variable) return undefined;
      const outputs = [{ name: 'value', type }];
      const getter = { name: savedType, variable, outputs, anyOutputName: true };
      const signature = savedType.startsWith('set_')
        ? makeSignature({ role: 'set', ...getter, inputs: outputs, needsExec: true })
        : makeSignature({ role: 'get', ...getter });
      this.byType.set(savedType, signature);
      return signature;
    }

    const type = OLDER_SPELLINGS.get(savedType) ?? savedType.replace(OLDER_PREFIX, '');
    const metadata = context.environment.nodes.node(type);
    if (metadata) {
      if (!this.admit(node, metadata)) return undefined;
      if (metadata.kind === 'event') return this.events.declaredEntry(node, metadata);
      const signature = metadata.intrinsic ? intrinsicSignature(metadata) : signatureOf(metadata);
      if (CLASS_QUERY.test(type)) context.beyondEditor(node, `the node \`${type}\``);
      else if (metadata.deprecated === null) this.byType.set(savedType, signature);
      return signature;
    }
    if (EventResolver.claims(type)) {
      const signature = this.events.resolve(node, type);
      if (signature?.role === 'publish' && !signature.relays) this.byType.set(savedType, signature);
      return signature;
    }
    if (type.startsWith('conversion:')) return this.conversion(node, type.slice('conversion:'.length));
    const classNode = readClassNode(type);
    if (classNode) return resolveClassNode(context, node, classNode, this.variables);
    const derived = resolveDerivedNode(context, node, type);
    if (derived !== 'unknown') return derived;
    const signature = type.startsWith('native::')
      ? resolveHostNode(context, node, type)
      : resolveComponentNode(context, node, type);
    if (signature === 'unknown') {
      this.reportUnknown(node, savedType);
      return undefined;
    }
    if (signature?.role === 'host') this.lastOfType.set(savedType, node);
    return signature?.role !== 'call' || this.admit(node, signature.metadata) ? signature : undefined;
  }

  private admit(node: FlatNode, metadata: NodeMetadata): boolean {
    const { findings, options } = this.context;
    const { name, unavailable, capability, deprecated } = metadata;
    if (unavailable !== null) {
      if (RETIRED.has(name)) findings.always(findings.place(node), unavailableNode, name, unavailable);
      else findings.at(node, undefined, unavailableNode, name, unavailable);
      return false;
    }
    if (capability && !options.capabilities.some((allowed) => allowed === capability || allowed === ANY_CAPABILITY)) {
      const isListed = options.engine?.allowedCapabilities?.includes(capability) ?? true;
      findings.at(node, undefined, isListed ? capabilityDenied : capabilityNotListed, name, capability);
      return false;
    }
    if (deprecated !== null) findings.at(node, undefined, deprecatedNode, name, deprecated);
    if (metadata.provider !== 'standard') {
      for (const { type } of metadata.params) this.context.mention(type);
      this.context.mention(metadata.returns);
    }
    return true;
  }

  private conversion(node: FlatNode, id: string): Signature | undefined {
    const { nodes } = this.context.environment;
    const metadata = nodes.node(id.replace(/^std::/, '')) ?? nodes.node(`native::${id}`);
    if (metadata?.params.length !== 1 || metadata.intrinsic) {
      this.reportUnknown(node, node.nodeType);
      return undefined;
    }
    if (!this.admit(node, metadata)) return undefined;
    const inputs = metadata.params.map((param) => ({
      ...param,
      name: dataPins(node.saved.inputs)[0]?.id ?? param.name,
    }));
    return withPins(signatureOf(metadata), { inputs, anyOutputName: true });
  }

  private reportUnknown(node: FlatNode, type: string): void {
    const { context, variables } = this;
    const { findings } = context;
    const nearNode = context.suggestNode(type);
    if (/^[gs]et_/.test(type)) {
      const name = type.slice(4);
      const nearVariable = context.suggest('variable', name, () => variables.byName.keys());
      const hasValuePin = [...node.saved.inputs, ...node.saved.outputs].some(({ id }) => id === 'value');
      const hasResultPin = node.saved.outputs.some(({ id }) => id === 'result');
      if (nearVariable !== undefined || nearNode === undefined || (hasValuePin && !hasResultPin)) {
        findings.at(node, undefined, unknownVariable, type, name, nearVariable);
        return;
      }
    }
    findings.at(node, undefined, unknownNode, type, nearNode);
  }
}
