import type { Handler, Program } from '../../ir/program.ts';
import { ClassLayout } from '../layout.ts';
import { visitExpression } from './expressions/visit.ts';
import { emitActor } from './files/actor.ts';
import { emitEvents } from './files/events.ts';
import { emitLogic } from './files/logic.ts';
import { emitVars, fieldNames } from './files/vars.ts';
import type { Marks } from './marks.ts';
import type { ClassState } from './method.ts';
import { classStructName, NameTable, snakeCase } from './names.ts';
import { visitStatement } from './statements/visit.ts';
import { type RustClassSummary, summarise } from './summary.ts';
import { dataTypeFinder } from './types.ts';
import { wrapLines } from './wrap-lines.ts';

export type RustClassFile = 'mod.rs' | 'events/mod.rs' | 'events/logic.rs' | 'vars/mod.rs';

export interface RustClass {
  /** Relative to the class's folder. No file names that folder, so it can be chosen afterwards. */
  readonly files: Readonly<Record<RustClassFile, string>>;
  readonly summary: RustClassSummary;
}

export function emitRustClass(program: Program): RustClass {
  return { files: emitClassFiles(program, null), summary: summarise(program) };
}

export function emitClassFiles(program: Program, marks: Marks | null): Record<RustClassFile, string> {
  const structName = classStructName(program.name);
  const dataTypes = new Map(program.dataTypes.map((type) => [type.name, type]));
  const fields = fieldNames(program.variables);
  const owner: ClassState = {
    program,
    visitors: { expression: visitExpression, statement: visitStatement },
    dataTypes: dataTypeFinder((name) => dataTypes.get(name)),
    callsHost: program.nodes.some((node) => node.provider === 'host'),
    inlinesExecNodes: program.nodes.some(({ kind, effects }) => kind === 'fn' && effects === 'none'),
    fieldName: byIndex(fields),
    variablePlace: byIndex(fields.map((field) => `self.vars.${field}`)),
    handlerName: byIndex(handlerNames(program.handlers)),
    methodNames: new NameTable(),
    variantNames: new NameTable([], 'x'),
    routines: new Map(),
    frames: [],
    layout: new ClassLayout(program),
    restorations: new Map(),
    stackedHandlers: new Map(),
    dispatchesLast: false,
    marks,
  };
  const logic = emitLogic(owner, structName);
  return {
    'mod.rs': wrapLines(emitActor(owner, structName)),
    'events/mod.rs': wrapLines(emitEvents(owner, structName, logic.scopes)),
    'events/logic.rs': wrapLines(logic.text),
    'vars/mod.rs': wrapLines(emitVars(owner)),
  };
}

function byIndex(names: readonly string[]): (item: { readonly index: number }) => string {
  return ({ index }) => {
    const name = names[index];
    if (name === undefined) throw new Error(`The class has no variable or handler at ${index}.`);
    return name;
  };
}

const ENTRY_POINTS: ReadonlySet<string> = new Set(['begin_play', 'tick', 'end_play', 'main']);

/** Apart from the entry points, each starts with `on_`, as no other method does. */
function handlerNames(handlers: readonly Handler[]): string[] {
  const table = new NameTable();
  return handlers.map(({ name, eventName }) => {
    if (ENTRY_POINTS.has(name)) return name;
    const snake = snakeCase(eventName ?? name);
    return table.claim(snake.startsWith('on_') ? snake : `on_${snake}`);
  });
}
