import type { Origin, Program } from '../../ir/program.ts';
import { emitBytecode, linkClass } from './emit.ts';

export interface MappedInstruction {
  /** A key of `event_programs`, or `routine <n>` for an entry of `routines`. */
  readonly program: string;
  /** Its place in that program's instructions. */
  readonly index: number;
  /** As the listing shows it. */
  readonly text: string;
  /** Its node, with the macro calls that led there. */
  readonly origin: Origin;
  /** The input pin whose literal it spells, or the output pin whose value it keeps. */
  readonly pin: string | null;
}

/** The keys of an instruction's body that the listing spells in its own way. */
interface Operands {
  readonly offset?: number;
  readonly bytes?: number[];
  readonly routine?: number;
  readonly node_type?: string;
  readonly input_offset?: number;
  readonly input_offsets?: number[];
  readonly key_offsets?: number[];
  readonly condition_offset?: number;
  readonly output_offset?: number;
  readonly has_output?: boolean;
  readonly target_offset?: number;
  readonly fired_offset?: number;
  readonly true_label?: number;
  readonly false_label?: number;
  readonly labels?: number[];
}

type Instruction = string | Record<string, number | Operands>;

interface BytecodeFile {
  readonly variables: { name: string; offset: number; data_type: string }[];
  readonly types: string[];
  readonly temporaries: number[];
  readonly constants: [offset: number, type: number, value: unknown][];
  readonly scopes: { locals: number[]; defaulted: number[] }[];
  readonly event_programs: Record<string, { instructions: Instruction[] }>;
  readonly routines: Instruction[][];
}

interface NamedSlot {
  readonly name: string;
  readonly type: string | undefined;
}

type Slots = ReadonlyMap<number, NamedSlot>;

/** Keys whose values are shown as they are. */
const DETAILS = ['operator', 'program', 'event', 'channel', 'until', 'phase', 'pins', 'index', 'takes'];

/** Every instruction of `emitBytecode(program)`, in the file's order, with where it came from. */
export function mapBytecode(program: Program): MappedInstruction[] {
  const file: BytecodeFile = JSON.parse(emitBytecode(program));
  const slots = nameSlots(file);
  const { programs, routines } = linkClass(program, true);
  const lists = [...programs.map(({ key }) => file.event_programs[key]?.instructions), ...file.routines];
  return [...programs, ...routines].flatMap(({ key, pieces }, list) =>
    pieces
      .flatMap((piece) => piece.sites)
      .map((site, index) => ({ program: key, index, text: describe(lists[list]?.[index] ?? '', slots), ...site })),
  );
}

/** Variables go by their names, constants by their values, and locals and temporaries by their offsets. */
function nameSlots({ variables, types, temporaries, constants, scopes }: BytecodeFile): Slots {
  const slots = new Map<number, NamedSlot>();
  const add = (offset: number, type: number, name: string): unknown => slots.set(offset, { name, type: types[type] });
  const addPairs = (prefix: string, pairs: readonly number[]): void => {
    for (const [at, offset] of pairs.entries()) if (at % 2 === 0) add(offset, Number(pairs[at + 1]), prefix + offset);
  };
  addPairs('t', temporaries);
  for (const { locals, defaulted } of scopes) addPairs('l', [...locals, ...defaulted]);
  for (const [offset, type, value] of constants) add(offset, type, JSON.stringify(value));
  for (const { name, offset, data_type } of variables) {
    slots.set(offset, { name: `$${/^\w+$/.test(name) ? name : JSON.stringify(name)}`, type: data_type });
  }
  return slots;
}

function describe(instruction: Instruction, slots: Slots): string {
  if (typeof instruction === 'string') return instruction;
  return Object.entries(instruction)
    .map(([tag, body]) => describeBody(tag, body, slots))
    .join();
}

function describeBody(tag: string, body: number | Operands, slots: Slots): string {
  if (typeof body === 'number') return `${tag} ${tag === 'Gosub' ? 'routine ' : 'L'}${body}`;
  const name = (offset: number): string => slots.get(offset)?.name ?? `${offset}`;
  const words = [tag];
  if (body.routine !== undefined) words.push(`routine ${body.routine}`);
  if (body.node_type !== undefined) words.push(body.node_type);
  for (const [key, value] of Object.entries(body)) if (DETAILS.includes(key)) words.push(JSON.stringify(value));
  if (body.bytes) words.push(scalarText(body.bytes, slots.get(Number(body.offset))?.type));
  const place =
    body.key_offsets && name(Number(body.offset)) + body.key_offsets.map((key) => `[${name(key)}]`).join('');
  if (place && tag === 'Take') words.push(place);
  const inputs = body.input_offsets ?? [body.input_offset ?? body.condition_offset].filter((at) => at !== undefined);
  if (inputs.length > 0) words.push(inputs.map(name).join(', '));
  const output = body.has_output === false ? undefined : (body.output_offset ?? body.target_offset ?? body.offset);
  if (output !== undefined) words.push('->', place && tag !== 'Take' ? place : name(output));
  if (body.fired_offset !== undefined) words.push('fired ->', name(body.fired_offset));
  if (body.true_label !== undefined) words.push(`? L${body.true_label} : L${body.false_label}`);
  if (body.labels) words.push(`outputs ${body.labels.map((label) => `L${label}`).join(', ')}`);
  return words.join(' ');
}

function scalarText(bytes: number[], type: string | undefined): string {
  if (type === 'bool') return String(bytes[0] !== 0);
  const view = new DataView(Uint8Array.from(bytes).buffer);
  if (type === 'i64') return String(view.getBigInt64(0, true));
  const value = view.getFloat64(0, true);
  if (Object.is(value, -0)) return '-0.0';
  return Number.isInteger(value) ? value.toFixed(1) : String(value);
}
