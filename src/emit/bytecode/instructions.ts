import { INT, type Type } from '../../graph/types.ts';
import type { Constant, Limit, Operator, Origin, Publish, Trace, Wait, WaitPoint } from '../../ir/program.ts';
import { bytesOf } from './constants.ts';

/*
 * One function for each instruction of `bytecode.json`. Each gives a line of JSON that ends in a comma. Most of a class
 * is `InitBytes` and `Call`, so the parts of those two that repeat are spelt once and kept.
 */

/** A place in the arena, as instructions name it. */
export interface Operand {
  readonly offset: string;
  /** The start of an `InitBytes`, and the end of a `Call`, that write here. */
  readonly initStart: string;
  readonly callEnd: string;
}

export type Label = number;

/** Joining gives one flat string. V8 would walk a kept concatenation again at each of its uses. */
const flat = (...parts: string[]): string => parts.join('');

const quote = JSON.stringify;
const END = '}},\n';
const INIT_START = '{"InitBytes":{"offset":';
const OUTPUT_START = '],"output_offset":';
const OUTPUT_END = ',"has_output":true,"type_slot_offsets":[]';
const NO_OUTPUT = '],"output_offset":0,"has_output":false,"type_slot_offsets":[]';

export function initStartAt(offset: string, isReused: boolean): string {
  return isReused ? flat(INIT_START, offset, ',"bytes":[') : `${INIT_START}${offset},"bytes":[`;
}

export function callEndAt(offset: string, isReused: boolean): string {
  return isReused ? flat(OUTPUT_START, offset, OUTPUT_END, END) : OUTPUT_START + offset + OUTPUT_END + END;
}

function offsets(operands: readonly Operand[]): string {
  let text = '';
  for (const { offset } of operands) text = text === '' ? offset : `${text},${offset}`;
  return text;
}

const outputKeys = (output: Operand | null): string => (output ? OUTPUT_START + output.offset + OUTPUT_END : NO_OUTPUT);
const nodeKey = (origin: Origin): string => `,"node":${quote(origin.id)}`;
const spendKey = (spender: Origin | null): string => (spender ? `,"spend":${quote(spender.id)}` : '');

/* The engine's own instructions. */

const SMALL_INT_ENDS = Array.from({ length: 1024 }, (_, value) => flat(bytesOf(INT, value), ']', END));

/** `type` is a bool, an int or a float. The `spender` pays one unit of the budget. */
export function initBytes(output: Operand, type: Type, value: Constant, spender: Origin | null = null): string {
  const known = type === INT && spender === null && typeof value === 'number' ? SMALL_INT_ENDS[value] : undefined;
  return output.initStart + (known ?? `${bytesOf(type, value)}]${spendKey(spender)}${END}`);
}

const callStarts = new Map<string, string>();

function callStart(nodeType: string): string {
  let start = callStarts.get(nodeType);
  if (start === undefined) {
    start = flat('{"Call":{"fn_ptr":0,"node_type":', quote(nodeType), ',"input_offsets":[');
    callStarts.set(nodeType, start);
  }
  return start;
}

/** A `Call` of a node that gives a value and cannot fail. */
export function pureCall(nodeType: string, inputs: readonly Operand[], output: Operand): string {
  return callStart(nodeType) + offsets(inputs) + output.callEnd;
}

export interface CallDetails {
  readonly output: Operand | null;
  /** Takes the position of the exec output that a flow node fired. */
  readonly fired: Operand | null;
  readonly isHost: boolean;
  /** The node that a fault names, if the call can fail. */
  readonly blamed: Origin | null;
}

export function call(nodeType: string, inputs: readonly Operand[], details: CallDetails): string {
  const { output, fired, isHost, blamed } = details;
  let text = callStart(nodeType) + offsets(inputs) + outputKeys(output);
  if (fired) text += `,"fired_offset":${fired.offset}`;
  if (isHost) text += ',"host":true';
  if (blamed) text += nodeKey(blamed);
  return text + END;
}

export function storeVar(input: Operand, target: Operand, size: number): string {
  return `{"StoreVar":{"input_offset":${input.offset},"target_offset":${target.offset},"size":${size}${END}`;
}

export function jumpIf(condition: Operand, whenTrue: Label, whenFalse: Label, spender: Origin | null): string {
  const labels = `"true_label":${whenTrue},"false_label":${whenFalse}`;
  return `{"JumpIf":{"condition_offset":${condition.offset},${labels}${spendKey(spender)}${END}`;
}

export const jump = (target: Label): string => `{"Jump":${target}},\n`;
export const label = (name: Label): string => `{"Label":${name}},\n`;
export const returns = (): string => '"Return",\n';

/* The added instructions. */

export const requireVm = (): string => '"RequireVm",\n';

const transfer = (input: Operand, output: Operand): string =>
  `"input_offset":${input.offset},"output_offset":${output.offset}${END}`;

