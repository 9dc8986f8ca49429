import type {
  Expression,
  Handler,
  Local,
  Origin,
  Program,
  Routine,
  Scope,
  Statement,
  Variable,
} from '../../ir/program.ts';
import type { ClassLayout } from '../layout.ts';
import type { Marks } from './marks.ts';
import type { NameTable } from './names.ts';
import type { DataTypes } from './types.ts';

/**
 * The two functions that know every kind of expression and statement. The code for one kind reaches its children through
 * these, by `value` and `writeBlock`, so it need not import the code for any other kind.
 */
export interface Visitors {
  /** An owned value of the expression's wire type. */
  expression(method: Method, expression: Expression): string;
  /** Writes a statement that cannot reach a wait. */
  statement(method: Method, statement: Statement, depth: number): void;
}

/** What the methods of one class share while they are written. */
export interface ClassState {
  readonly program: Program;
  readonly visitors: Visitors;
  readonly dataTypes: DataTypes;
  /** It calls a host function, so its methods see the host as a `GameHost`. */
  readonly callsHost: boolean;
  /** An expression of the class may hold an exec node, which then needs a comment of its own. */
  readonly inlinesExecNodes: boolean;
  /** The variable's field in `Vars`. */
  fieldName(variable: Variable): string;
  /** The path to the variable from a method. */
  variablePlace(variable: Variable): string;
  handlerName(handler: Handler): string;
  /** The names of routines and of the methods that frames run, and of the variants of `Frame`. */
  readonly methodNames: NameTable;
  readonly variantNames: NameTable;
  /** A routine is written before its callers, since a call depends on what it turned out to need. */
  readonly routines: Map<Routine, WrittenRoutine>;
  /** In the order of the code. A null keeps the place of a frame whose method is still being written. */
  readonly frames: (Frame | null)[];
  readonly layout: ClassLayout;
  /** For each wait point, by its id: the statements that put back its part of a saved stack. */
  readonly restorations: Map<string, readonly string[]>;
  /** The handlers that push their scope's struct on the stack. */
  readonly stackedHandlers: Map<Handler, ScopeState>;
  /** Some dispatch of a handler that waits is the last thing in its body. */
  dispatchesLast: boolean;
  readonly marks: Marks | null;
}

export function writtenRoutine({ routines }: ClassState, routine: Routine): WrittenRoutine {
  const written = routines.get(routine);
  if (!written) throw new Error(`The routine of node ${routine.origin.id} comes before one of its callers.`);
  return written;
}

export interface WrittenRoutine {
  readonly name: string;
  readonly usesLocals: boolean;
  readonly spends: boolean;
}

/** A variant of the class's `Frame` enum: something left to do when the code above it on the stack has finished. */
export type Frame =
  | ResumeFrame
  /** Lies beneath a running `while` loop, so that an error can clear its flag. */
  | { readonly kind: 'busy'; readonly variant: string; readonly flag: Variable }
  /** Ends a handler's call, and drops the locals that it shared. */
  | { readonly kind: 'release'; readonly variant: string; readonly scope: ScopeState };

export interface ResumeFrame {
  readonly kind: 'resume';
  readonly variant: string;
  readonly method: string;
  /** The method's whole definition. */
  readonly text: string;
  /** The frame of a counted loop holds `pass` and `passes`, which a save knows by these ids. */
  readonly counters: readonly [index: string, passes: string] | null;
}

/** A parameter or a field. */
export interface Binding {
  readonly name: string;
  readonly type: string;
}

/** Where the locals of one scope live. The arrays are by `Local.index`. */
export interface ScopeState {
  readonly scope: Scope;
  readonly structName: string;
  /** The field of `Stack` that holds the struct, for each call that is waiting. */
  readonly stackField: string;
  isStacked: boolean;
  readonly names: (string | undefined)[];
  /** The local is a field of the scope's struct, rather than a Rust local. */
  readonly spilled: boolean[];
  /** The locals that are references into a collection. */
  readonly borrowed: Set<Local>;
  /** Some statement sets the local. */
  readonly assigned: boolean[];
  /** The method in which a `block` local is defined, once that is written. */
  readonly homes: (Method | undefined)[];
  /** The spilled locals that the code mentions: the fields of the struct. */
  readonly mentioned: Set<Local>;
}

/** What the methods of one handler or routine share. One that waits has a method for each resume point. */
export interface BodyState {
  readonly owner: ClassState;
  readonly scope: ScopeState;
  readonly waits: boolean;
  /** The statements that can reach a wait. */
  readonly suspending: ReadonlySet<Statement>;
  /** The frames that the body has pushed around the statement being written, as a restore would spell them. */
  readonly openFrames: string[];
  usesLocals: boolean;
}

/** One Rust method under way: its statements so far, and what they need from its signature and prologue. */
export class Method {
  text = '';
  /** Statements that make the scope's struct, and so come before the prologue that borrows it. */
  entry = '';
  usesContext = false;
  usesStack = false;
  usesEntity = false;
  usesTime = false;
  usesDeprecated = false;
  /** How often the text mentions the scope's struct. */
  localsMentions = 0;
  /** How many arguments it converts to a narrower type, which can fail. */
  conversions = 0;
  /** How many of its statements draw on the budget. */
  spendings = 0;
  temporaries = 0;
  /** While a change in place is written: the read of the old value, for which `place` stands. */
  oldValue: Expression | undefined = undefined;
  /** The node that the last comment named. */
  commented: Origin | null = null;
  /** Locals with `body` storage, which the prologue declares. */
  declared: Set<Local> | null = null;
  readonly owner: ClassState;
  readonly scope: ScopeState;
  readonly body: BodyState;

  constructor(body: BodyState) {
    this.body = body;
    this.owner = body.owner;
    this.scope = body.scope;
  }

  temporary(stem: string): string {
    return `${stem}${++this.temporaries}`;
  }
}
