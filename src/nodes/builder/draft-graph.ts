import { didYouMean, nearMatch } from '../../diagnostics/near-match.ts';
import { EVENT_NODE } from '../../graph/node-types.ts';
import { substitute, type Type, WILDCARD } from '../../graph/types.ts';
import { type Field, type NodeMetadata, type NodeMetadataProvider, outputPins } from '../library/metadata.ts';
import { DraftNode, type DraftWire, EXEC, type Input, type Inputs, type Literal, type PinTypes } from './draft-node.ts';
import { fieldsOfEvent, type Pins, type ProjectLibrary } from './project-library.ts';

/** What the graphs of one class share. */
export interface Declarations {
  readonly className: string;
  readonly library: ProjectLibrary;
  /** The library's, with those that follow from types and classes. */
  readonly nodes: NodeMetadataProvider;
  readonly traits: readonly string[];
  readonly nodeId: (index: number) => string;
  readonly variables: Map<string, { readonly type: string; readonly initial: Literal | undefined }>;
  readonly events: Map<string, PinTypes>;
}

export interface MacroInterface extends Pins {
  /** By input id. */
  readonly defaults?: Readonly<Record<string, Literal>>;
}

export interface HostSignature {
  readonly params?: PinTypes;
  readonly returns?: string;
  readonly pure?: boolean;
}

/** An event graph or a macro's body. Each method that gives a node adds a new one. */
export class DraftGraph {
  readonly nodes: DraftNode[] = [];
  readonly wires: DraftWire[] = [];
  readonly comments: { readonly text: string; readonly around: readonly DraftNode[] }[] = [];
  protected readonly declarations: Declarations;

  constructor(declarations: Declarations) {
    this.declarations = declarations;
  }

  /** A node, an event node or a host function, with the pins that the library has for it. */
  node(type: string, inputs: Inputs = {}): DraftNode {
    const { nodes } = this.declarations;
    const metadata = nodes.node(type);
    const pins = metadata ? pinsOf(metadata) : this.undeclaredPins(type);
    if (!pins) throw new Error(`There is no node \`${type}\`.${didYouMean(nearMatch(type, nodes.nodeNames()))}`);
    return this.custom(type, pins, inputs);
  }

  /** A node of any type, with exactly these pins. */
  custom(type: string, pins: Pins, inputs: Inputs = {}): DraftNode {
    const node = new DraftNode(this.declarations.nodeId(this.nodes.length), type, pins, this.wires);
    this.nodes.push(node);
    return node.with(inputs);
  }

  /** A `native::` or `comp_*` node that the game's host implements. */
  host(type: string, { params = {}, returns, pure }: HostSignature, inputs: Inputs = {}): DraftNode {
    const result = type.startsWith('comp_call::') ? 'return_value' : type.startsWith('comp_') ? 'value' : 'result';
    const pins = { inputs: params, outputs: returns === undefined ? {} : { [result]: returns } };
    return this.custom(type, pure ? pins : withExec(pins), inputs);
  }

  get(variable: string): DraftNode {
    return this.custom(`get_${variable}`, { outputs: { value: this.variableType(variable) } });
  }

  set(variable: string, value: Input): DraftNode {
    return this.custom(`set_${variable}`, withExec({ inputs: { value: this.variableType(variable) } }), { value });
  }

  /** Calls a custom event of this class at once. */
  dispatch(event: string, inputs: Inputs = {}): DraftNode {
    const fields = this.declarations.events.get(event);
    if (!fields) throw new Error(`Declare the event \`${event}\` before it is dispatched.`);
    const node = this.custom(`custom_event_dispatch:${event}`, withExec({ inputs: fields }), inputs);
    node.properties.set('event_uid', event);
    return node;
  }

