import {
  expansionLimit,
  missingNode,
  missingPin,
  nodeIdClash,
  recursiveMacro,
  unknownMacro,
} from '../../diagnostics/catalogue/passes.ts';
import { diagnose } from '../../diagnostics/diagnostic.ts';
import { nearMatch } from '../../diagnostics/near-match.ts';
import type { Connection, GraphDescription, GraphNode, InterfacePin, Macro } from '../../graph/model.ts';
import { boundaryOf, calledMacroId } from '../../graph/node-types.ts';
import { EXEC_TYPE_TEXT, isExecPin } from '../../graph/pins.ts';
import { compareBytes } from '../../ir/constants.ts';
import { pinOfLiteral, reportStaleLiteral } from '../checks/check-stale-literals.ts';
import type { ClassContext } from '../class-context.ts';
import { type FlatGraph, FlatNode, Wire } from '../flat-graph.ts';
import { brokenSignature, dataPins } from '../saved-pins.ts';
import { propertyOf } from '../types/literals.ts';

const MAX_NODES = 1_000_000;
const MAX_MACRO_DEPTH = 256;
/** Macro calls and wires do not count as nodes, but copying one costs as much, so they have a limit too. */
const MAX_COPIED_PARTS = 8 * MAX_NODES;

/** The position of a node that is not in its graph. */
const MISSING = -1;

/** What is worked out once for a graph, however often it is copied. */
interface Template {
  readonly graph: GraphDescription;
  /** The macro's interface, which is empty for the main graph. */
  readonly inputs: readonly InterfacePin[];
  readonly outputs: readonly InterfacePin[];
  /** By position in `graph.nodes`. A call that cannot be expanded holds the function that reports why. */
  readonly special: Map<number, 'entry' | 'exit' | Template | ((node: FlatNode) => void)>;
  /** The positions of each connection's source and target. */
  readonly ends: number[];
  nodeCount: number;
  partCount: number;
  depth: number;
}

/** The pins of one macro call. They are made as wires ask for them. */
interface CallSite {
  readonly call: FlatNode;
  readonly template: Template;
  readonly input: Map<string, FlatNode>;
  readonly output: Map<string, FlatNode>;
}

/**
 * Copies each macro's body to where it is called. A call's pins stay as junctions rather than being spliced away:
 * splicing would multiply wires that fan in by those that fan out.
 */
export class SubGraphExpander {
  private readonly flat: FlatGraph = { nodes: [], wires: [], graphs: [], refused: false };
  private readonly templates = new Map<string, Template>();
  private readonly open: string[] = [];
  private ownMacros: Map<string, Macro> | undefined;
  private tooDeep = false;
  private readonly context: ClassContext;

  constructor(context: ClassContext) {
    this.context = context;
  }

  expand(): FlatGraph {
    const { main } = this.context.document;
    const template = this.study(main, null);
    const problem = this.limitPassed(template);
    if (problem) {
      const place = { file: main.source.file, graph: main.id, ...this.largestCall(template) };
      this.context.findings.always(place, expansionLimit, problem);
      this.flat.refused = true;
    } else {
      this.copy(template, null);
      if (this.templates.size > 0) this.checkIds();
    }
    return this.flat;
  }

  private limitPassed({ depth, nodeCount, partCount }: Template): string | undefined {
    if (this.tooDeep || depth > MAX_MACRO_DEPTH) return `nests macros more than ${MAX_MACRO_DEPTH} deep`;
    if (nodeCount > MAX_NODES) return 'has more than 1,000,000 nodes';
    return partCount > MAX_COPIED_PARTS ? 'has more than 8,000,000 nodes, macro calls and wires' : undefined;
  }

  private largestCall({ graph, special }: Template): { node?: string } {
    let largest: { node?: string } = {};
    let most = -1;
    for (const [position, callee] of special) {
      if (typeof callee !== 'object' || callee.partCount <= most) continue;
      most = callee.partCount;
      largest = { node: graph.nodes[position]?.id };
    }
    return largest;
  }

