import type { Expression, Program, Subscription, Variable } from '../../ir/program.ts';
import type { LayoutEntry } from '../layout.ts';
import type { Slot } from './arena.ts';
import { BodyWriter } from './body-writer.ts';
import type { Code } from './code.ts';
import { bytesOf, constantJson, dataTypeLayout, nodePins } from './constants.ts';
import { idAndOffset } from './instructions.ts';
import { type LinkedClass, type LinkedProgram, linkExtended, linkPortable } from './link.ts';
import { isPortable } from './portability.ts';

/** The version of the added keys and instructions. The VM loads no other: see `FORMAT` in `vm/header.rs`. */
const FORMAT = 2;
/** The least that the editor writes. */
const MIN_ARENA_SIZE = 1024;

const quote = JSON.stringify;

/** The text of a class's `bytecode.json`. */
export function emitBytecode(program: Program): string {
  const { writer, programs, routines } = linkClass(program, false);
  const { arena } = writer;
  // A parameter that nothing reads may have no slot yet, so the headers come before the arena's size is read.
  const headers = programs.map((linked) => programHeader(linked, writer));
  const sizes = `"arena_size":${arena.size},"max_args_count":${writer.maxInputs}`;
  const variables = program.variables.map((variable) => variableJson(variable, arena.variable(variable), program));
  const dataTypes = program.dataTypes.map((data) => `${quote(data.name)}:${quote(dataTypeLayout(data))}`);

  let text = `{"version":1,"pulsar_format":${FORMAT},\n"source_class":${quote(program.name)},\n`;
  text += `"arena_size":${Math.max(arena.size, MIN_ARENA_SIZE)},\n"variables":[${variables}],\n${arena.describe()},\n`;
  text += `"data_types":{${dataTypes}},\n"node_pins":${quote(Object.fromEntries(nodePins(program.nodes)))},\n`;
  text += `"events":${quote(program.events.map(({ name }) => name))},\n`;
  text += `"layout":[${writer.layout.entries.map(layoutJson)}],\n"kept":[${keptJson(program, writer)}],\n`;
  if (program.traits.length > 0) text += `"traits":${quote(program.traits)},\n`;
  if (program.watches.length > 0) text += `"watches":${quote(program.watches)},\n`;
  text += `"subscriptions":[${program.subscriptions.map(subscriptionJson)}],\n"event_programs":{`;
  for (const [index, { key, pieces }] of programs.entries()) {
    text += `${index === 0 ? '' : ','}\n${quote(key)}:{${headers[index]},${sizes},"instructions":${instructions(pieces)}}`;
  }
  text += '},\n"routines":[';
  for (const [index, { pieces }] of routines.entries()) text += `${index === 0 ? '' : ','}\n${instructions(pieces)}`;
  return withWholeCharacters(`${text}]}\n`);
}

/** `JSON.stringify` writes half of a surrogate pair as an escape, which no Rust string can hold. */
function withWholeCharacters(json: string): string {
  if (!json.includes('\\ud')) return json;
  return json.replace(/\\\\|\\ud[89a-f]\w\w/g, (escaped) => (escaped === '\\\\' ? escaped : '\ufffd'));
}

/** `mapped` also records where each instruction came from. */
export function linkClass(program: Program, mapped: boolean): LinkedClass {
  const portable = isPortable(program) ? linkPortable(program, new BodyWriter(program, true, mapped)) : null;
  return portable ?? linkExtended(program, new BodyWriter(program, false, mapped));
}

/** The last line must lose its comma. Only the last piece is sliced, since slicing copies a string and that one is short. */
function instructions(pieces: readonly Code[]): string {
  const last = pieces.at(-1);
  let text = '[\n';
  for (const piece of pieces) text += piece === last ? piece.text.slice(0, -2) : piece.text;
  return `${text}]`;
}

function layoutJson(entry: LayoutEntry): string {
  const parts = entry.map((part) => (typeof part === 'object' ? `${part.start},${part.end}` : quote(part)));
  return `\n[${parts}]`;
}

function keptJson({ scopes }: Program, { arena, layout }: BodyWriter): string[] {
  if (layout.kept.size === 0) return [];
  return scopes.flatMap((scope) =>
    scope.locals.flatMap((local) => {
      const id = layout.kept.get(local);
      return id !== undefined && local.reads > 0 ? idAndOffset(id, arena.local(arena.scope(scope), local)) : [];
    }),
  );
}

function programHeader({ key, handler }: LinkedProgram, { arena }: BodyWriter): string {
  if (handler === null) return `"name":${quote(key)},"engine_only":true`;
  const scope = arena.scope(handler.scope);
  const params = handler.params.map((param) => arena.local(scope, param).offset);
  const event = handler.eventName === null ? '' : `,"event_name":${quote(handler.eventName)}`;
  return `"name":${quote(handler.name)}${event},"scope":${scope.index},"params":[${params}]`;
}

function variableJson({ name, id, type, initial, purpose }: Variable, slot: Slot, program: Program): string {
  const { size, handle } = slot.layout;
  const start = `\n{"name":${quote(name)},"data_type":${quote(type.text)},"size":${size},"align":${size}`;
  const value = handle
    ? `[0,0,0,0,0,0,0,0],"initial":${constantJson(type, initial, program.dataTypes)}`
    : `[${bytesOf(type, initial)}]`;
  const hidden = purpose === null ? '' : `,"purpose":"${purpose}"`;
  return `${start},"offset":${slot.offset},"default_value":${value},"id":${quote(id)}${hidden}}`;
}

function subscriptionJson({ event, handler, scope, component }: Subscription): string {
  const source = component === null ? '' : componentSource(component);
  return `\n{"event":${quote(event.name)},"program":${quote(handler.name)},"scope":"${scope}"${source}}`;
}

/** A variable, or else one of the instance's own components: a prefab slot's, or the first. */
function componentSource(component: Expression): string {
  if (component.kind === 'variable') return `,"variable":${component.variable.index}`;
  return `,"index":${component.kind === 'slot' ? component.index : 0}`;
}
