import { builtInTrait, findTraitMethod, type TraitLookUp, traitClosure } from '../../graph/engine/traits.ts';
import type { EventDeclaration, SavedField } from '../../graph/model.ts';
import { BUILT_IN_EVENTS } from '../library/built-in-events.ts';
import type { NodeMetadataProvider } from '../library/metadata.ts';
import { standardNodes } from '../library/standard.ts';
import type { PinTypes } from './draft-node.ts';

export interface Pins {
  readonly inputs?: PinTypes;
  readonly outputs?: PinTypes;
}

/** All that a builder can take pins from. `loadLibrary` reads a project's. */
export interface ProjectLibrary extends TraitLookUp {
  readonly nodes: NodeMetadataProvider;
  /** An event of a class or of an input action, by its full name. */
  event(name: string): EventDeclaration | undefined;
  variablesOf(className: string): readonly SavedField[] | undefined;
  /** A host function that no library declares, as one of the project's classes saved it. */
  hostFunction(nodeType: string): Pins | undefined;
}

/** What there is outside any project. */
export const STANDARD_LIBRARY: ProjectLibrary = {
  nodes: standardNodes,
  event: () => undefined,
  trait: builtInTrait,
  declaredType: () => undefined,
  variablesOf: () => undefined,
  hostFunction: () => undefined,
};

/** The class that is being built. */
export interface EventOwner {
  readonly className: string;
  readonly events: ReadonlyMap<string, PinTypes>;
  readonly traits: readonly string[];
}

/** The fields of an event of the class or of its traits, of the engine, of another class, or of `<trait>.<method>`. */
export function fieldsOfEvent(name: string, owner: EventOwner, library: ProjectLibrary): PinTypes | undefined {
  const member = name.startsWith(`${owner.className}.`) ? name.slice(owner.className.length + 1) : '';
  const own = owner.events.get(member);
  if (own) return own;
  const methods = traitClosure(owner.traits, library).traits.flatMap((trait) => trait.methods);
  const fields =
    methods.find((method) => method.name === member)?.params ??
    BUILT_IN_EVENTS.get(name)?.fields.map((field) => ({ name: field.name, typeText: field.type.text })) ??
    (library.event(name) ?? findTraitMethod(name, library))?.fields;
  return fields && Object.fromEntries(fields.map((field) => [field.name, field.typeText]));
}