  private study(graph: GraphDescription, macro: Macro | null): Template {
    const { nodes, connections } = graph;
    const positions = new Map<string, number>();
    const special: Template['special'] = new Map();
    const calls: { id: string; position: number; macroId: string }[] = [];
    let position = 0;
    for (const { id, node_type: type } of nodes) {
      positions.set(id, position);
      const macroId = calledMacroId(type);
      const boundary = macro && boundaryOf(type);
      if (macroId !== undefined) calls.push({ id, position, macroId });
      else if (boundary) special.set(position, boundary);
      position++;
    }
    const ends: number[] = [];
    for (const { source_node, target_node } of connections) {
      ends.push(positions.get(source_node) ?? MISSING, positions.get(target_node) ?? MISSING);
    }
    const nodeCount = nodes.length - calls.length - special.size;
    const { inputs = [], outputs = [] } = macro ?? {};
    const partCount = nodes.length + connections.length;
    const template = { graph, inputs, outputs, special, ends, nodeCount, partCount, depth: 0 };
    this.flat.graphs.push(graph);

    // Sorted, so that the same call is blamed for a recursion whatever the order of the file's keys.
    for (const call of calls.sort((a, b) => compareBytes(a.id, b.id))) {
      const callee = this.studyCallee(call.macroId);
      special.set(call.position, callee);
      if (typeof callee === 'function') continue;
      template.nodeCount += callee.nodeCount;
      template.partCount += callee.partCount;
      template.depth = Math.max(template.depth, callee.depth + 1);
    }
    return template;
  }

  private studyCallee(id: string): Template | ((node: FlatNode) => void) {
    const known = this.templates.get(id);
    if (known) return known;
    const { findings, environment, document } = this.context;
    if (this.open.includes(id)) {
      const cycle = this.open.slice(this.open.indexOf(id));
      return (node): void => findings.at(node, undefined, recursiveMacro, cycle);
    }
    this.ownMacros ??= new Map(document.macros.map((macro) => [macro.id, macro]));
    const macro = this.ownMacros.get(id) ?? environment.macro(id);
    this.tooDeep ||= this.open.length === MAX_MACRO_DEPTH;
    if (!macro || this.tooDeep) {
      const names = (): string[] => [...document.macros.map((own) => own.id), ...environment.names('macro')];
      const near = macro ? undefined : this.context.suggest('macro', id, names);
      return (node): void => findings.at(node, undefined, unknownMacro, id, near);
    }
    this.open.push(id);
    const template = this.study(macro.graph, macro);
    this.open.pop();
    this.templates.set(id, template);
    return template;
  }

  private copy(template: Template, site: CallSite | null): void {
    const { graph, special, ends } = template;
    const { nodes, wires } = this.flat;
    const call = site?.call ?? null;
    const prefix = call ? `${call.id}__` : '';
    const copies: (FlatNode | CallSite | 'entry' | 'exit')[] = [];
    for (const saved of graph.nodes) {
      const role = special.size === 0 ? undefined : special.get(copies.length);
      if (typeof role === 'string') {
        copies.push(role);
        continue;
      }
      const node = new FlatNode(prefix + saved.id, saved, graph, call);
      if (typeof role === 'object') {
        copies.push({ call: node, template: role, input: new Map(), output: new Map() });
        continue;
      }
      if (role) {
        role(node);
        node.signature = brokenSignature(saved);
      }
      copies.push(node);
      nodes.push(node);
    }

    let index = 0;
    for (const connection of graph.connections) {
      const { source_pin, target_pin } = connection;
      const source = this.endOf(copies[ends[2 * index] ?? MISSING], site, 'output', source_pin);
      const target = this.endOf(copies[ends[2 * index + 1] ?? MISSING], site, 'input', target_pin);
      if (source && target) wires.push(new Wire(source, source_pin, target, target_pin));
      else this.reportLooseWire(graph, index, connection, source, target);
      index++;
    }

    for (const position of special.keys()) {
      const inner = copies[position];
      if (typeof inner !== 'object' || inner instanceof FlatNode) continue;
      this.copy(inner.template, inner);
      this.checkLiterals(inner);
    }
  }

  /** Reports each literal on an input that a call was saved with, but that its macro no longer has. */
  private checkLiterals({ call, template, input }: CallSite): void {
    const { saved } = call;
    for (const key in saved.properties) {
      // A pin that has a port has been checked already.
      const pin = input.has(key) ? undefined : pinOfLiteral(saved, key);
      if (!pin || input.has(pin.id)) continue;
      const known = pinsOf(template, 'input');
      if (known.has(pin.id)) continue;
      const savedIds = new Set(saved.inputs.map(({ id }) => id));
      const added = known.entries().flatMap(([id, isExec]) => (isExec || savedIds.has(id) ? [] : [id]));
      const lost = dataPins(saved.inputs).filter(({ id }) => !known.has(id));
      reportStaleLiteral(call, pin, lost, [...added], this.context.findings);
    }
  }

