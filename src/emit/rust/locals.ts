import type { Type } from '../../graph/types.ts';
import { defaultConstant } from '../../ir/constants.ts';
import type { Local, Scope } from '../../ir/program.ts';
import { forEachStatement, resultsOf } from '../../ir/walk.ts';
import { constant } from './constants.ts';
import type { ClassState, Method, ScopeState } from './method.ts';
import { identifier, NameTable, snakeCase } from './names.ts';
import { hasRustDefault, rustType } from './types.ts';

/** What generated methods call their own values, and the functions that they call unqualified. */
const RESERVED =
  'cx stack locals flow frame this now pass passes items item key place element element_mut output guard try_guard current position changed instances limit_text limit_items'.split(
    ' ',
  );

export function createScopeState(scope: Scope, name: string, structName: string): ScopeState {
  const count = scope.locals.length;
  const state: ScopeState = {
    scope,
    structName,
    stackField: `${name}_calls`,
    isStacked: false,
    names: new Array(count).fill(undefined),
    spilled: scope.locals.map((local) => local.storage === 'shared'),
    assigned: new Array(count).fill(false),
    homes: new Array(count).fill(undefined),
    mentioned: new Set(),
    borrowed: new Set(),
  };
  nameParameters(state);
  spillRoutineLocals(state);
  return state;
}

/** A routine may run many times in one call, and an output must keep its value from one run to the next. */
function spillRoutineLocals({ scope, spilled }: ScopeState): void {
  if (!scope.locals.some(({ storage }) => storage === 'body')) return;
  for (const { block } of scope.routines) {
    forEachStatement(block, (statement) => {
      for (const local of resultsOf(statement)) if (local.storage === 'body') spilled[local.index] = true;
    });
  }
}

/** Every other local's name ends in a number, so a parameter can go without one. */
function nameParameters({ scope, names }: ScopeState): void {
  let table: NameTable | undefined;
  for (const handler of scope.handlers) {
    for (const param of handler.params) {
      table ??= new NameTable(RESERVED);
      const name = identifier(param.pin);
      if (!/\d$/.test(name) && table.claim(name) === name) names[param.index] = name;
    }
  }
}

export function localName(scope: ScopeState, local: Local): string {
  const known = scope.names[local.index];
  if (known !== undefined) return known;
  const name = `${snakeCase(local.pin === 'result' ? local.origin.nodeType : local.pin)}_${local.index}`;
  scope.names[local.index] = name;
  return name;
}

/** The Rust place that holds a local, for reading or for a later assignment. */
export function localPlace(method: Method, local: Local): string {
  const { scope } = method;
  const name = localName(scope, local);
  if (scope.spilled[local.index]) {
    scope.mentioned.add(local);
    method.localsMentions++;
    return `locals.${name}`;
  }
  if (local.storage === 'body') {
    method.declared ??= new Set();
    method.declared.add(local);
  }
  return name;
}

/** Whether setting this local is a `let`, so that a pattern can bind it. */
export function isBinding(method: Method, local: Local): boolean {
  return local.storage === 'block' && !method.scope.spilled[local.index];
}

/** Records that this method binds the local, and gives its name. */
export function bind(method: Method, local: Local): string {
  method.scope.homes[local.index] = method;
  return localName(method.scope, local);
}

/** What comes before ` = value;` in the statement that sets a local. */
export function assignmentTarget(method: Method, local: Local): string {
  if (local.reads === 0) return 'let _';
  if (isBinding(method, local)) return `let ${bind(method, local)}`;
  method.scope.assigned[local.index] = true;
  return localPlace(method, local);
}

export function defaultValue(owner: ClassState, type: Type): string {
  return constant(type, defaultConstant(type, owner.program.dataTypes), owner.dataTypes, 'inferred');
}

/** Moves a value out from behind a mutable reference, and leaves the default there. */
export function takenFrom(method: Method, reference: string, type: Type): string {
  return hasRustDefault(type)
    ? `std::mem::take(${reference})`
    : `std::mem::replace(${reference}, ${defaultValue(method.owner, type)})`;
}

/** The struct of a scope's spilled locals, or nothing if it has none. */
export function localsStruct(owner: ClassState, scope: ScopeState): string {
  if (scope.mentioned.size === 0) return '';
  let fields = '';
  let values = '';
  for (const local of [...scope.mentioned].sort((a, b) => a.index - b.index)) {
    const name = localName(scope, local);
    fields += `    ${name}: ${rustType(local.type, owner.dataTypes)},\n`;
    values += `            ${name}: ${defaultValue(owner, local.type)},\n`;
  }
  return `
/// The values that several methods share during one call of a handler.
struct ${scope.structName} {
${fields}}

impl ${scope.structName} {
    fn new() -> Self {
        Self {
${values}        }
    }
}
`;
}
