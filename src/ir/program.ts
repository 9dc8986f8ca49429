import type { Type } from '../graph/types.ts';
import type { DataType, Field, NodeMetadata } from '../nodes/library/metadata.ts';

/*
 * The typed program that every back end reads. Its rules, which `verifyProgram` checks:
 *
 * - Every type is a closed run-time type (`type.runtime === type`). A node's narrower Rust types are in its metadata.
 * - Expressions have no effects and cannot fail, so they may be evaluated in any order, or not at all.
 *   Whatever has effects or can fail is a statement.
 * - Every local that is read is set somewhere.
 * - Control flow is structured, with no early exit other than a run-time error.
 * - Blocks nest at most `MAX_BLOCK_DEPTH` deep, and expressions `MAX_EXPRESSION_DEPTH`, so back ends may recurse on
 *   them. Routines call each other to any depth, but never in a cycle: do not recurse through `gosub`.
 * - Every list is in an order that depends on the graph's meaning alone.
 */

export const MAX_BLOCK_DEPTH = 48;
export const MAX_EXPRESSION_DEPTH = 24;

export interface Program {
  readonly name: string;
  /** The class's own, in declared order, then hidden flow state. */
  readonly variables: readonly Variable[];
  /** In the byte order of their first event node's id. */
  readonly handlers: readonly Handler[];
  /** Each routine comes after every routine that calls it. */
  routines: readonly Routine[];
  scopes: readonly Scope[];
  /** The events that this class declares. */
  readonly events: readonly EventSignature[];
  readonly subscriptions: readonly Subscription[];
  /** The nodes that the code calls, host functions included, by name. */
  nodes: readonly NodeMetadata[];
  /** The game's types that the code mentions, with those that their fields mention, by name. */
  readonly dataTypes: readonly DataType[];
  /** The ids and names of the class's traits, and of all that those extend. */
  readonly traits: readonly string[];
  /** The variables that the code reads from other instances. */
  readonly watches: readonly { readonly className: string; readonly variable: string }[];
  /** What the editor's own compiler would refuse, for the engine's back end to warn of. */
  readonly beyondEditor: readonly { readonly origin: Origin | null; readonly what: string }[];
  /** Null until `markWaits` has run, and for a class that never waits. */
  waitMarks: WaitMarks | null;
}

/** What is decided about waits before the optimiser runs, so that a save means the same with and without it. */
export interface WaitMarks {
  /** The locals that can be read after a wait, each with the id by which a save knows it. */
  readonly kept: ReadonlyMap<Local, string>;
  /** Each wait, and each `dispatch` and `gosub` that can reach one. */
  readonly points: ReadonlyMap<Statement, WaitPoint>;
}

export interface WaitPoint {
  /** Unique in the class, and made of node ids alone. */
  readonly id: string;
  /** Nothing follows it in its handler or routine. */
  readonly isLast: boolean;
}

/** The node that an operation came from. */
export interface Origin {
  /** Unique in the class: `<call id>__<inner id>` inside a macro. */
  readonly id: string;
  /** `main`, or a macro's id. */
  readonly graph: string;
  /** The id within `graph`. */
  readonly node: string;
  readonly nodeType: string;
  /** The macro call that this copy of the node belongs to. */
  readonly call: Origin | null;
}

/**
 * A value known at compile time, read by its type:
 *
 * | Type | Constant |
 * |---|---|
 * | bool, float, string | boolean, number, string |
 * | int | a number if it is a safe integer, else a bigint |
 * | unit, entity, component | null (none) |
 * | value | its numbers; `Mat4` by columns |
 * | list, set, tuple | its elements; a set's are sorted |
 * | map | `[key, value]` pairs, sorted |
 * | option | `[]` or `[value]` |
 * | result | `[true, value]` or `[false, error]` |
 * | data | `[variant index, ...fields]` |
 */
export type Constant = null | boolean | number | bigint | string | readonly Constant[];

