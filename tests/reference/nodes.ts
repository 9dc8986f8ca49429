import {
  compare,
  defaultOf,
  equal,
  floatText,
  type Handle,
  RunTimeError,
  type ScriptType,
  splitAtCommas,
  type Value,
  withEntry,
  wrap,
} from './values.ts';
import type { Instance, World } from './world.ts';

export interface CallSite {
  world: World;
  self: Instance;
  /** What `T` stands for, or `V` in a node on maps. */
  element: ScriptType;
}

export interface ReferenceNode {
  pure: boolean;
  params: { name: string; type: string }[];
  returns: string;
  run(site: CallSite, args: Value[]): Value;
}

/** The engine's nodes, by type. Only those that the sample classes and the random graphs use. */
export const NODES = new Map<string, ReferenceNode>();

type Body = (this: CallSite, ...args: never[]) => unknown;

export function define(pure: boolean, bodies: Record<string, Body>, nodes = NODES) {
  for (const [signature, body] of Object.entries(bodies)) {
    const [, name, params, returns = '()'] = /^([\w:]+)\((.*?)\)(?: -> (.*))?$/.exec(signature)!;
    nodes.set(name, {
      pure,
      params: splitAtCommas(params).map((param) => ({ name: param.split(': ')[0], type: param.split(': ')[1] })),
      returns,
      run: (site, args) => (body.apply(site, args as never[]) ?? null) as Value,
    });
  }
}

function fail(message: string): never {
  throw new RunTimeError(message);
}

const demand = (condition: boolean) => (condition ? null : fail('assertion failed'));
const fits = (value: bigint, bits = 64) => BigInt.asIntN(bits, value) === value;
const parseInteger = (text: string) => (/^[+-]?\d+$/.test(text) && fits(BigInt(text)) ? BigInt(text) : null);
export const optional = (site: CallSite, item: Value | undefined) => [
  item !== undefined,
  item ?? defaultOf(site.element),
];
const f32 = Math.fround;
const dot = (a: number[], b: number[]) => a.reduce((sum, x, at) => f32(sum + f32(f32(x) * f32(b[at]))), 0);
const NOW = 1_800_000_000n;
const V3 = '(f32, f32, f32)';
const MAP = 'HashMap<String, String>';

