import { FLOAT, INT, makeType, STRING, type Type } from '../../graph/types.ts';
import { compareBytes } from '../../ir/constants.ts';
import type { ClassContext } from '../class-context.ts';
import type { FlatNode, Wire } from '../flat-graph.ts';
import { type Signature, withPins } from '../signature.ts';
import { hasText } from './coercions.ts';
import { isOperator, operatorSignature } from './operators.ts';
import { settleTypes } from './settle-generics.ts';
import { hintsOf } from './type-hints.ts';
import { follow, shapeOf, solve, type Term, termOf, Unknown, unify } from './unify.ts';

/** The standard nodes on maps and sets, which hold Strings unless something says otherwise. */
const TEXT_BY_DEFAULT = /^hash(map|set)_/;

/**
 * Gives each generic node the signature that its wires imply, in both directions, and each operator the one that its
 * inputs imply. Since a wire may convert, the evidence is taken strongest first: containers, which never convert;
 * values that come in; pins that values go to; saved pin types and literals; and last a String pin, which takes nearly
 * anything.
 */
export function inferGenerics(context: ClassContext, nodes: readonly FlatNode[], wires: readonly Wire[]): void {
  const generic = nodes.filter(({ signature }) => signature.generics.length > 0);
  // Most classes have only int operators, which are right as they are declared.
  const hasTyped = wires.some((wire) => !wire.isExec && wire.carried !== INT && isOperator(wire.target.signature));
  const operators = hasTyped ? nodes.filter(({ signature }) => isOperator(signature)) : [];
  if (generic.length + operators.length === 0) return;

  const inference = new Inference(generic, operators, wires);
  const order = sourcesFirst([...generic, ...operators]);
  inference.unifyWhere((from, to) => !(from instanceof Unknown) && !(to instanceof Unknown));
  for (const node of order) inference.takeContainers(node);
  inference.defaultToText();
  inference.unifyWhere((from, to) => isOpen(to) && shapeOf(from) === STRING);
  inference.unifyWhere((from, to) => isOpen(to) && shapeOf(from) === FLOAT);
  for (const node of order) inference.takeInputs(node);
  inference.unifyWhere((_, to) => shapeOf(to) !== STRING && shapeOf(to) !== FLOAT);
  inference.unifyWhere((_, to) => shapeOf(to) !== STRING);
  inference.finish(context);
}

const isOpen = (term: Term): boolean => shapeOf(term) === undefined;
const isForEach = ({ signature }: FlatNode): boolean => signature.role === 'flow' && signature.name === 'for_each';

/** The nodes, each after those of them that feed it. A cycle is cut wherever the walk meets it. */
function sourcesFirst(nodes: readonly FlatNode[]): FlatNode[] {
  const unvisited = new Set(nodes);
  const order: FlatNode[] = [];
  for (const start of nodes) {
    const path = unvisited.delete(start) ? [start] : [];
    for (let node = path.at(-1); node; node = path.at(-1)) {
      // What stops a loop may read the loop's own element, so only its collection has to come first.
      const inputs = isForEach(node) ? node.inputs.slice(0, 1) : node.inputs;
      const next = inputs.find((input) => input?.kind === 'wire' && unvisited.delete(input.source));
      if (next?.kind === 'wire') {
        path.push(next.source);
      } else {
        order.push(node);
        path.pop();
      }
    }
  }
  return order;
}

class Inference {
  private readonly unknowns = new Map<FlatNode, Unknown[]>();
  /** The wires that have a generic node at one end at least. */
  private readonly loose: Wire[] = [];
  /** The operators, and the `for_each` nodes, whose pins are not known yet. Their wires are no evidence so far. */
  private readonly undecided: Set<FlatNode>;

  constructor(generic: readonly FlatNode[], operators: readonly FlatNode[], wires: readonly Wire[]) {
    this.undecided = new Set([...operators, ...generic.filter(isForEach)]);
    for (const node of generic) {
      const { signature } = node;
      const isStandard = signature.role === 'call' && signature.metadata.provider === 'standard';
      const prefersText = isStandard && TEXT_BY_DEFAULT.test(signature.name);
      this.unknowns.set(
        node,
        signature.generics.map(() => Object.assign(new Unknown(), { prefersText })),
      );
    }
    for (const wire of wires) {
      const { source, target } = wire;
      if (source.signature.generics.length + target.signature.generics.length === 0) continue;
      if (target.inputs[wire.input] !== wire) continue;
      if (wire.broken || target.signature.role === 'broken') {
        for (const unknown of [...this.unknownsOf(source), ...this.unknownsOf(target)]) unknown.excused = true;
      } else if (target.signature.role !== 'junction') this.loose.push(wire);
    }
  }

  unifyWhere(test: (from: Term, to: Term) => boolean, wires: readonly Wire[] = this.loose): void {
    for (const wire of wires) {
      if (this.undecided.has(wire.source) || this.undecided.has(wire.target)) continue;
      const [from, to] = [this.from(wire), this.to(wire)];
      if (test(from, to)) unify(from, to);
    }
  }