/** The engine's names for the purposes of hidden state. Those that end in `_active` are set only during a wait or loop. */
export type StatePurpose =
  | 'gate_open'
  | 'flip_flop'
  | 'do_once'
  | 'do_n'
  | 'multi_gate_index'
  | 'while_active'
  | 'delay_active'
  | 'retrigger_active'
  | 'retrigger_deadline'
  | 'delta_time';

/** State of an instance. Hidden state has the engine's name and id: `__bp_<purpose>_<node>`, `bp-state:…`. */
export interface Variable {
  /** Its place in `Program.variables`. */
  readonly index: number;
  readonly id: string;
  readonly name: string;
  readonly type: Type;
  readonly initial: Constant;
  /** Null for a variable that the class declares. */
  readonly purpose: StatePurpose | null;
  readonly origin: Origin | null;
}

/** A value that belongs to one call of a handler. */
export interface Local {
  /** Its place in its scope's `locals`. */
  index: number;
  readonly type: Type;
  /** The output pin, or the parameter, whose value it holds. */
  readonly origin: Origin;
  readonly pin: string;
  /**
   * - `block`: set by one statement (or a parameter), and read only after it, within that block of that body.
   * - `body`: used in one body, but also read outside the block that sets it. It starts at its type's default.
   * - `shared`: used in several bodies of the scope, or after a wait. Unless it is this call's parameter, it starts at its default.
   */
  storage: 'block' | 'body' | 'shared';
  /** How many expressions read it. `placeLocals` counts them for the back ends; until then it is 0. */
  reads: number;
}

/** Bodies that share routines or locals. Each call of one of its handlers has its own copy of the locals. */
export interface Scope {
  readonly locals: Local[];
  readonly handlers: Handler[];
  readonly routines: Routine[];
}

interface BodyParts {
  /** Its place in `Program.handlers` or `Program.routines`. */
  index: number;
  /** The first event node, or a routine's first node. */
  readonly origin: Origin;
  block: Block;
  scope: Scope;
  /** It can reach a `wait`, perhaps through routines and dispatches. */
  waits: boolean;
}

/** An entry point. `main` is a handler of its own, which the world runs right after `begin_play` has finished. */
export interface Handler extends BodyParts {
  readonly kind: 'handler';
  /** The engine's name for it, unique in the class: `begin_play`, `tick`, `on_<uid>`, `on_event__<E>__<scope>`. */
  readonly name: string;
  /** A custom event's name as the editor shows it, by which it can also be called. */
  readonly eventName: string | null;
  /** Each one's `pin` is the parameter's name. */
  readonly params: readonly Local[];
}

/** Code that several wires merge into, or a piece of a very long or deep body. It runs on its caller's locals. */
export interface Routine extends BodyParts {
  readonly kind: 'routine';
  /** How many `gosub` statements name it. */
  callers: number;
}

export type Body = Handler | Routine;

export interface EventSignature {
  readonly name: string;
  readonly fields: readonly Field[];
}

export interface Subscription {
  readonly event: EventSignature;
  /** Its parameters are the event's fields. */
  readonly handler: Handler;
  readonly scope: 'self' | 'global' | 'class' | 'component';
  /** For the `component` scope: whose events it hears. A `variable`, a `slot`, or `self` converted to a component. */
  readonly component: Expression | null;
  /** The event is a trait's method. The handler also hears the class's own event for that method. */
  readonly isTraitMethod?: boolean;
}

export type Block = Statement[];

export type Statement =
  | Assign
  | Store
  | Call
  | If
  | Switch
  | For
  | Each
  | While
  | Wait
  | Dispatch
  | Gosub
  | Publish
  | Callback
  | Limit
  | Trace;

export interface Assign {
  readonly kind: 'assign';
  readonly origin: Origin;
  readonly local: Local;
  value: Expression;
}

export interface Store {
  readonly kind: 'store';
  readonly origin: Origin;
  readonly variable: Variable;
  value: Expression;
  /** It pushes an item onto a list in place, and fails first if that list is at the limit. */
  limitsPush?: boolean;
}