  /** Hears an event by its full name: `KeyDown`, `Door.opened`. One that the library lacks needs `fields`. */
  listen(event: string, fields: PinTypes = this.fieldsOf(event) ?? {}, scope?: 'self' | 'global' | 'class'): DraftNode {
    const node = this.custom(`event::on::${event}`, eventPins('on', fields));
    if (scope) node.properties.set('scope', scope);
    return node;
  }

  /** Publishes an event by its full name. `send` also has the input `target`, and `to_class` has `class`. */
  publish(
    how: 'send' | 'broadcast' | 'to_class',
    event: string,
    inputs: Inputs = {},
    fields: PinTypes = this.fieldsOf(event) ?? {},
  ): DraftNode {
    return this.custom(`event::${how}::${event}`, eventPins(how, fields), inputs);
  }

  /** Calls a macro, which may be another builder's, as a library's is. */
  call(macro: DraftMacro, inputs: Inputs = {}): DraftNode {
    return this.custom(`macro:${macro.id}`, macro.pins, inputs);
  }

  /** A comment box around the nodes, or with none, above the graph. */
  comment(text: string, ...around: DraftNode[]): void {
    this.comments.push({ text, around });
  }

  private variableType(name: string): string {
    const variable = this.declarations.variables.get(name);
    if (!variable) throw new Error(`Declare the variable \`${name}\` before it is used.`);
    return variable.type;
  }

  private fieldsOf(event: string): PinTypes | undefined {
    return fieldsOfEvent(event, this.declarations, this.declarations.library);
  }

  /** The pins of an event node or a host function, which no library of nodes declares. */
  private undeclaredPins(type: string): Pins | undefined {
    const [, action, event = ''] = EVENT_NODE.exec(type) ?? [];
    if (action === undefined) return this.declarations.library.hostFunction(type);
    const fields = this.fieldsOf(event);
    return fields && eventPins(action, fields);
  }
}

export class DraftMacro extends DraftGraph {
  /** Its outputs are the macro's inputs. */
  readonly entry: DraftNode;
  /** Its inputs are the macro's outputs. */
  readonly exit: DraftNode;
  readonly id: string;
  readonly pins: MacroInterface;

  constructor(declarations: Declarations, id: string, pins: MacroInterface) {
    super(declarations);
    this.id = id;
    this.pins = pins;
    this.entry = this.custom('macro_entry', { outputs: pins.inputs ?? {} });
    this.exit = this.custom('macro_exit', { inputs: pins.outputs ?? {} });
  }
}

function withExec({ inputs, outputs }: Pins): Pins {
  return { inputs: { exec: EXEC, ...inputs }, outputs: { exec_out: EXEC, ...outputs } };
}

function eventPins(action: string, fields: PinTypes): Pins {
  if (action === 'send') return withExec({ inputs: { target: 'Entity', ...fields } });
  if (action === 'to_class') return withExec({ inputs: { class: 'String', ...fields } });
  return action === 'broadcast' ? withExec({ inputs: fields }) : { outputs: { Body: EXEC, ...fields } };
}

function pinsOf(node: NodeMetadata): Pins {
  const { kind, params, execOutputs } = node;
  const inputs = pinTypes(params);
  const exits = Object.fromEntries(execOutputs.map((pin) => [pin, EXEC]));
  const results = pinTypes(outputPins(node));
  switch (kind) {
    case 'pure':
      return { inputs, outputs: results };
    case 'fn':
      return withExec({ inputs, outputs: results });
    case 'control_flow':
      return { inputs: { exec: EXEC, ...inputs }, outputs: { ...exits, ...results } };
    case 'event':
      return { outputs: { ...exits, ...inputs } };
  }
}

function pinTypes(fields: readonly Field[]): PinTypes {
  return Object.fromEntries(fields.map(({ name, type }) => [name, shownType(type).text]));
}

/** The editor shows every number at full width, and a generic parameter as a wildcard. */
function shownType(type: Type): Type {
  return type.kind === 'int' || type.kind === 'float' ? type.runtime : substitute(type, () => WILDCARD);
}
