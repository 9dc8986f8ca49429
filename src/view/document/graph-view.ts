import { layOut } from '../../graph/layout.ts';
import type { Connection, GraphDescription, GraphNode, Pin } from '../../graph/model.ts';
import { isExecPin, savedTypeText } from '../../graph/pins.ts';
import { type Type, WILDCARD } from '../../graph/types.ts';
import { sizeOfNode } from '../drawing/scene.ts';
import type { Declaration, GraphView, Hue, NodeView, PinView, WireView } from '../model.ts';
import type { Content } from './content.ts';
import { headingOf, type Vocabulary } from './node-heading.ts';
import { commentOf, positionOf } from './saved-layout.ts';
import {
  declarationText,
  fieldsText,
  interfaceText,
  isRedundantProperty,
  methodText,
  propertyText,
  typeOf,
  typeText,
  valueText,
} from './saved-text.ts';
import { swatchOfLiteral, swatchOfNode } from './swatches.ts';

const UNLABELLED_EXEC_PINS = /^(exec|exec_in|exec_out|)$/i;
/** The editor saves this input on a custom event's node, and nothing reads it. */
const INTERNAL_PIN = '__return__';

export function graphView(graph: GraphDescription, title: string, vocabulary: Vocabulary): GraphView {
  const wires = graph.connections.filter(({ target_pin }) => target_pin !== INTERNAL_PIN).map(wireView);
  const nodes = addWiredPins(
    graph.nodes.map((node) => nodeView(graph, withoutInternalPins(node), vocabulary)),
    wires,
  );
  // A graph that a program wrote may have all its nodes on one spot.
  const isPiled = nodes.length > 1 && nodes.every(({ x, y }) => x === nodes[0]?.x && y === nodes[0].y);
  const comments = graph.comments.flatMap((saved) => commentOf(saved) ?? []);
  return { id: graph.id, title, nodes: isPiled ? spreadOut(nodes, wires) : nodes, wires, comments };
}

/** Gives every node a position, by the layout that generated graphs are saved with. */
function spreadOut(nodes: readonly NodeView[], wires: readonly WireView[]): NodeView[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const isExec = ({ hue }: PinView): boolean => hue === 'exec';
  const positionOf = layOut({
    nodes,
    wires: wires.flatMap((wire) => {
      const [source, target] = [byId.get(wire.source), byId.get(wire.target)];
      if (!source || !target) return [];
      return { source, target, isExec: source.outputs.some((pin) => pin.id === wire.sourcePin && isExec(pin)) };
    }),
    hasExecPin: ({ inputs, outputs }) => inputs.some(isExec) || outputs.some(isExec),
    heightOf: (node) => sizeOfNode(node).height,
  });
  return nodes.map((node) => ({ ...node, ...positionOf(node) }));
}

function withoutInternalPins(node: GraphNode): GraphNode {
  const isShown = ({ id }: Pin): boolean => id !== INTERNAL_PIN;
  return { ...node, inputs: node.inputs.filter(isShown), outputs: node.outputs.filter(isShown) };
}

function wireView({ source_node, source_pin, target_node, target_pin }: Connection): WireView {
  return { source: source_node, sourcePin: source_pin, target: target_node, targetPin: target_pin };
}

function nodeView(graph: GraphDescription, node: GraphNode, vocabulary: Vocabulary): NodeView {
  const heading = headingOf(node, vocabulary);
  const [x, y] = positionOf(node.position) ?? [0, 0];
  const macro = heading.macro === undefined ? undefined : vocabulary.macro(heading.macro);
  const defaultOf = (pin: string): string | undefined => {
    const declared = macro?.inputs.find(({ id }) => id === pin);
    return declared?.defaultValue && valueText(declared.defaultValue, declared.typeText);
  };
  const withLiteral = (pin: PinView): PinView => {
    const literal = pin.hue === 'exec' ? undefined : (propertyText(graph, node, pin.id) ?? defaultOf(pin.id));
    return literal === undefined ? pin : { ...pin, literal, swatch: swatchOfLiteral(node.node_type, pin, literal) };
  };
  const settings = Object.keys(node.properties)
    .filter(
      (name) => !node.inputs.some(({ id }) => id === name) && !isRedundantProperty(node, name) && name !== INTERNAL_PIN,
    )
    .sort()
    .map((name): PinView => ({ ...untypedPin(name), isSetting: true }));
  // The title of a variable's node already names the variable.
  const namesVariable = heading.style === 'getter' || heading.style === 'setter';
  return {
    id: node.id,
    type: node.node_type,
    ...heading,
    x,
    y,
    swatch: swatchOfNode(graph, node),
    inputs: [...node.inputs.map(pinView), ...settings].map(withLiteral),
    outputs: node.outputs.map((pin) => (namesVariable ? { ...pinView(pin), label: '' } : pinView(pin))),
  };
}