/** Calls a node or host function that has effects or can fail, as can an argument too wide for its parameter. */
export interface Call {
  readonly kind: 'call';
  readonly origin: Origin;
  readonly node: NodeMetadata;
  /** One for each of `node.generics`. */
  readonly typeArgs: readonly Type[];
  readonly args: Expression[];
  result: Local | null;
  /** For a selector template: the position of the output that it fired, or -1. */
  readonly fired: Local | null;
}

export interface If {
  readonly kind: 'if';
  readonly origin: Origin;
  condition: Expression;
  whenTrue: Block;
  whenFalse: Block;
}

/** On an int, a string, or the variant of an enum, an Option or a Result. No two cases match the same value. */
export interface Switch {
  readonly kind: 'switch';
  readonly origin: Origin;
  value: Expression;
  readonly cases: Case[];
  otherwise: Block;
}

export interface Case {
  /** The value, or the variant's position in its type. */
  readonly match: number | string;
  /** For a variant: one for each field, set before the block runs. Their storage is `block` or `shared`. */
  readonly bindings?: readonly Local[];
  block: Block;
}

/** Evaluates `count` once, then runs the block with `index` from 0. Each pass costs one unit of the budget. */
export interface For {
  readonly kind: 'for';
  readonly origin: Origin;
  count: Expression;
  /** Always has `block` storage, or `shared`; it is set before each pass, and only then. */
  readonly index: Local;
  block: Block;
}

/**
 * Runs the block for each element of a list or a set, or each entry of a map, as the collection was when the loop
 * began. Each pass costs one unit of the budget. Its locals are set as the `index` of a `for` is. Once
 * `markWaits` has run, its block cannot reach a wait.
 */
export interface Each {
  readonly kind: 'each';
  readonly origin: Origin;
  collection: Expression;
  readonly index: Local;
  /** Null unless the collection is a map. */
  readonly key: Local | null;
  /** The element, or the entry's value. */
  readonly element: Local;
  block: Block;
  /** Reads a local that the block sets. The loop ends after a pass that has left it true. */
  stop: Expression | null;
}

/** Runs `head`, leaves unless `condition` holds, runs `block`, and repeats. Every pass waits, so none is budgeted. */
export interface While {
  readonly kind: 'while';
  readonly origin: Origin;
  head: Block;
  condition: Expression;
  block: Block;
  /** A flag to clear if the invocation ends with an error anywhere inside this statement. */
  readonly busy: Variable | null;
}

/** Suspends the whole invocation, dispatchers included. */
export interface Wait {
  readonly kind: 'wait';
  readonly origin: Origin;
  /**
   * `seconds` of game time (a float), a number of `frames` (an int), until an `event` (its name) is handled, or until
   * the `task` of the async node that has just been started has finished (the value is an int that means nothing).
   */
  readonly until: 'seconds' | 'frames' | 'event' | 'task';
  value: Expression;
}

/** Calls a handler of this instance at once, with fresh locals. Costs one unit of the budget; may nest 256 deep. */
export interface Dispatch {
  readonly kind: 'dispatch';
  readonly origin: Origin;
  readonly handler: Handler;
  readonly args: Expression[];
}

export interface Gosub {
  readonly kind: 'gosub';
  readonly origin: Origin;
  readonly routine: Routine;
}

/** Queues an event. Fails for the none entity or an unknown class. */
export interface Publish {
  readonly kind: 'publish';
  readonly origin: Origin;
  readonly event: EventSignature;
  readonly channel: 'send' | 'broadcast' | 'to_class';
  /** For a trait's method: the own event of each class that has the trait. The engine knows only those. */
  readonly relays?: readonly string[] | undefined;
  /** The entity or the class's name, unless it is a broadcast; then the event's fields. */
  readonly args: Expression[];
}