export const clone = (input: Operand, output: Operand): string => `{"Clone":{${transfer(input, output)}`;
export const move = (input: Operand, output: Operand): string => `{"Move":{${transfer(input, output)}`;
export const convert = (input: Operand, output: Operand): string => `{"Convert":{${transfer(input, output)}`;

/** If it `takes` the part, that is moved out of the tuple, and the other parts stay. */
export function part(index: number, takes: boolean, input: Operand, output: Operand): string {
  return `{"Part":{"index":${index},${takes ? '"takes":true,' : ''}${transfer(input, output)}`;
}

export function element(collection: Operand, key: Operand, output: Operand): string {
  return `{"Element":{"input_offsets":[${offsets([collection, key])}],"output_offset":${output.offset}${END}`;
}

export function join(parts: readonly Operand[], output: Operand): string {
  return `{"Join":{"input_offsets":[${offsets(parts)}],"output_offset":${output.offset}${END}`;
}

/** A variable, and the keys that lead to a place inside it. */
export interface Place {
  readonly root: Operand;
  readonly keys: readonly Operand[];
}

const placeKeys = ({ root, keys }: Place): string => `"offset":${root.offset},"key_offsets":[${offsets(keys)}]`;

export const put = (place: Place, input: Operand): string =>
  `{"Put":{${placeKeys(place)},"input_offset":${input.offset}${END}`;
/** It fails if the list is at the limit. */
export const push = (place: Place, input: Operand, origin: Origin): string =>
  `{"Push":{${placeKeys(place)},"input_offset":${input.offset}${nodeKey(origin)}${END}`;
export const take = (place: Place, output: Operand): string =>
  `{"Take":{${placeKeys(place)},"output_offset":${output.offset}${END}`;

export function operate(operator: Operator, inputs: readonly Operand[], output: Operand): string {
  const start = `{"Operate":{"operator":"${operator}","input_offsets":[`;
  return `${start}${offsets(inputs)}],"output_offset":${output.offset}${END}`;
}

export const loadSelf = (output: Operand): string => `{"LoadSelf":{"output_offset":${output.offset}${END}`;
export const loadTime = (output: Operand): string => `{"LoadTime":{"output_offset":${output.offset}${END}`;

export function loadSlot(index: number, output: Operand): string {
  return `{"LoadSlot":{"index":${index},"output_offset":${output.offset}${END}`;
}

/** A place at which an invocation can be suspended, with the id and the slot of each counter of the loops around it. */
export interface Point extends WaitPoint {
  readonly counters: readonly (readonly [id: string, slot: Operand])[];
}

export const idAndOffset = (id: string, { offset }: Operand): string => `[${quote(id)},${offset}]`;

function pointKey(point: Point | undefined): string {
  if (!point) return '';
  const counters = point.counters.map(([id, slot]) => idAndOffset(id, slot));
  return `,"point":{"id":${quote(point.id)},"last":${point.isLast},"counters":[${counters}]}`;
}

export function gosub(routine: number, point: Point | undefined): string {
  return point ? `{"Gosub":{"routine":${routine}${pointKey(point)}${END}` : `{"Gosub":${routine}},\n`;
}

const inputsOfNode = (inputs: readonly Operand[], origin: Origin): string =>
  `,"input_offsets":[${offsets(inputs)}]${nodeKey(origin)}${END}`;

export function dispatch(
  program: string,
  inputs: readonly Operand[],
  origin: Origin,
  point: Point | undefined,
): string {
  return `{"Dispatch":{"program":${quote(program)}${pointKey(point)}${inputsOfNode(inputs, origin)}`;
}

export function wait(until: Wait['until'], input: Operand, point: Point | undefined): string {
  return `{"Wait":{"until":"${until}","input_offset":${input.offset}${pointKey(point)}${END}`;
}

export const beginBusy = (flag: Operand): string => `{"BeginBusy":{"offset":${flag.offset}${END}`;
export const endBusy = (): string => '"EndBusy",\n';

export function publish({ event, channel, origin }: Publish, inputs: readonly Operand[]): string {
  return `{"Publish":{"event":${quote(event.name)},"channel":"${channel}"${inputsOfNode(inputs, origin)}`;
}

export function callback(
  nodeType: string,
  inputs: readonly Operand[],
  output: Operand | null,
  labels: readonly Label[],
  origin: Origin,
): string {
  const start = `{"Callback":{"node_type":${quote(nodeType)},"input_offsets":[`;
  return `${start}${offsets(inputs)}${outputKeys(output)},"labels":[${labels}]${nodeKey(origin)}${END}`;
}

export function limit({ of, added, origin }: Limit, inputs: readonly Operand[]): string {
  return `{"Limit":{"text":${of === 'text'},"added":${added}${inputsOfNode(inputs, origin)}`;
}

export const endOutput = (): string => '"EndOutput",\n';

export function trace({ phase, pins, origin }: Trace, inputs: readonly Operand[]): string {
  return `{"Trace":{"phase":"${phase}","pins":${quote(pins)}${inputsOfNode(inputs, origin)}`;
}
