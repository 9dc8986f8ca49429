import * as faults from '../../diagnostics/catalogue/engine.ts';
import { overInstructionBudget, traitEventField } from '../../diagnostics/catalogue/engine-projects.ts';
import { eventNotInEngine } from '../../diagnostics/catalogue/systems.ts';
import { type Diagnostic, hasErrors } from '../../diagnostics/diagnostic.ts';
import { DEFAULT_ENGINE_SETTINGS, type EngineSettings, instructionBudgetOf } from '../../graph/engine/settings.ts';
import { type BlueprintDocument, declaredEvents } from '../../graph/model.ts';
import { FLOAT } from '../../graph/types.ts';
import type { Expression, Handler, Origin, Program, Subscription, Variable } from '../../ir/program.ts';
import { BudgetCheck } from './budget.ts';
import { FunctionWriter } from './function.ts';
import { MergedHandlers } from './merged-handlers.ts';
import { ModuleTables, undeliverableField } from './tables.ts';
import { constantJson, isStartingValue, quote } from './types.ts';

const FORMAT_VERSION = 5;
const MAX_REGISTERS = 65_536;

/** Keeps the text well below the longest string that Node can hold. */
const MAX_INSTRUCTIONS = 3_000_000;

const SCOPES = { self: '"Self"', global: '"Global"', class: '"Class"' };

export interface EngineModule {
  /** The text of `module.json`; null if the engine could not load it. */
  readonly text: string | null;
  readonly diagnostics: Diagnostic[];
}

/** Translates a program to the script module that the engine loads. */
export function emitEngineModule(
  program: Program,
  document?: BlueprintDocument,
  settings: EngineSettings = DEFAULT_ENGINE_SETTINGS,
): EngineModule {
  const tables = new ModuleTables(program);
  const functions = emitFunctions(program, tables);
  checkBudget(program, tables, instructionBudgetOf(settings, program.name));
  const events = emitEvents(program, tables, document);
  const subscriptions = program.subscriptions
    .filter(({ isTraitMethod }) => !isTraitMethod)
    .flatMap((subscription) => emitSubscription(subscription, tables));
  for (const { origin, what } of program.beyondEditor) tables.report(faults.BEYOND_THE_EDITOR, origin, what);
  const { diagnostics } = tables;
  if (hasErrors(diagnostics)) return { text: null, diagnostics };

  const section = (key: string, items: readonly string[]): string =>
    items.length === 0 ? `,\n"${key}":[]` : `,\n"${key}":[\n${items.join(',\n')}]`;
  const text =
    `{"format_version":${FORMAT_VERSION},"name":${quote(program.name)}` +
    section('constants', tables.constants) +
    section('imports', tables.imports) +
    section('variables', tables.variables) +
    section('functions', functions) +
    (events.length > 0 ? section('events', events) : '') +
    (subscriptions.length > 0 ? section('subscriptions', subscriptions) : '') +
    '}\n';
  return { text, diagnostics };
}

function emitFunctions(program: Program, tables: ModuleTables): string[] {
  const computed = program.variables.filter((variable) => needsComputing(variable, tables));
  const functions: string[] = [];
  let total = 0;
  const merges = new MergedHandlers(program, withBeginPlay(program.handlers, computed.length > 0));
  for (const handler of merges.functions) {
    const writer = new FunctionWriter(tables, merges, handler);
    if (handler.name === 'begin_play') for (const variable of computed) writer.initialize(variable);
    // The editor keeps this variable in every class that ticks, even where nothing reads it.
    if (handler.name === 'tick' && !program.variables.some(({ purpose }) => purpose === 'delta_time')) {
      writer.storeFirstParameter(tables.hiddenVariable('__bp_delta_time', 'bp-state:delta_time', FLOAT));
    }
    const { json, registers, instructions } = writer.finish();
    functions.push(json);
    const tooLarge = (limit: string): void =>
      tables.report(faults.ENGINE_MODULE_TOO_LARGE, handler.origin, handler.eventName ?? handler.name, limit);
    if (registers > MAX_REGISTERS) tooLarge(`${MAX_REGISTERS} registers`);
    total += instructions;
    if (total > MAX_INSTRUCTIONS) {
      tooLarge(`${MAX_INSTRUCTIONS} instructions`);
      break;
    }
  }
  return functions;
}