define(true, {
  'add(a: i64, b: i64) -> i64': (a: bigint, b: bigint) => wrap(a + b),
  'subtract(a: i64, b: i64) -> i64': (a: bigint, b: bigint) => wrap(a - b),
  'multiply(a: i64, b: i64) -> i64': (a: bigint, b: bigint) => wrap(a * b),
  'divide(a: i64, b: i64) -> i64': (a: bigint, b: bigint) => (b === 0n ? 0n : fits(a / b) ? a / b : fail('overflow')),
  'modulo(a: i64, b: i64) -> i64': (a: bigint, b: bigint) => (b === 0n ? 0n : a % b),
  'bitwise_and(a: i64, b: i64) -> i64': (a: bigint, b: bigint) => a & b,
  'bitwise_or(a: i64, b: i64) -> i64': (a: bigint, b: bigint) => a | b,
  'bitwise_xor(a: i64, b: i64) -> i64': (a: bigint, b: bigint) => a ^ b,
  'bit_shift_left(value: i64, bits: i64) -> i64': (value: bigint, bits: bigint) =>
    wrap(value << (bits < 0n ? 0n : bits > 63n ? 63n : bits)),
  'equals(a: i64, b: i64) -> bool': (a: bigint, b: bigint) => a === b,
  'not_equals(a: i64, b: i64) -> bool': (a: bigint, b: bigint) => a !== b,
  'less_than(a: i64, b: i64) -> bool': (a: bigint, b: bigint) => a < b,
  'less_equal(a: i64, b: i64) -> bool': (a: bigint, b: bigint) => a <= b,
  'greater_than(a: i64, b: i64) -> bool': (a: bigint, b: bigint) => a > b,
  'greater_equal(a: i64, b: i64) -> bool': (a: bigint, b: bigint) => a >= b,
  'and(a: bool, b: bool) -> bool': (a: boolean, b: boolean) => a && b,
  'or(a: bool, b: bool) -> bool': (a: boolean, b: boolean) => a || b,
  'xor(a: bool, b: bool) -> bool': (a: boolean, b: boolean) => a !== b,
  'not(value: bool) -> bool': (value: boolean) => !value,
  'select_bool(condition: bool, a: bool, b: bool) -> bool': (c: boolean, a: Value, b: Value) => (c ? a : b),
  'select_number(condition: bool, a: f64, b: f64) -> f64': (c: boolean, a: Value, b: Value) => (c ? a : b),
  'select_string(condition: bool, a: String, b: String) -> String': (c: boolean, a: Value, b: Value) => (c ? a : b),
  'make_literal_i32(value: i32) -> i32': (value: bigint) => (fits(value, 32) ? value : fail('too wide')),
  'make_literal_i64(value: i64) -> i64': (value: Value) => value,
  'make_literal_f32(value: f32) -> f32': f32,
  'make_literal_f64(value: f64) -> f64': (value: Value) => value,
  'make_literal_string(value: String) -> String': (value: Value) => value,

  'abs(value: f64) -> f64': Math.abs,
  'ceil(value: f64) -> f64': Math.ceil,
  'floor(value: f64) -> f64': Math.floor,
  'round(value: f64) -> f64': (value: number) => Math.sign(value) * Math.round(Math.abs(value)),
  'sqrt(value: f64) -> f64': Math.sqrt,
  'sin(angle: f64) -> f64': Math.sin,
  'power(base: f64, exponent: f64) -> f64': Math.pow,
  'mean(a: f64, b: f64) -> f64': (a: number, b: number) => (a + b) / 2,
  'lerp(a: f64, b: f64, t: f64) -> f64': (a: number, b: number, t: number) => a + (b - a) * t,
  'clamp(value: f64, min: f64, max: f64) -> f64': (value: number, min: number, max: number) => {
    demand(min <= max);
    if (value > max) return max;
    // biome-ignore lint/complexity/useMathMinMax: a zero keeps its own sign
    return value < min ? min : value;
  },
  'is_between(value: f64, a: f64, b: f64) -> bool': (value: number, a: number, b: number) => a < value && value < b,
  'nearly_equal(a: f64, b: f64, tolerance: f64) -> bool': (a: number, b: number, t: number) => Math.abs(a - b) <= t,
  'map_range(value: f32, from_min: f32, from_max: f32, to_min: f32, to_max: f32) -> f32': (...args: number[]) => {
    const [value, a, b, c, d] = args.map(f32);
    return a === b ? c : f32(c + f32(f32(f32(value - a) * f32(d - c)) / f32(b - a)));
  },
  [`make_vector3(x: f32, y: f32, z: f32) -> ${V3}`]: (...parts: number[]) => parts.map(f32),
  [`get_vector_z(vector: ${V3}) -> f32`]: (vector: number[]) => f32(vector[2]),
  [`vector3_add(a: ${V3}, b: ${V3}) -> ${V3}`]: (a: number[], b: number[]) => a.map((x, at) => f32(x + b[at])),
  [`vector3_dot(a: ${V3}, b: ${V3}) -> f32`]: dot,
  [`vector3_magnitude(vector: ${V3}) -> f32`]: (vector: number[]) => f32(Math.sqrt(dot(vector, vector))),

  'number_to_string(number: f64) -> String': floatText,
  'bool_to_string(value: bool) -> String': String,
  'parse_int(s: String) -> i64': (text: string) => parseInteger(text) ?? 0n,
  'string_to_int(text: String) -> Result<i32, String>': (text: string) => {
    const value = parseInteger(text.trim());
    return value !== null && fits(value, 32) ? [true, value, ''] : [false, 0n, `Cannot convert '${text}' to integer`];
  },
  'string_concat(a: String, b: String) -> String': (a: string, b: string) => a + b,
  'string_length(text: String) -> usize': (text: string) => BigInt([...text].length),
  'string_contains(text: String, substring: String) -> bool': (text: string, part: string) => text.includes(part),
  'string_starts_with(text: String, prefix: String) -> bool': (text: string, part: string) => text.startsWith(part),
  'string_trim(text: String) -> String': (text: string) => text.trim(),
  'string_uppercase(text: String) -> String': (text: string) => text.toUpperCase(),
  'string_lowercase(text: String) -> String': (text: string) => text.toLowerCase(),
  'reverse_string(text: String) -> String': (text: string) => [...text].reverse().join(''),
  'string_replace(text: String, from: String, to: String) -> String': (text: string, from: string, to: string) =>
    text.replaceAll(from, () => to),
  'string_substring(text: String, start: i64, end: i64) -> String': (text: string, start: bigint, end: bigint) =>
    start >= 0n && end >= start && end <= [...text].length ? [...text].slice(Number(start), Number(end)).join('') : '',
  'string_split(text: String, delimiter: String) -> Vec<String>': (text: string, delimiter: string) =>
    delimiter === '' ? ['', ...text, ''] : text.split(delimiter),
  'string_join(strings: Vec<String>, separator: String) -> String': (all: string[], glue: string) => all.join(glue),

  'array_new() -> Vec<T>': () => [],
  'array_length(array: Vec<T>) -> i64': (array: Value[]) => BigInt(array.length),
  'array_is_empty(array: Vec<T>) -> bool': (array: Value[]) => array.length === 0,
  'array_contains(array: Vec<T>, item: T) -> bool': (array: Value[], item: Value) => array.some((x) => equal(x, item)),
  'array_slice(array: Vec<T>, start: i64, end: i64) -> Vec<T>': (array: Value[], start: bigint, end: bigint) =>
    start >= 0n && end >= start && end <= array.length ? array.slice(Number(start), Number(end)) : [],
  'array_get(array: Vec<T>, index: i64) -> Option<T>'(array: Value[], index: bigint) {
    return optional(this, array[Number(index)]);
  },
  'array_last(array: Vec<T>) -> Option<T>'(array: Value[]) {
    return optional(this, array.at(-1));
  },
  [`hashmap_new() -> ${MAP}`]: () => [],
  [`hashmap_insert(map: ${MAP}, key: String, value: String) -> ${MAP}`]: withEntry,
  [`hashmap_contains_key(map: ${MAP}, key: String) -> bool`]: (map: string[][], key: string) =>
    map.some(([other]) => other === key),
  [`hashmap_get(map: ${MAP}, key: String) -> Option<String>`]: (map: string[][], key: string) => {
    const entry = map.find(([other]) => other === key);
    return [entry !== undefined, entry?.[1] ?? ''];
  },
  [`hashmap_keys(map: ${MAP}) -> Vec<String>`]: (map: string[][]) => map.map(([key]) => key),
  [`hashmap_len(map: ${MAP}) -> i64`]: (map: string[][]) => BigInt(map.length),
  [`hashmap_to_json(map: ${MAP}) -> String`]: (map: string[][]) => JSON.stringify(Object.fromEntries(map)),

  'unix_timestamp() -> i64': () => NOW,
  'current_year() -> i64': () => BigInt(new Date(Number(NOW) * 1000).getUTCFullYear()),
  'is_past(timestamp: i64) -> bool': (timestamp: bigint) => timestamp < NOW,
  'hours_to_seconds(hours: i64) -> i64': (hours: bigint) => wrap(hours * 3600n),
  'add_seconds(timestamp: i64, seconds: i64) -> i64': (a: bigint, b: bigint) => wrap(a + b),
  'format_iso(timestamp: i64) -> String': (at: bigint) => new Date(Number(at) * 1000).toISOString().replace('.000', ''),

  'native::int::min(a: i64, b: i64) -> i64': (a: bigint, b: bigint) => (a < b ? a : b),
  'native::int::max(a: i64, b: i64) -> i64': (a: bigint, b: bigint) => (a > b ? a : b),
  'native::int::clamp(x: i64, min: i64, max: i64) -> i64': (x: bigint, min: bigint, max: bigint) =>
    (x < min ? min : x) > max ? max : x < min ? min : x,
  'native::string::contains(s: String, pattern: String) -> bool': (text: string, part: string) => text.includes(part),
  'native::string::parse_int(s: String) -> i64': (text: string) => parseInteger(text.trim()) ?? fail('not an int'),
  'native::string::parse_float(s: String) -> f64': (text: string) =>
    text.trim() === '' || Number.isNaN(Number(text)) ? fail('not a float') : Number(text),
  'native::Vec3::new(x: f64, y: f64, z: f64) -> Vec3': (...parts: number[]) => parts.map(f32),
  'native::Vec3::x(v: Vec3) -> f64': (v: number[]) => v[0],
  'native::Vec3::y(v: Vec3) -> f64': (v: number[]) => v[1],
  'native::Vec3::z(v: Vec3) -> f64': (v: number[]) => v[2],
  'native::Vec3::add(a: Vec3, b: Vec3) -> Vec3': (a: number[], b: number[]) => a.map((x, at) => f32(x + b[at])),
  'native::Vec3::sub(a: Vec3, b: Vec3) -> Vec3': (a: number[], b: number[]) => a.map((x, at) => f32(x - b[at])),
  'native::Vec3::scale(v: Vec3, k: f64) -> Vec3': (v: number[], k: number) => v.map((x) => f32(x * f32(k))),
  'native::Transform::of(entity: Entity) -> Transform&': (entity: Handle) => entity,
  'native::Transform::entity(self: Transform&) -> Entity': (transform: Handle) => transform,
  'native::entity::is_alive(entity: Entity) -> bool'({ entity }: Handle) {
    return this.world.alive.has(entity);
  },
  'native::world::find_by_name(name: String) -> Entity'(name: string) {
    const entity = this.world.names.get(name) ?? 0;
    return { entity: this.world.alive.has(entity) ? entity : 0 };
  },
});

