import type { GraphDescription, GraphNode, InterfacePin, SavedDefault } from '../graph/model.ts';
import type { Block, Expression, Literal, Local, Origin, Routine } from '../ir/program.ts';
import type { NodeMetadata } from '../nodes/library/metadata.ts';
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

export const UNSEEN = 0;
export const ON_PATH = 1;
export const FINISHED = 2;

/**
 * One copy of a saved node. Each pass fills in its own group of fields: a side table for each would cost a look-up
 * for every node in every pass.
 */
export class FlatNode implements Origin {
  readonly kind = 'node';
  port: Port | null = null;

  // Resolution
  signature: Signature = JUNCTION;
  /** It runs when an exec wire reaches it, not on demand. */
  isExec = false;
  /** One for each of the signature's inputs. */
  inputs: Input[] = NO_INPUTS;
  /** Exec wires, by output and then in saved order. */
  exits: Wire[] = NO_WIRES;

  // Routing and data flow
  reachable = false;
  visit = UNSEEN;
  cursor = 0;
  /** Exec wires that come in from reachable nodes. */
  arrivals = 0;
  /** Data wires that go out to reachable nodes. */
  readers = 0;
  /** The merge that every path from here ends in, and by how many of its wires. */
  endsIn: FlatNode | null = null;
  endsInBy = 0;
  /** The merge that runs after this node's branches. */
  join: FlatNode | null = null;
  isJoin = false;

  // Lowering
  evaluation = 0;
  uses = 0;
  size = 0;
  value: Expression | null = null;
  local: Local | null = null;
  setIn: Block | null = null;
  setAtDepth = 0;
  routine: Routine | null = null;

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
    return this.port ? this.call! : this;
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

export class Wire {
  readonly kind = 'wire';
  /** Positions in the two signatures. For an exec wire, `output` orders the source's exits. */
  output = -1;
  input = -1;
  isExec = false;
  /** It has been reported: its target gets a default value. */
  broken = false;
  /** The junction where it broke, whose fault matters if this wire does. */
  via: FlatNode | null = null;
  /** How the value changes type on the way: by a built-in conversion, or by a node of the project's. */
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

  /** For messages. */
  get from(): string {
    return `${this.source.node}.${this.sourcePin}`;
  }
}

/** A cycle's ids, starting from the same one however the cycle was entered. */
export function cycleFrom(path: readonly FlatNode[]): FlatNode[] {
  const drawn = path.map((node) => node.drawn).filter((node, index, all) => node !== all[index - 1]);
  let first = 0;
  for (let index = 1; index < drawn.length; index++) if (drawn[index]!.id < drawn[first]!.id) first = index;
  return [...drawn.slice(first), ...drawn.slice(0, first)];
}
