/*
 * A model of the August 2026 engine's VM: nine instructions over one arena of bytes that is kept between events, and
 * nodes that read their parameters at their declared widths. It throws wherever that engine would refuse or misbehave.
 */

type Scalar = 'i64' | 'f64' | 'bool';
// biome-ignore lint/suspicious/noExplicitAny: the model reads the file as the engine does, with no types of ours.
type Json = any;

const wrap = (value: bigint) => BigInt.asIntN(64, value);
const ints = (result: Scalar, run: (a: bigint, b: bigint) => unknown) => ({ params: ['i64', 'i64'], result, run });
const bools = (run: (a: boolean, b: boolean) => boolean) => ({ params: ['bool', 'bool'], result: 'bool', run });
const floats = (result: Scalar, run: (a: number, b: number, c: number) => unknown) => ({
  params: ['f64', 'f64', 'f64'],
  result,
  run,
});

const NODES: Record<string, Json> = {
  add: ints('i64', (a, b) => wrap(a + b)),
  subtract: ints('i64', (a, b) => wrap(a - b)),
  multiply: ints('i64', (a, b) => wrap(a * b)),
  equals: ints('bool', (a, b) => a === b),
  less_than: ints('bool', (a, b) => a < b),
  greater_than: ints('bool', (a, b) => a > b),
  greater_equal: ints('bool', (a, b) => a >= b),
  less_equal: ints('bool', (a, b) => a <= b),
  and: bools((a, b) => a && b),
  or: bools((a, b) => a || b),
  not: { params: ['bool'], result: 'bool', run: (a: boolean) => !a },
  lerp: floats('f64', (a, b, t) => a + (b - a) * t),
  clamp: floats('f64', (value, min, max) => Math.min(Math.max(value, min), max)),
  validate_range: floats('bool', (value, min, max) => min <= value && value <= max),
};

const KEYS: Record<string, string[]> = {
  InitBytes: ['offset', 'bytes'],
  InitTypeSlot: ['offset', 'size', 'align'],
  Call: ['fn_ptr', 'node_type', 'input_offsets', 'output_offset', 'has_output', 'type_slot_offsets'],
  LoadVar: ['source_offset', 'output_offset', 'size'],
  StoreVar: ['input_offset', 'target_offset', 'size'],
  JumpIf: ['condition_offset', 'true_label', 'false_label'],
  Jump: [],
  Label: [],
};

function check(condition: unknown, problem: string) {
  if (!condition) throw new Error(problem);
}

function checkKeys(object: Json, keys: string[]) {
  for (const key of keys) check(key in object, `missing field ${key}`);
}

/** The wrapper, which every class must have, whatever its instructions. */
export function checkWrapper(file: Json) {
  checkKeys(file, ['version', 'source_class', 'variables', 'event_programs', 'arena_size']);
  check(file.version === 1 && file.arena_size > 0, 'bad wrapper');
  for (const variable of file.variables) {
    checkKeys(variable, ['name', 'data_type', 'size', 'align', 'offset', 'default_value']);
    check(variable.default_value.length === variable.size && variable.offset % variable.align === 0, 'bad variable');
  }
  for (const program of Object.values<Json>(file.event_programs)) {
    checkKeys(program, ['name', 'arena_size', 'max_args_count', 'instructions']);
    check(program.arena_size <= file.arena_size, 'the arena is too small');
  }
}

export class AugustEngine {
  private readonly file: Json;
  private readonly bytes: Uint8Array;

  constructor(text: string) {
    this.file = JSON.parse(text);
    checkWrapper(this.file);
    for (const instruction of Object.values<Json>(this.file.event_programs).flatMap((p) => p.instructions)) {
      if (instruction === 'Return') continue;
      const [tag, ...others] = typeof instruction === 'string' ? [instruction] : Object.keys(instruction);
      check(tag! in KEYS && others.length === 0, `unknown instruction ${tag}`);
      checkKeys(Object(instruction[tag!]), KEYS[tag!]!);
      check(tag !== 'Call' || instruction.Call.node_type in NODES, `unresolved call ${instruction.Call?.node_type}`);
    }
    this.bytes = new Uint8Array(this.file.arena_size);
    for (const { default_value, offset } of this.file.variables) this.bytes.set(default_value, offset);
  }

  play(frames: number) {
    for (const key of ['begin_play', ...Array(frames).fill('tick'), 'end_play']) {
      if (key in this.file.event_programs) this.run(this.file.event_programs[key]);
    }
    const view = new DataView(this.bytes.buffer);
    const declared = this.file.variables.filter(({ name }: Json) => !name.startsWith('__bp_'));
    return Object.fromEntries(declared.map((v: Json) => [v.name, String(read(view, v.offset, v.data_type))]));
  }

  private run({ instructions, arena_size }: Json) {
    const bytes = this.bytes.subarray(0, arena_size);
    const view = new DataView(bytes.buffer, 0, arena_size);
    const labels = new Map<number, number>(instructions.map((each: Json, index: number) => [each.Label, index]));
    const target = (label: number) => {
      check(labels.has(label), `missing label ${label}`);
      return labels.get(label)!;
    };
    const copy = (from: number, to: number, size: number) => bytes.set(bytes.slice(from, from + size), to);
    for (let at = 0; at < instructions.length && instructions[at] !== 'Return'; at++) {
      const { InitBytes, Call, LoadVar, StoreVar, JumpIf, Jump } = instructions[at];
      if (InitBytes) bytes.set(InitBytes.bytes, InitBytes.offset);
      if (LoadVar) copy(LoadVar.source_offset, LoadVar.output_offset, LoadVar.size);
      if (StoreVar) copy(StoreVar.input_offset, StoreVar.target_offset, StoreVar.size);
      if (JumpIf) at = target(view.getUint8(JumpIf.condition_offset) ? JumpIf.true_label : JumpIf.false_label);
      if (Jump !== undefined) at = target(Jump);
      if (Call) {
        const { params, result, run } = NODES[Call.node_type];
        const value = run(...params.map((type: Scalar, index: number) => read(view, Call.input_offsets[index], type)));
        if (Call.has_output) write(view, Call.output_offset, result, value);
      }
    }
  }
}

function read(view: DataView, offset: number, type: Scalar) {
  if (type === 'bool') return view.getUint8(offset) !== 0;
  check(offset % 8 === 0, 'misaligned read');
  return type === 'i64' ? view.getBigInt64(offset, true) : view.getFloat64(offset, true);
}

function write(view: DataView, offset: number, type: Scalar, value: Json) {
  if (type === 'bool') view.setUint8(offset, Number(value));
  else if (type === 'i64') view.setBigInt64(offset, value, true);
  else view.setFloat64(offset, value, true);
}