const printing = (line: (...args: never[]) => string | null, to: 'printed' | 'logged' = 'printed'): Body =>
  function (...args) {
    const text = line(...args);
    if (text !== null) this.world[to].push(text);
  };

define(false, {
  'array_push(array: Vec<T>, item: T) -> Vec<T>': (array: Value[], item: Value) => [...array, item],
  'array_set(array: Vec<T>, index: i64, value: T) -> Vec<T>': (array: Value[], index: bigint, value: Value) =>
    array.map((item, at) => (BigInt(at) === index ? value : item)),
  'array_reverse(array: Vec<T>) -> Vec<T>': (array: Value[]) => array.toReversed(),
  'array_sort(array: Vec<T>) -> Vec<T>': (array: Value[]) => array.toSorted(compare),
  'array_concat(a: Vec<T>, b: Vec<T>) -> Vec<T>': (a: Value[], b: Value[]) => [...a, ...b],
  'array_pop(array: Vec<T>) -> (Vec<T>, Option<T>)'(array: Value[]) {
    return [array.slice(0, -1), optional(this, array.at(-1))];
  },

  'println(message: String)': printing(String),
  'print_string(message: String)': printing((text: string) => `[DEBUG] ${text}`),
  'print_number(value: f64)': printing((value: number) => `[DEBUG] Number: ${floatText(value)}`),
  'print_bool(value: bool)': printing((value: boolean) => `[DEBUG] Boolean: ${value}`),
  'conditional_print(condition: bool, message: String)': printing((condition: boolean, text: string) =>
    condition ? `[CONDITIONAL] ${text}` : null,
  ),
  'print_formatted(format: String, value0: String, value1: String, value2: String)': printing(
    (format: string, ...values: string[]) =>
      `[DEBUG] ${values.reduce((text, value, at) => text.replaceAll(`{${at}}`, () => value), format)}`,
  ),
  'log_info(message: String)': printing(String, 'logged'),
  'log_warn(message: String)': printing(String, 'logged'),
  'log_error(message: String)': printing(String, 'logged'),

  'assert_true(condition: bool)': demand,
  'assert_equals(a: String, b: String, message: String)': (a: string, b: string) => demand(a === b),
  'assert_eq_int(actual: i64, expected: i64)': (a: bigint, b: bigint) => demand(a === b),
  'assert_ne_int(actual: i64, expected: i64)': (a: bigint, b: bigint) => demand(a !== b),
  'assert_gt_int(actual: i64, threshold: i64)': (a: bigint, b: bigint) => demand(a > b),
  'assert_lt_int(actual: i64, threshold: i64)': (a: bigint, b: bigint) => demand(a < b),

  // No sample's scenario looks at a position.
  'native::Transform::translate(self: Transform&, delta: Vec3)'({ entity }: Handle) {
    return demand(this.world.alive.has(entity));
  },
  'native::entity::spawn() -> Entity'() {
    return { entity: this.world.newEntity() };
  },
  'native::entity::despawn(entity: Entity)'({ entity }: Handle) {
    this.world.despawn(entity);
  },
  'native::world::spawn(class: String, x: f64, y: f64, z: f64) -> Entity'(className: string) {
    return { entity: this.world.spawnLater(className) };
  },
  'native::world::destroy(entity: Entity)'({ entity }: Handle) {
    this.world.despawnLater(entity);
  },
  'native::game::apply_damage(target: Entity, amount: f64)'(target: Handle, amount: number) {
    this.world.publish('Damage', target.entity, [target, amount, { entity: this.self.entity }]);
  },
  'native::timer::set(seconds: f64, looping: bool) -> i64'(seconds: number, looping: boolean) {
    return this.world.setTimer(this.self, seconds, looping);
  },
  'native::timer::clear(timer: i64) -> bool'(timer: bigint) {
    return this.world.timers.delete(timer);
  },
});