/** Calls a callback template, which runs `outputs[n]` each time it fires output n, for one unit of the budget. */
export interface Callback {
  readonly kind: 'callback';
  readonly origin: Origin;
  readonly node: NodeMetadata;
  readonly typeArgs: readonly Type[];
  readonly args: Expression[];
  /** None of them can reach a wait. */
  readonly outputs: Block[];
  /** Set when the function returns. */
  result: Local | null;
}

/** Fails if the next statement would build a text or a collection that is past the runtime's limit. */
export interface Limit {
  readonly kind: 'limit';
  readonly origin: Origin;
  /** Text is measured in bytes, and a collection in elements. */
  readonly of: 'text' | 'items';
  /** Reads of the locals and variables that it is built from, or of places inside them. */
  readonly args: Expression[];
  /** What literals and single elements add to their sizes. */
  added: number;
}

/** Records a node's inputs or outputs. Only programs compiled for tracing hold it. */
export interface Trace {
  readonly kind: 'trace';
  readonly origin: Origin;
  readonly phase: 'enter' | 'exit';
  readonly pins: readonly string[];
  /** One for each pin. */
  readonly args: Expression[];
}

export type Expression = Literal | ReadLocal | ReadVariable | Operation | Apply | Convert | Part | Ambient | Slot;

interface Typed {
  readonly type: Type;
  readonly origin: Origin;
}

export interface Literal extends Typed {
  readonly kind: 'literal';
  readonly value: Constant;
}

export interface ReadLocal extends Typed {
  readonly kind: 'local';
  readonly local: Local;
  /** The value may be moved out: nothing reads it afterwards, nor elsewhere in this statement. */
  last: boolean;
}

export interface ReadVariable extends Typed {
  readonly kind: 'variable';
  readonly variable: Variable;
  /** The value may be moved out: it is stored again before anything else can read it or fail. */
  last: boolean;
}

/**
 * Named after the standard nodes that they stand for. Both operands have one type, except that a vector may be
 * multiplied or divided by a float, which stands second. Int arithmetic wraps, and an int divisor is always a literal
 * other than 0 and -1. Any type can be compared for equality, and ints, floats and strings can be ordered.
 */
export type Operator =
  | 'add'
  | 'subtract'
  | 'multiply'
  | 'divide'
  | 'modulo'
  | 'negate'
  | 'equals'
  | 'not_equals'
  | 'less_than'
  | 'less_equal'
  | 'greater_than'
  | 'greater_equal'
  | 'and'
  | 'or'
  | 'xor'
  | 'not';

export interface Operation extends Typed {
  readonly kind: 'operation';
  readonly operator: Operator;
  /** Two, or one for `not` and `negate`. */
  readonly args: [Expression] | [Expression, Expression];
}

/** Calls a standard node that has no effects, cannot fail and takes no context. */
export interface Apply extends Typed {
  readonly kind: 'apply';
  readonly node: NodeMetadata;
  readonly typeArgs: readonly Type[];
  readonly args: Expression[];
}

/**
 * Converts its one argument to `type`: int to float, anything to a string, a set to its sorted list, an entity to its
 * first component of that type, a component to its entity, or a vector to a tuple of floats and back.
 */
export interface Convert extends Typed {
  readonly kind: 'convert';
  readonly args: [Expression];
}

/**
 * A part of its one argument, by position: a tuple's elements, a struct's fields, an Option's `present, value`, or a
 * Result's `ok, value, error`. A part that is absent is its type's default.
 */
export interface Part extends Typed {
  readonly kind: 'part';
  readonly index: number;
  /** The argument reads a local tuple, and this part may be moved out of it: only other parts are read afterwards. */
  last?: boolean;
  readonly args: [Expression];
}

/** This instance's entity, or the game time in seconds. */
export interface Ambient extends Typed {
  readonly kind: 'self' | 'now';
}

/** The component in one of the prefab's slots. */
export interface Slot extends Typed {
  readonly kind: 'slot';
  readonly id: string;
  /** Its place among the prefab's components of this type. */
  readonly index: number;
}