  private endOf(
    copy: FlatNode | CallSite | 'entry' | 'exit' | undefined,
    enclosing: CallSite | null,
    side: 'input' | 'output',
    pin: string,
  ): FlatNode | undefined {
    if (copy === undefined || copy instanceof FlatNode) return copy;
    if (typeof copy === 'object') return this.port(copy, side, pin);
    return enclosing ? this.port(enclosing, copy === 'entry' ? 'input' : 'output', pin) : undefined;
  }

  private port(site: CallSite, side: 'input' | 'output', pin: string): FlatNode {
    const known = site[side].get(pin);
    if (known) return known;
    const { call, template } = site;
    const declared = (side === 'input' ? template.inputs : template.outputs).find(({ id }) => id === pin);
    const port = new FlatNode(call.id, call.saved, call.description, call);
    const exit = side === 'output' ? boundaryNodes(template, 'exit')[0] : undefined;
    const typed = exit ? propertyOf(template.graph, exit, pin) : undefined;
    const literal = side === 'input' ? propertyOf(call.description, call.saved, pin) : typed;
    port.port = { pin, declared, literal: literal ?? declared?.defaultValue };
    if (!declared) this.checkUndeclaredPort(port, pin, site, side);
    site[side].set(pin, port);
    this.flat.nodes.push(port);
    return port;
  }

  private checkUndeclaredPort(port: FlatNode, pin: string, site: CallSite, side: 'input' | 'output'): void {
    const ids = [...pinsOf(site.template, side).keys()];
    if (ids.includes(pin)) return;
    const { findings } = this.context;
    const details = [port.label, side, pin, ids, nearMatch(pin, ids)] as const;
    findings.add(diagnose(missingPin, findings.place(port, pin), ...details), [port, site.call]);
    port.signature = brokenSignature(port.saved);
  }

  private reportLooseWire(
    graph: GraphDescription,
    index: number,
    connection: Connection,
    source: FlatNode | undefined,
    target: FlatNode | undefined,
  ): void {
    const { findings } = this.context;
    const missing = source ? connection.target_node : connection.source_node;
    const near = this.context.suggest(`nodes of ${graph.id}`, missing, () => graph.nodes.map(({ id }) => id), 1);
    const end = source ?? target;
    const place = end
      ? findings.place(end, source ? connection.source_pin : connection.target_pin)
      : { file: graph.source.file, graph: graph.id, path: [...graph.path, 'connections', index] };
    findings.add(diagnose(missingNode, place, missing, near), end ? [end] : []);
  }

  private checkIds(): void {
    const mayClash = ({ id }: GraphNode): boolean => id.includes('__') || id.endsWith('_');
    if (!this.flat.graphs.some(({ nodes }) => nodes.some(mayClash))) return;
    const seen = new Map<string, FlatNode>();
    const { findings } = this.context;
    for (const node of this.flat.nodes) {
      if (node.port) continue;
      const other = seen.get(node.id);
      if (other) findings.always(findings.place(other.call ? node : other), nodeIdClash, node.id);
      seen.set(node.id, node);
    }
  }
}

function boundaryNodes({ graph, special }: Template, boundary: 'entry' | 'exit'): GraphNode[] {
  const found: GraphNode[] = [];
  for (const [position, role] of special) {
    const node = graph.nodes[position];
    if (node && role === boundary) found.push(node);
  }
  return found.sort((a, b) => compareBytes(a.id, b.id));
}

/**
 * The ids of a macro's pins on one side, each with whether it is an exec pin. The editor's compiler reads the boundary
 * nodes and not the interface, so a pin on either one counts.
 */
function pinsOf(template: Template, side: 'input' | 'output'): Map<string, boolean> {
  const declared = side === 'input' ? template.inputs : template.outputs;
  const drawn = boundaryNodes(template, side === 'input' ? 'entry' : 'exit').flatMap((node) =>
    side === 'input' ? node.outputs : node.inputs,
  );
  return new Map([
    ...declared.map(({ id, typeText }) => [id, typeText === EXEC_TYPE_TEXT] as const),
    ...drawn.map((pin) => [pin.id, isExecPin(pin)] as const),
  ]);
}
