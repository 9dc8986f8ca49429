import { unknownName } from '../../diagnostics/catalogue/passes.ts';
import type { Trait } from '../../graph/model.ts';
import type { NameKind } from '../../nodes/library/metadata.ts';
import type { SystemNameKind } from '../../nodes/library/systems.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatNode, Input } from '../flat-graph.ts';
import type { EventResolver } from '../resolve/resolve-events.ts';

/** The things of one kind that a literal can name. */
interface Namespace {
  has(name: string): boolean;
  names(): Iterable<string>;
}

/** Reports each literal that names something which does not exist. Runs after type checking. */
export function checkNames(context: ClassContext, nodes: readonly FlatNode[], events: EventResolver): void {
  let namespaces: Record<NameKind, Namespace> | undefined;
  for (const node of nodes) {
    let index = 0;
    for (const { name: pin, names: kind } of node.signature.inputs) {
      const text = kind && constantText(node.inputs[index]);
      index++;
      if (!kind || text === undefined) continue;
      namespaces ??= namespacesOf(context, events);
      const { has, names } = namespaces[kind];
      if (!has(text)) context.findings.at(node, pin, unknownName, pin, kind, text, context.suggest(kind, text, names));
    }
  }
}

function constantText(input: Input): string | undefined {
  const isMade = input?.kind === 'wire' && input.source.signature.name === 'make_literal_string';
  const given = isMade ? input.source.inputs[0] : input;
  return given?.kind === 'literal' && typeof given.value === 'string' ? given.value : undefined;
}

function namespacesOf(
  { environment }: ClassContext,
  events: EventResolver,
): Record<NameKind | SystemNameKind, Namespace> {
  const functions = new Set(
    events.entryPoints.flatMap(({ handler }) => [handler.name, handler.eventName ?? []].flat()),
  );
  const heard = new Set(events.entryPoints.map(({ hears }) => hears?.event.name));
  // Empty text takes a component's input map or sound away.
  const ofSystems = (kind: SystemNameKind, allowsEmpty = false): Namespace => ({
    has: (name) => (allowsEmpty && name === '') || (environment.hasSystemName?.(kind, name) ?? true),
    names: () => environment.names(kind),
  });
  return {
    key: ofSystems('key'),
    action: ofSystems('action'),
    mapping: ofSystems('mapping', true),
    sound: ofSystems('sound', true),
    class: { has: (name) => environment.hasClass?.(name) ?? true, names: () => environment.names('class') },
    trait: { has: (name) => isTraitNamed(environment.trait(name), name), names: () => environment.names('trait') },
    event: { has: (name) => heard.has(name) || events.catalogue.has(name), names: () => events.catalogue.names() },
    // An event node that was reported has no handler, and may be the one that is meant.
    function: { has: (name) => functions.has(name) || events.brokenEntries.length > 0, names: () => functions },
  };
}

/** A running game knows a trait by its id and its name, but not by its path. */
function isTraitNamed(trait: Trait | undefined, name: string): boolean {
  return trait?.id === name || trait?.name === name;
}
