import type { SavedField } from '../../graph/model.ts';
import type { NodeMetadataProvider } from '../library/metadata.ts';
import { withDerivedNodes } from '../library/whole-library.ts';
import { type Declarations, DraftGraph, DraftMacro, type MacroInterface } from './draft-graph.ts';
import { type DraftNode, EXEC, type Literal, type PinTypes } from './draft-node.ts';
import { savedClass, savedLibrary, toJsonText } from './editor-format.ts';
import { type ProjectLibrary, STANDARD_LIBRARY } from './project-library.ts';

export type { DraftGraph, DraftMacro, HostSignature, MacroInterface } from './draft-graph.ts';
export type { DraftNode, DraftOutput, Input, Inputs, Literal, PinTypes } from './draft-node.ts';
export type { Pins, ProjectLibrary } from './project-library.ts';

export interface GraphBuilderOptions {
  /** Where nodes, events and host functions get their pins: a project's from `loadLibrary`, or else the standard one. */
  readonly library?: ProjectLibrary;
  /** Nodes and types to use in place of the library's. */
  readonly nodes?: NodeMetadataProvider;
  readonly description?: string;
  /** The ids of the traits that the class implements. */
  readonly traits?: readonly string[];
  /** Makes the id of each graph's nodes, from 0. By default `n1`, `n2`, … */
  readonly nodeId?: (index: number) => string;
}

/**
 * Builds a class in code, and saves it as the editor would. Types are Rust's, as text, and `exec` marks an exec pin.
 * A name that does not exist throws at once; whether the graph is right is for the compiler to say.
 *
 * ```ts
 * const g = new GraphBuilder('Counter').variable('ticks', 'i64', 0);
 * g.node('on_tick').next(g.set('ticks', g.node('add', { a: g.get('ticks'), b: 1 })));
 * const text = g.save();
 * ```
 */
export class GraphBuilder extends DraftGraph {
  private readonly macros: DraftMacro[] = [];
  readonly name;
  private readonly options: GraphBuilderOptions;

  constructor(name = 'Blueprint', options: GraphBuilderOptions = {}) {
    const { library = STANDARD_LIBRARY, traits = [], nodeId = (index): string => `n${index + 1}` } = options;
    const variables: Declarations['variables'] = new Map();
    const variablesOf = (className: string): readonly SavedField[] | undefined =>
      className === name
        ? [...variables].map(([each, { type }]) => ({ name: each, typeText: type }))
        : library.variablesOf(className);
    const nodes = withDerivedNodes(options.nodes ?? library.nodes, { variablesOf });
    super({ className: name, library, nodes, traits, nodeId, variables, events: new Map() });
    this.name = name;
    this.options = options;
  }

  variable(name: string, type: string, initial?: Literal): this {
    this.declarations.variables.set(name, { type, initial });
    return this;
  }

  /** Declares a custom event without a handler: one that the class only publishes. */
  declareEvent(name: string, fields: PinTypes = {}): this {
    this.declarations.events.set(name, fields);
    return this;
  }

  /** Declares a custom event, and gives its handler node. */
  event(name: string, fields: PinTypes = {}): DraftNode {
    this.declareEvent(name, fields);
    const handler = this.custom(`custom_event:${name}`, { outputs: { Body: EXEC, ...fields } });
    handler.properties.set('event_uid', name);
    return handler;
  }

  /** Declares a macro, and gives its body to be filled in between `entry` and `exit`. */
  macro(id: string, pins: MacroInterface): DraftMacro {
    const macro = new DraftMacro(this.declarations, id, pins);
    this.macros.push(macro);
    return macro;
  }

  /** The text of `graph_save.json`. An indent of 0 minifies it. */
  save(indent = 2): string {
    const { description = '', traits = [] } = this.options;
    const metadata = { description, implemented_trait_ids: traits };
    return `${toJsonText(savedClass(this, this.macros, this.declarations, metadata), indent)}\n`;
  }

  /** The macros alone, as the text of a library. */
  saveLibrary(indent = 2): string {
    return `${toJsonText(savedLibrary(this.name, this.options.description ?? '', this.macros), indent)}\n`;
  }
}
