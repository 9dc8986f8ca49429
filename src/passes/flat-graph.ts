import type { GraphDescription, GraphNode, InterfacePin, SavedDefault } from '../graph/model.ts';
import { type Type, WILDCARD } from '../graph/types.ts';
import type { Block, Expression, Literal, Local, Routine } from '../ir/program.ts';
import type { NodeMetadata } from '../nodes/library/metadata.ts';
import type { NodeView, WireView } from './plugin-contract.ts';
import { JUNCTION, type Signature } from './signature.ts';

/** A class's graph with its macros copied in. Its nodes are in no meaningful order; its wires are in saved order. */
export interface FlatGraph {
  readonly nodes: FlatNode[];
  readonly wires: Wire[];
  /** The main graph and every macro that it reaches. */
  readonly graphs: GraphDescription[];
  /** It is over a limit, and has been left empty. */
  refused: boolean;
}

/** One pin of one macro call. */
export interface Port {
  readonly pin: string;
  readonly declared: InterfacePin | undefined;
  /** What it gives when nothing is wired into it. */
  readonly literal: SavedDefault | undefined;
}

const NO_WIRES: Wire[] = [];
const NO_INPUTS: Input[] = [];

/** A wire, a checked literal, a port whose literal is not checked yet, or nothing. */
export type Input = Wire | Literal | FlatNode | undefined;

/** The states of `FlatNode.visit`. */
export const UNSEEN = 0;
export const ON_PATH = 1;
export const FINISHED = 2;

/**
 * One copy of a saved node. Each pass writes its results in its own group of fields, and later passes only read them.
 * A side table for each pass would be tidier, but its look-ups would cost as much as the passes do.
 */
export class FlatNode implements NodeView {
  readonly kind = 'node';

  // Set by `SubGraphExpander`.
  /** The pin of a macro call that this node stands for, if it is not a saved node's own copy. */
  port: Port | null = null;

  // Set by `resolveNodes`. Type checking replaces a generic or a host function's signature with its final one.
  signature: Signature = JUNCTION;
  /** `connectWires` and `ExecutionRouting` also set this, on a node that an exec wire leads to. */
  isExec = false;

  // Set by `connectWires`. `TypeChecker` then puts the checked literals among the inputs.
  inputs: Input[] = NO_INPUTS;
  exits: Wire[] = NO_WIRES;

  // Set by `ExecutionRouting`.
  /** `DataResolver` also sets this, on the pure nodes that are needed. */
  reachable = false;
  /** The number of exec wires that come in from reachable nodes. */
  arrivals = 0;
  /** The merge that every path from here ends in, and the number of its wires that those paths arrive by. */
  endsIn: FlatNode | null = null;
  endsInBy = 0;
  /** The merge that runs after this node's branches, as code runs after an `if`. */
  join: FlatNode | null = null;
  isJoin = false;

  // Set by `DataResolver`.
  /** The number of data wires that go out to reachable nodes. */
  readers = 0;

  // Set by `ValueLowering`, for a pure node. They hold for the exec node whose inputs are being lowered.
  /** The number of the last evaluation that needed this node, and how many of its wires that evaluation reads. */
  evaluation = 0;
  uses = 0;
  /** Its value and that value's size, unless the value is in `local`. */
  value: Expression | null = null;
  size = 0;

  // Set by `ProgramBuilder` and `ChainLowering`, or by `ValueLowering` for a pure node.
  /** The local that holds its result. */
  local: Local | null = null;
  /** The block that sets that local, and that block's place among the open ones. */
  setIn: Block | null = null;
  setAtDepth = 0;
  /** The routine that it was lowered into, if it is a merge or a widely shared value. */
  routine: Routine | null = null;

  // Working state for whichever pass is walking the graph. The walks keep their own stacks, and never recurse.
  visit = UNSEEN;
  /** The position of the next input or exit to follow. */
  cursor = 0;

  readonly id: string;
  readonly saved: GraphNode;
  readonly description: GraphDescription;
  readonly call: FlatNode | null;

  constructor(id: string, saved: GraphNode, description: GraphDescription, call: FlatNode | null) {
    this.id = id;
    this.saved = saved;
    this.description = description;
    this.call = call;
  }

  get graph(): string {
    return this.description.id;
  }

  get node(): string {
    return this.saved.id;
  }

  get nodeType(): string {
    return this.saved.node_type;
  }

  /** The node that a person sees: a port is drawn as part of its call. */
  get drawn(): FlatNode {
    return (this.port && this.call) || this;
  }

  /** For messages. */
  get label(): string {
    return `\`${this.node}\` (${this.nodeType})`;
  }

  addExit(wire: Wire): void {
    if (this.exits === NO_WIRES) this.exits = [wire];
    else this.exits.push(wire);
  }

  markReachable(): void {
    this.reachable = true;
    for (let call = this.call; call && !call.reachable; call = call.call) call.reachable = true;
  }
}

export class Wire implements WireView {
  readonly kind = 'wire';
  /** The positions of its pins in the two signatures, which `connectWires` finds. Exits are sorted by `output`. */
  output = -1;
  input = -1;
  isExec = false;
  /** It has been reported, so its target gets a default value. */
  broken = false;
  /** The junction at which the wire broke. The fault there is an error if this wire's target can run. */
  via: FlatNode | null = null;
  /** How the value changes type on the way, which `TypeChecker` decides: by a built-in conversion, or by a node. */
  conversion: 'built-in' | NodeMetadata | null = null;

  source: FlatNode;
  sourcePin: string;
  readonly target: FlatNode;
  readonly targetPin: string;

  constructor(source: FlatNode, sourcePin: string, target: FlatNode, targetPin: string) {
    this.source = source;
    this.sourcePin = sourcePin;
    this.target = target;
    this.targetPin = targetPin;
  }

  /** The declared type of the output that it leaves. A wire that is bound to no output carries the wildcard. */
  get carried(): Type {
    return this.source.signature.outputs[this.output]?.type ?? WILDCARD;
  }

  /** For messages. */
  get from(): string {
    return `${this.source.node}.${this.sourcePin}`;
  }
}
