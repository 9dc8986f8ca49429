import type { BlueprintDocument, GraphNode, Macro } from '../../graph/model.ts';
import { boundaryOf, calledMacroId, EVENT_NODE, settingOf } from '../../graph/node-types.ts';
import type { NodeKind, NodeMetadataProvider } from '../../nodes/library/metadata.ts';
import { STAGES } from '../../nodes/library/shader-stages.ts';
import { hasExecPin } from '../../passes/saved-pins.ts';
import type { DocumentKind, NodeStyle } from '../model.ts';

type NodeFinder = Pick<NodeMetadataProvider, 'node'>;

/** A library's macros may be for classes or for materials. */
export function nodesFor(kind: DocumentKind, classNodes: NodeFinder, shaderNodes: NodeFinder): NodeFinder {
  if (kind === 'library') return { node: (name) => classNodes.node(name) ?? shaderNodes.node(name) };
  return kind === 'material' ? shaderNodes : classNodes;
}

/** What gives a saved node its name. */
export interface Vocabulary extends Pick<BlueprintDocument, 'variables' | 'events'> {
  readonly nodes: NodeFinder;
  macro(id: string): Macro | undefined;
}

export interface Heading {
  readonly title: string;
  readonly style: NodeStyle;
  readonly macro?: string;
}

const EVENT_VERBS: Record<string, string> = { on: 'On', send: 'Send', broadcast: 'Broadcast', to_class: 'To Class' };
const COMPONENT_VERBS: Record<string, string> = { get_prop: 'Get ', set_prop: 'Set ', call: '' };
const KIND_STYLES: Record<NodeKind, NodeStyle> = { pure: 'pure', fn: 'function', control_flow: 'flow', event: 'event' };

/** The title and colour that a node has in the editor. It never fails: a broken graph must still be drawn. */
export function headingOf(node: GraphNode, vocabulary: Vocabulary): Heading {
  const type = node.node_type;
  if (type === 'reroute') return { title: 'Reroute', style: 'reroute' };
  const macro = calledMacroId(type);
  if (macro !== undefined) return { title: vocabulary.macro(macro)?.name ?? macro, style: 'macro', macro };
  const boundary = boundaryOf(type);
  if (boundary) return { title: boundary === 'entry' ? 'Inputs' : 'Outputs', style: 'boundary' };

  const [, access, variable] = /^([gs]et)_(.+)$/s.exec(type) ?? [];
  if (variable !== undefined && vocabulary.variables.some(({ name }) => name === variable)) {
    return access === 'get' ? { title: variable, style: 'getter' } : { title: `Set ${variable}`, style: 'setter' };
  }
  const metadata = vocabulary.nodes.node(type);
  const [, action, event] = EVENT_NODE.exec(type) ?? [];
  if (action) return { title: `${EVENT_VERBS[action]} ${event}`, style: action === 'on' ? 'event' : 'publish' };
  const [, custom, suffix] = /^(custom_event_dispatch|custom_event|emit_custom_event)(?::(.*))?$/s.exec(type) ?? [];
  if (custom) {
    const uid = settingOf(node, 'event_uid') ?? suffix ?? '';
    const name = vocabulary.events.find((declared) => declared.uid === uid)?.name ?? uid;
    return custom === 'custom_event'
      ? { title: `On ${name}`, style: 'event' }
      : { title: `Call ${name}`, style: 'publish' };
  }
  const [, verb, component, member] = /^comp_(get_prop|set_prop|call)::(.+)::(.+)$/s.exec(type) ?? [];
  if (verb) return { title: `${COMPONENT_VERBS[verb]}${component}.${member}`, style: 'host' };

  const title = titleCase(type.replace(/^(native::std::|native::|conversion:|event::?|math\.)/, ''));
  if (metadata && STAGES.some(({ output }) => output === type)) return { title, style: 'material' };
  if (metadata?.category === 'Input' && metadata.kind === 'pure') return { title, style: 'host' };
  if (metadata) return { title, style: KIND_STYLES[metadata.kind] };
  if (/^(on_|event:)/.test(type)) return { title, style: 'event' };
  if (/^(native::|get_component_ref)/.test(type)) return { title, style: 'host' };
  if (/^(conversion:|math\.)/.test(type)) return { title, style: hasExecPin(node.inputs) ? 'function' : 'pure' };
  return { title, style: 'unknown' };
}

function titleCase(type: string): string {
  const words = type.split(/::|_/).filter(Boolean);
  return words.map((word) => word.replace(/^./u, (first) => first.toUpperCase())).join(' ');
}
