import type { GraphDescription, GraphNode, Macro } from './model.ts';

/* What a saved node's type and settings say about it, before any library is consulted. */

const CALL_PREFIX = /^(?:subgraph:)?(?:macro|collapsed):|^subgraph:/;

/** A node that hears or publishes an event. The groups are what it does, and the event's full name. */
export const EVENT_NODE = /^event::(on|send|broadcast|to_class)::(.+)$/s;

/** The id of the macro that a node type calls, if it is a call. */
export function calledMacroId(nodeType: string): string | undefined {
  if (!nodeType.startsWith('macro:') && !nodeType.startsWith('subgraph:')) return undefined;
  return nodeType.replace(CALL_PREFIX, '');
}

/** Which end of a macro's body a node type stands for, if either. */
export function boundaryOf(nodeType: string): 'entry' | 'exit' | undefined {
  if (nodeType === 'macro_entry' || nodeType === 'subgraph_entry' || nodeType === 'subgraph_input') return 'entry';
  if (nodeType === 'macro_exit' || nodeType === 'subgraph_exit' || nodeType === 'subgraph_output') return 'exit';
  return undefined;
}

/** A node setting that is text. */
export function settingOf(saved: GraphNode, name: string): string | undefined {
  const value = saved.properties[name];
  const text = typeof value === 'number' || typeof value === 'string' ? String(value).trim() : '';
  return text === '' ? undefined : text;
}

/** The library macros that a document calls, however indirectly. Its own macros hide those of the same id. */
export function reachedLibraryMacros(
  owner: { readonly main?: GraphDescription; readonly macros: readonly Macro[] },
  libraryMacro: (id: string) => Macro | undefined,
): Macro[] {
  const seen = new Set(owner.macros.map(({ id }) => id));
  const graphs = ownGraphs(owner);
  const reached: Macro[] = [];
  for (const { nodes } of graphs) {
    for (const node of nodes) {
      const id = calledMacroId(node.node_type);
      if (id === undefined || seen.has(id)) continue;
      seen.add(id);
      const macro = libraryMacro(id);
      if (!macro) continue;
      reached.push(macro);
      graphs.push(macro.graph);
    }
  }
  return reached;
}

/** The graphs that are saved in one file. A macro library has no main graph. */
export function ownGraphs({
  main,
  macros,
}: {
  readonly main?: GraphDescription;
  readonly macros: readonly Macro[];
}): GraphDescription[] {
  return [...(main ? [main] : []), ...macros.map(({ graph }) => graph)];
}

const CLASS_NODE = /^class::(get|spawn|spawn_child)::(.+?)(?:::(.+))?$/s;

export type ClassNode =
  | { readonly action: 'get'; readonly className: string; readonly variable: string }
  | { readonly action: 'spawn' | 'spawn_child'; readonly className: string };

/** Reads `class::get::Door::open`, `class::spawn::Door` or `class::spawn_child::Door`. */
export function readClassNode(nodeName: string): ClassNode | undefined {
  const [, action, className = '', variable] = CLASS_NODE.exec(nodeName) ?? [];
  if (action === 'get') return variable === undefined ? undefined : { action, className, variable };
  return (action === 'spawn' || action === 'spawn_child') && variable === undefined ? { action, className } : undefined;
}

/** The inverse of `readClassNode`. */
export function classNodeType(node: ClassNode): string {
  return `class::${node.action}::${node.className}${node.action === 'get' ? `::${node.variable}` : ''}`;
}

/** What a variable's pin on a spawn node starts with, so that it cannot clash with `x` or `parent`. */
export const PRESET_PREFIX = 'set_';
