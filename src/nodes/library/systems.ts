import type { NodeLibrary } from './library.ts';
import type { NodeMetadata } from './metadata.ts';

/** What the systems add to the things that have names. An `action` is an input action, and a `mapping` an input map. */
export type SystemNameKind = 'key' | 'action' | 'mapping' | 'sound';

/** Each is also the cargo feature of the runtime that holds it. */
export const SYSTEM_NAMES = ['input', 'physics', 'audio'] as const;
export type SystemName = (typeof SYSTEM_NAMES)[number];

/** The nodes that every project has, and beside them those that each system adds. */
export interface StandardLibrary extends NodeLibrary {
  readonly systems: Readonly<Record<SystemName, NodeLibrary>>;
}

/** The system that implements a node, if one does. */
export function systemOf({ rust }: Pick<NodeMetadata, 'rust'>): SystemName | undefined {
  return SYSTEM_NAMES.find((system) => system === rust?.feature);
}

/** The engine has the systems' components, but none of the functions beside them. */
export function isSystemFunction(name: string): boolean {
  return SYSTEM_NAMES.some((system) => name.startsWith(`native::${system}::`));
}
