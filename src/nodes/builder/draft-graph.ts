import { didYouMean, nearMatch } from '../../diagnostics/near-match.ts';
import { substitute, type Type, WILDCARD } from '../../graph/types.ts';
import type { Field, NodeMetadata, NodeMetadataProvider } from '../library/metadata.ts';
import { DraftNode, type DraftWire, EXEC, type Input, type Inputs, type Literal, type PinTypes } from './draft-node.ts';

/** What the graphs of one class share. */
export interface Declarations {
  readonly className: string;
  readonly nodes: NodeMetadataProvider;
  readonly nodeId: (index: number) => string;
  readonly variables: Map<string, { readonly type: string; readonly initial: Literal | undefined }>;
  readonly events: Map<string, PinTypes>;
}

export interface Pins {
  readonly inputs?: PinTypes;
  readonly outputs?: PinTypes;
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

  /** A node of the library, with the pins that it declares. */
  node(type: string, inputs: Inputs = {}): DraftNode {
    const { nodes } = this.declarations;
    const metadata = nodes.node(type);
    if (!metadata) throw new Error(`There is no node \`${type}\`.${didYouMean(nearMatch(type, nodes.nodeNames()))}`);
    return this.custom(type, pinsOf(metadata), inputs);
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

  /** Hears an event by its full name: `KeyDown`, `Door.opened`. Only this class's own need no `fields`. */
  listen(event: string, fields: PinTypes = this.ownFields(event), scope?: 'self' | 'global' | 'class'): DraftNode {
    const node = this.custom(`event::on::${event}`, { outputs: { Body: EXEC, ...fields } });
    if (scope) node.properties.set('scope', scope);
    return node;
  }

  /** Publishes an event by its full name. `send` also has the input `target`, and `to_class` has `class`. */
  publish(
    how: 'send' | 'broadcast' | 'to_class',
    event: string,
    inputs: Inputs = {},
    fields: PinTypes = this.ownFields(event),
  ): DraftNode {
    const audience: PinTypes = how === 'broadcast' ? {} : how === 'send' ? { target: 'Entity' } : { class: 'String' };
    return this.custom(`event::${how}::${event}`, withExec({ inputs: { ...audience, ...fields } }), inputs);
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

  private ownFields(event: string): PinTypes {
    const { className, events } = this.declarations;
    return (event.startsWith(`${className}.`) && events.get(event.slice(className.length + 1))) || {};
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

function pinsOf({ kind, params, returns, outputs, execOutputs }: NodeMetadata): Pins {
  const inputs = pinTypes(params);
  const exits = Object.fromEntries(execOutputs.map((pin) => [pin, EXEC]));
  const results = pinTypes([...(returns.kind === 'unit' ? [] : [{ name: 'result', type: returns }]), ...outputs]);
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