function checkBudget({ handlers }: Program, tables: ModuleTables, budget: number): void {
  if (!tables.sizes) return;
  const check = new BudgetCheck(budget, tables.sizes);
  for (const handler of handlers) check.body(handler);
  for (const [{ origin }, count] of check.overruns) {
    tables.report(overInstructionBudget, origin, count.toLocaleString('en'), budget.toLocaleString('en'));
  }
}

/** The module has no constants for collections and some floats, so such a default is set by `begin_play`. */
function needsComputing({ type, initial }: Variable, { dataOf }: ModuleTables): boolean {
  return !isStartingValue(type, initial, dataOf) && constantJson(type, initial) === null;
}

/** Stands for the event node of a `begin_play` that the graph does not have. */
const IMPLIED: Origin = { id: '', graph: 'main', node: '', nodeType: 'begin_play', call: null };

/** The engine never runs `main`, so `begin_play` ends by calling it. */
function withBeginPlay(handlers: readonly Handler[], required: boolean): readonly Handler[] {
  const main = handlers.find(({ name }) => name === 'main');
  if (!main && !required) return handlers;
  const beginPlay: Handler = handlers.find(({ name }) => name === 'begin_play') ?? {
    kind: 'handler',
    index: handlers.length,
    name: 'begin_play',
    eventName: null,
    params: [],
    origin: main?.origin ?? IMPLIED,
    block: [],
    scope: { locals: [], handlers: [], routines: [] },
    waits: false,
  };
  const block = [...beginPlay.block];
  if (main) block.push({ kind: 'dispatch', origin: main.origin, handler: main, args: [] });
  return handlers.toSpliced(beginPlay.index, 1, { ...beginPlay, block });
}

function emitEvents(program: Program, tables: ModuleTables, document: BlueprintDocument | undefined): string[] {
  const checkUnique = (what: string, items: readonly { name: string }[]): void => {
    const seen = new Set<string>();
    for (const { name } of items) {
      if (seen.has(name)) tables.report(faults.ENGINE_NAME_CLASH, null, what, name);
      seen.add(name);
    }
  };
  checkUnique('events named', program.events);
  return program.events.flatMap((event) => {
    const field = undeliverableField(event);
    if (field) {
      const origin = program.subscriptions.find((each) => each.event.name === event.name)?.handler.origin ?? null;
      const isOfTrait = document && !declaredEvents(document).some(({ name }) => name === event.name);
      tables.report(
        isOfTrait ? traitEventField : faults.ENGINE_EVENT_LOCAL_ONLY,
        origin,
        event.name,
        field.name,
        field.type.text,
      );
      return [];
    }
    checkUnique(`fields of \`${event.name}\` named`, event.fields);
    const fields = event.fields.map(
      ({ name, type }) => `{"name":${quote(name)},"ty":${tables.type(type.runtime, null).json}}`,
    );
    return `{"name":${quote(event.name)},"fields":[${fields.join()}]}`;
  });
}

function emitSubscription({ event, handler, scope, component }: Subscription, tables: ModuleTables): string[] {
  // A custom event can still be dispatched; `emitEvents` has warned.
  if (handler.eventName !== null && undeliverableField(event)) return [];
  if (event.name === 'audio::SoundFinished') tables.report(eventNotInEngine, handler.origin, event.name);
  if (scope === 'component') tables.checkAudible(event, handler.origin);
  else tables.checkDeliverable(event, handler.origin);
  const scopeJson = scope === 'component' ? `{"Component":${componentVariable(component!, tables)}}` : SCOPES[scope];
  return [`{"event":{"Name":${quote(event.name)}},"handler":${handler.index},"scope":${scopeJson}}`];
}

function componentVariable(component: Expression, tables: ModuleTables): number {
  const { type } = component;
  if (component.kind === 'variable') return component.variable.index;
  if (component.kind === 'slot') return tables.slotVariable(component.id, type);
  return tables.hiddenVariable(`__component:${type.name}`, `bp-component:${type.name}`, type);
}
