import type { JsonPath } from '../diagnostics/diagnostic.ts';
import type { HandleKind } from './types.ts';

/*
 * The graph model. Nodes, pins and connections have the shape and key names of the editor's current save format, so
 * that reading such a file copies almost nothing. The readers bring every other form to this shape.
 */

export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

export interface Pin {
  readonly id: string;
  readonly name?: string;
  /** In any saved spelling: see `isExecPin` and `savedTypeText`. */
  readonly data_type?: Json;
}

export interface GraphNode {
  readonly id: string;
  readonly node_type: string;
  /** Layout only, and unchecked: `{x, y}` in every known file. */
  readonly position?: Json;
  /** Literals by pin id, and node settings. Always plain JSON: the readers remove older tags. */
  readonly properties: { readonly [key: string]: Json };
  readonly inputs: readonly Pin[];
  readonly outputs: readonly Pin[];
}

export interface Connection {
  readonly source_node: string;
  readonly source_pin: string;
  readonly target_node: string;
  readonly target_pin: string;
}

export interface GraphDescription {
  /** `main`, or a macro's id. */
  readonly id: string;
  /** In the file's order, which means nothing. */
  readonly nodes: readonly GraphNode[];
  /** In the file's order, which decides fan-out. */
  readonly connections: readonly Connection[];
  /** Comment boxes as saved: layout only, and unchecked. */
  readonly comments: readonly Json[];
  readonly source: GraphSource;
  /** Where the graph is in its file. */
  readonly path: JsonPath;
}

/** The file behind a graph. */
export interface GraphSource {
  /** Relative to the project root, with `/`. */
  readonly file: string;
  /** The line and column, from 1, of the value at a path, or of as much of the path as exists. */
  position(path: JsonPath): { line: number; column: number };
  /** A number as it was typed. `JSON.parse` loses digits past 2^53, and the difference between `7` and `7.0`. */
  numberText(path: JsonPath): string | undefined;
  /** Whether `numberText` was called, so that the parsed values alone do not decide the output. */
  readonly spellingMattered: boolean;
}

export interface InterfacePin {
  readonly id: string;
  readonly name: string;
  readonly typeText: string;
  readonly defaultValue: SavedDefault | undefined;
}

export interface Macro {
  readonly id: string;
  readonly name: string;
  readonly graph: GraphDescription;
  readonly inputs: readonly InterfacePin[];
  readonly outputs: readonly InterfacePin[];
  /** It is only a folded part of a graph, and cannot stand for a trait's method. */
  readonly isCollapsed: boolean;
}

/** A default as saved: text typed into the editor's box, or a JSON value. */
export interface SavedDefault {
  readonly value: Json;
  readonly typedAsText: boolean;
  readonly source: GraphSource;
  readonly path: JsonPath;
}

export interface SavedVariable {
  readonly id: string;
  readonly name: string;
  readonly typeText: string;
  readonly defaultValue: SavedDefault | undefined;
  readonly file: string;
  readonly path: JsonPath;
}

export interface SavedField {
  readonly name: string;
  readonly typeText: string;
}

/** An event that anyone may publish or hear. Plain data, so that it can be cached and sent to workers. */
export interface EventDeclaration {
  /** `KeyDown`, or `<Class>.<name>`. */
  readonly name: string;
  readonly fields: readonly SavedField[];
}

export interface LocalEvent {
  readonly uid: string;
  readonly name: string;
  readonly fields: readonly SavedField[];
  readonly returnsValue: boolean;
  readonly path: JsonPath;
}

export interface PrefabSlot {
  readonly id: string;
  readonly component: string;
  /** The ids that the slot had before the engine gave it this one. */
  readonly aliases: readonly string[];
  /** Some of its data is text, and so may name an asset. */
  readonly hasText: boolean;
}

/** What a class's graphs show some type names to be, sorted by name. */
export type TypeUsage = readonly (readonly [name: string, kind: HandleKind])[];

/** All that other classes can learn from a class. Plain data. */
export interface ClassDeclarations {
  /** Its custom events. Its traits add more. */
  readonly events: readonly EventDeclaration[];
  readonly traits: readonly string[];
  readonly typeUsage: TypeUsage;
  readonly variables?: readonly SavedField[] | undefined;
  /** The id in its `class.json`, by which graphs may name it too. */
  readonly classId?: string | undefined;
  /** A hash of what a level can change in an instance: its variables and its prefab. */
  readonly shape?: string | undefined;
  /** The order in which it saved the pins of each host function that has several. Only compiling it shows these. */
  readonly hostPins?: readonly (readonly [name: string, order: PinOrder])[] | undefined;
}

export interface PinOrder {
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

export const NO_DECLARATIONS: ClassDeclarations = { events: [], traits: [], typeUsage: [] };

/** Leaves behind whatever else the object holds. */
export function declarationsOf(holder: ClassDeclarations): ClassDeclarations {
  const { events, traits, typeUsage, variables, classId, shape, hostPins } = holder;
  return { events, traits, typeUsage, variables, classId, shape, hostPins };
}

/** One class or material, from whichever form it was saved in, with its sidecars applied. */
export interface BlueprintDocument {
  readonly name: string;
  readonly main: GraphDescription;
  readonly macros: readonly Macro[];
  readonly variables: readonly SavedVariable[];
  readonly events: readonly LocalEvent[];
  /** Trait ids, or in older files project-relative paths. */
  readonly traits: readonly string[];
  /** It was saved before traits had ids, and the engine is lenient with it. */
  readonly namesTraitsByPath?: boolean;
  readonly slots: readonly PrefabSlot[];
  readonly description: string;
}

export interface Trait {
  readonly id: string;
  readonly name: string;
  readonly file: string;
  /** Ids, paths or names of the traits that it extends. */
  readonly extends: readonly string[];
  readonly methods: readonly TraitMethod[];
}

export interface TraitMethod {
  readonly name: string;
  readonly params: readonly TraitParam[];
  readonly returnsValue: boolean;
  /** A class need not provide it. */
  readonly hasDefault: boolean;
}

export interface TraitParam extends SavedField {
  /** Its type is one of the project's aliases, which graphs cannot use. */
  readonly isAlias?: true;
}

/** Whether the saved text of a return type names one. */
export function isValueReturned(typeText: string | undefined): boolean {
  return !/^\s*(\(\s*\)|void)?\s*$/i.test(typeText ?? '');
}

/** The engine events that a class declares. */
export function declaredEvents(document: Pick<BlueprintDocument, 'name' | 'events'>): EventDeclaration[] {
  return document.events.map(({ name, fields }) => ({ name: `${document.name}.${name}`, fields }));
}