  /** Takes the evidence of the lists, maps and other compound values that are known to come into a node. */
  takeContainers(node: FlatNode): void {
    if (!this.unknowns.has(node)) return;
    const wires = wiresInto(node);
    if (this.undecided.has(node)) this.decideLoop(node, false);
    this.unifyWhere((from, to) => Boolean(shapeOf(from)?.args.length) && !prefersText(to), wires);
  }

  /** Makes the keys and values that are still open Strings, unless a wire could not work with a String. */
  defaultToText(): void {
    for (const wire of this.loose) {
      const [from, to] = [follow(this.from(wire)), follow(this.to(wire))];
      if (from instanceof Unknown && !(to instanceof Unknown) && to.type !== STRING) from.prefersText = false;
      const isText = from instanceof Unknown || (from.type.kind !== 'value' && hasText(from.type));
      if (to instanceof Unknown && !isText) to.prefersText = false;
    }
    for (const unknown of [...this.unknowns.values()].flat()) if (prefersText(unknown)) unify(unknown, termOf(STRING));
  }

  /** Takes the evidence of all that comes into a node. An int and a float together make a float. */
  takeInputs(node: FlatNode): void {
    if (!this.unknowns.has(node)) {
      this.decideOperator(node);
      return;
    }
    const wires = wiresInto(node);
    if (this.undecided.has(node)) this.decideLoop(node, true);
    this.unifyWhere((from, to) => !isOpen(from) && !isOpen(to), wires);
    this.unifyWhere((from, to) => isOpen(to) && shapeOf(from) === FLOAT, wires);
    this.unifyWhere((_, to) => isOpen(to), wires);
  }

  /** Falls back on what the file suggests, and gives each generic node its signature. */
  finish(context: ClassContext): void {
    const generic = [...this.unknowns.keys()];
    const unsettled = generic.filter((node) => this.unknownsOf(node).some((each) => solve(each) instanceof Unknown));
    unsettled.sort((a, b) => compareBytes(a.id, b.id));
    const hints = unsettled.flatMap((node) => hintsOf(context, node).map((hint) => ({ node, ...hint })));
    for (const { node, declared, type } of hints.sort((a, b) => a.rank - b.rank)) {
      unify(termOf(type.runtime), this.pinTerm(node, declared));
    }
    this.unifyWhere(() => true);

    // A wire into a generic pin that does not fit is the mistake; the unknown that it leaves is not another.
    for (const wire of this.loose) {
      const left = solve(this.to(wire));
      if (left instanceof Unknown && !(solve(this.from(wire)) instanceof Unknown)) left.bound = termOf(INT);
    }
    const instances = new Map<Signature, Map<Type, Signature>>();
    const reported = new Set<Unknown | 'too large'>();
    for (const node of new Set([...unsettled, ...generic])) {
      settleTypes(context, node, this.unknownsOf(node), instances, reported);
    }
  }

  private decideOperator(node: FlatNode): void {
    const wired = Array.from(node.inputs, (input) => {
      const type = input?.kind === 'wire' && !input.broken ? solve(this.from(input)) : undefined;
      return type instanceof Unknown || type === 'too large' || type?.open ? undefined : type;
    });
    node.signature = operatorSignature(node, wired);
    this.undecided.delete(node);
  }

  /** Fits a `for_each` to the kind of collection that is wired into it. If that `isOverdue`, it walks a list. */
  private decideLoop(node: FlatNode, isOverdue: boolean): void {
    const [input] = node.inputs;
    const collection = input?.kind === 'wire' ? shapeOf(this.from(input)) : undefined;
    const [key] = this.unknownsOf(node);
    if (!key || (!collection && !isOverdue)) return;
    this.undecided.delete(node);
    if (collection?.kind !== 'map') unify(key, termOf(INT));
    if (collection?.kind !== 'map' && collection?.kind !== 'set') return;
    const { generics, inputs } = node.signature;
    const args = generics.slice(-collection.args.length).map((name) => makeType('generic', name));
    const type = makeType(collection.kind, collection.name, args);
    node.signature = withPins(node.signature, { inputs: inputs.with(0, { name: 'array', type }) });
  }

  private unknownsOf(node: FlatNode): readonly Unknown[] {
    return this.unknowns.get(node) ?? [];
  }

  private pinTerm(node: FlatNode, type: Type): Term {
    return termOf(type.runtime, node.signature.generics, this.unknowns.get(node));
  }

  private from(wire: Wire): Term {
    return this.pinTerm(wire.source, wire.carried);
  }

  private to({ target, input, carried }: Wire): Term {
    return this.pinTerm(target, target.signature.inputs[input]?.type ?? carried);
  }
}

function prefersText(term: Term): boolean {
  const end = follow(term);
  return end instanceof Unknown && end.prefersText;
}

function wiresInto({ inputs }: FlatNode): Wire[] {
  return inputs.filter(
    (input): input is Wire => input?.kind === 'wire' && !input.broken && input.source.signature.role !== 'broken',
  );
}
