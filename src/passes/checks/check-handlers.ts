import { neverFired } from '../../diagnostics/catalogue/passes.ts';
import type { Publish, Subscription } from '../../ir/program.ts';
import { BUILT_IN_EVENTS } from '../../nodes/library/built-in-events.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatNode } from '../flat-graph.ts';
import type { EventResolver } from '../resolve/resolve-events.ts';

const SCOPES_REACHED: Record<Publish['channel'], Subscription['scope']> = {
  send: 'self',
  to_class: 'class',
  broadcast: 'global',
};

/** Warns of handlers that nothing can fire. Runs once reachability is known. */
export function checkHandlers(context: ClassContext, nodes: readonly FlatNode[], events: EventResolver): void {
  warnOfWrongScopes(context, nodes, events);
  const unheard = events.entryPoints.filter((entry) => entry.uid !== undefined && !events.ownEventOf(entry));
  const called = unheard.length > 0 ? calledHandlers(nodes) : 'any';
  if (called === 'any') return;
  for (const { node, handler, uid = '' } of unheard) {
    if (called.has(handler.name) || called.has(handler.eventName)) continue;
    const reason = events.catalogue.local.has(uid)
      ? 'no node dispatches it, and its parameters differ from those that the class declares for it'
      : 'no node dispatches it, and the class does not declare it';
    const near = node.nodeType.startsWith('on_') ? context.suggestNode(node.nodeType) : undefined;
    context.findings.at(node, undefined, neverFired, node.label, reason, near);
  }
}

/** The names of the handlers that are dispatched or scheduled. A name that comes by a wire could be any of them. */
function calledHandlers(nodes: readonly FlatNode[]): ReadonlySet<unknown> | 'any' {
  const called = new Set<unknown>();
  for (const { signature, reachable, inputs, saved } of nodes) {
    if (!reachable) continue;
    if (signature.role === 'dispatch') called.add(signature.handler.name);
    // A dispatch that was reported still shows which handler was meant.
    if (signature.role === 'broken') called.add(`on_${saved.properties.event_uid}`.replaceAll('-', '_'));
    const input = inputs[signature.inputs.findIndex(({ names }) => names === 'function')];
    if (input?.kind === 'wire') return 'any';
    if (input?.kind === 'literal') called.add(input.value);
  }
  return called;
}

function warnOfWrongScopes({ findings }: ClassContext, nodes: readonly FlatNode[], events: EventResolver): void {
  for (const { hears, nodes: listeners } of events.entryPoints) {
    const published = hears && BUILT_IN_EVENTS.get(hears.event.name)?.scope;
    if (!published || published === hears.scope || hears.scope === 'component') continue;
    const { event, scope } = hears;
    const fires = ({ signature, reachable }: FlatNode): boolean =>
      reachable &&
      signature.role === 'publish' &&
      signature.event === event &&
      SCOPES_REACHED[signature.channel] === scope;
    if (nodes.some(fires)) continue;
    const reason = `the engine publishes ${event.name} to the \`${published}\` scope, and this node hears \`${scope}\``;
    for (const node of listeners) findings.at(node, undefined, neverFired, node.label, reason);
  }
}