function pinView(pin: Pin): PinView {
  const label = pin.name ?? pin.id;
  if (isExecPin(pin))
    return { id: pin.id, label: UNLABELLED_EXEC_PINS.test(label) ? '' : label, type: 'exec', hue: 'exec' };
  return { id: pin.id, label, ...appearanceOf(savedTypeText(pin)) };
}

function untypedPin(id: string): PinView {
  return { id, label: id, type: '?', hue: 'any' };
}

/** Some forms save no pins. Those that a wire names are known to exist. */
function addWiredPins(nodes: NodeView[], wires: readonly WireView[]): NodeView[] {
  const bare = new Map<string, { inputs: PinView[]; outputs: PinView[] }>();
  for (const { id, inputs, outputs } of nodes) {
    if (outputs.length === 0 && inputs.every((pin) => pin.isSetting))
      bare.set(id, { inputs: [...inputs], outputs: [] });
  }
  const add = (pins: PinView[] | undefined, id: string): void => {
    if (pins && !pins.some((pin) => pin.id === id)) pins.push(untypedPin(id));
  };
  for (const { source, sourcePin, target, targetPin } of wires) {
    add(bare.get(source)?.outputs, sourcePin);
    add(bare.get(target)?.inputs, targetPin);
  }
  return nodes.map((node) => (bare.has(node.id) ? { ...node, ...bare.get(node.id) } : node));
}

function appearanceOf(saved: string): Pick<PinView, 'type' | 'hue' | 'isCollection'> {
  const type = typeOf(saved).runtime;
  const isCollection = type.kind === 'list' || type.kind === 'set' || type.kind === 'map';
  return { type: typeText(saved), hue: hueOf(type), ...(isCollection && { isCollection }) };
}

function hueOf(type: Type): Hue {
  switch (type.kind) {
    case 'bool':
    case 'int':
    case 'float':
    case 'string':
    case 'entity':
    case 'component':
    case 'data':
      return type.kind;
    case 'value':
      return 'vector';
    case 'tuple':
      return type.args.every(({ kind }) => kind === 'float') ? 'vector' : 'data';
    case 'list':
    case 'set':
    case 'array':
    case 'option':
    case 'result':
    case 'pointer':
      return hueOf(type.args[0] ?? WILDCARD);
    case 'map':
      return hueOf(type.args[1] ?? WILDCARD);
    case 'opaque':
      return /^(vec|mat)\d/.test(type.name) ? 'vector' : 'any';
    case 'unit':
    case 'generic':
    case 'wildcard':
      return 'any';
  }
}

/** All that a class, a library or a trait declares. `traitName` gives the name of a trait that it refers to. */
export function declarationsOf(content: Content, traitName: (reference: string) => string = String): Declaration[] {
  const { name: owner, main, variables, events, macros, methods = [], traits, slots } = content;
  return [
    ...variables.map((variable): Declaration => {
      const { name } = variable;
      const { hue } = appearanceOf(variable.typeText);
      return {
        section: 'Variables',
        name,
        detail: declarationText(variable),
        hue,
        subject: { kind: 'variable', name: `${owner}.${name}` },
      };
    }),
    ...events.map(({ name, fields }): Declaration => {
      return {
        section: 'Events',
        name,
        detail: fieldsText(fields),
        hue: 'exec',
        subject: { kind: 'event', name: `${owner}.${name}` },
      };
    }),
    ...macros.map((macro): Declaration => {
      const subject = { kind: 'macro', name: main ? `${owner}.${macro.id}` : macro.id } as const;
      return { section: 'Macros', name: macro.name, detail: interfaceText(macro), hue: 'component', subject };
    }),
    ...methods.map(
      (method): Declaration => ({ section: 'Methods', name: method.name, detail: methodText(method), hue: 'exec' }),
    ),
    ...traits
      .map(traitName)
      .map(
        (name): Declaration => ({ section: 'Traits', name, detail: '', hue: 'any', subject: { kind: 'trait', name } }),
      ),
    ...slots.map(
      ({ id, component }): Declaration => ({
        section: 'Components',
        name: id || component,
        detail: component,
        hue: 'component',
      }),
    ),
  ];
}
