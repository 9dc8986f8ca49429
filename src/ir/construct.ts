import { BOOL, type Type } from '../graph/types.ts';
import type {
  Assign,
  Block,
  Constant,
  Expression,
  Gosub,
  If,
  Literal,
  Local,
  Operation,
  Operator,
  Origin,
  ReadLocal,
  Routine,
  Scope,
  Store,
  Variable,
} from './program.ts';
import { argumentsOf } from './walk.ts';

/* Each kind of operation is made in one place, so that it has one hidden class and the walks over it stay fast. */

/** Stands in until `placeLocals` has grouped the bodies. */
export const UNPLACED: Scope = { locals: [], handlers: [], routines: [] };

export function makeLocal(type: Type, origin: Origin, pin: string): Local {
  return { index: 0, type, origin, pin, storage: 'block', reads: 0 };
}

export function makeRoutine(origin: Origin, block: Block): Routine {
  return { kind: 'routine', index: 0, origin, block, scope: UNPLACED, waits: false, callers: 0 };
}

export function literal(origin: Origin, type: Type, value: Constant): Literal {
  return { kind: 'literal', type, origin, value };
}

export function readLocal(origin: Origin, local: Local): ReadLocal {
  return { kind: 'local', type: local.type, origin, local, last: false };
}

export function readVariable(origin: Origin, variable: Variable): Expression {
  return { kind: 'variable', type: variable.type, origin, variable, last: false };
}

const ARITHMETIC: ReadonlySet<Operator> = new Set(['add', 'subtract', 'multiply', 'divide', 'modulo', 'negate']);

export function operation(origin: Origin, operator: Operator, args: Operation['args'], type?: Type): Expression {
  return { kind: 'operation', type: type ?? (ARITHMETIC.has(operator) ? args[0].type : BOOL), origin, args, operator };
}

export function convert(origin: Origin, type: Type, value: Expression): Expression {
  return { kind: 'convert', type, origin, args: [value] };
}

export function assign(origin: Origin, local: Local, value: Expression): Assign {
  return { kind: 'assign', origin, local, value };
}

export function store(origin: Origin, variable: Variable, value: Expression): Store {
  return { kind: 'store', origin, variable, value };
}

export function branch(origin: Origin, condition: Expression, whenTrue: Block, whenFalse: Block = []): If {
  return { kind: 'if', origin, condition, whenTrue, whenFalse };
}

export function gosub(origin: Origin, routine: Routine): Gosub {
  return { kind: 'gosub', origin, routine };
}

/** Passes write to expressions, so none may be in two places. */
export function copyOf(expression: Expression): Expression {
  const args = argumentsOf(expression);
  return Object.assign({ ...expression }, args && { args: args.map(copyOf) });
}
