import type { JsonPath } from '../../diagnostics/diagnostic.ts';
import { isObject } from '../../graph/json-file.ts';
import type { GraphDescription, GraphNode, GraphSource, Json, SavedDefault } from '../../graph/model.ts';
import { INT, TEXTURE, type Type, UNIT, vectorLength } from '../../graph/types.ts';
import { compareBytes, compareKeys, defaultConstant, intConstant } from '../../ir/constants.ts';
import type { Constant } from '../../ir/program.ts';
import type { DataType, DataVariant } from '../../nodes/library/metadata.ts';

/** The value typed on a pin of a node. */
export function propertyOf(graph: GraphDescription, saved: GraphNode, pin: string): SavedDefault | undefined {
  if (!Object.hasOwn(saved.properties, pin)) return undefined;
  const path = [...graph.path, 'nodes', saved.id, 'properties', pin];
  return { value: saved.properties[pin] ?? null, typedAsText: false, source: graph.source, path };
}

export interface LiteralReading {
  readonly value: Constant;
  /** Why it does not fit, as the end of a sentence about the pin. The value is then the type's default. */
  readonly problem: string | undefined;
  /** A fraction that was cut from an int. */
  readonly cut: number | undefined;
}

/** Reads a saved value as a declared type. */
export function readLiteral(
  saved: SavedDefault,
  type: Type,
  dataType: (name: string) => DataType | undefined,
): LiteralReading {
  const reader = new LiteralReader(saved.source, saved.typedAsText, dataType);
  const json = saved.typedAsText && typeof saved.value === 'string' ? unquote(saved.value) : saved.value;
  const value = reader.read(json, type, saved.path);
  const { problem, cut } = reader;
  return { value: problem ? defaultConstant(type, dataType) : value, problem, cut };
}

/** The editor trims the text that is typed as a default, so people put it in quotes to keep its spaces. */
function unquote(typed: string): string {
  let text = typed.trim().replaceAll('\\"', '"');
  for (let layer = 0; layer < 3 && text.startsWith('"'); layer++) {
    const inner = tryParse(text);
    if (typeof inner !== 'string') break;
    text = inner;
  }
  return text;
}

function tryParse(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

const INTEGER = /^[+-]?\d+$/;
const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const STRING_OR_LOOSE_PART = /"[^"\\]*(?:\\.[^"\\]*)*"|[()]|(?<![\d.])-?\d{16,}(?![\d.eE])/g;
const LONGEST_VALUE_SHOWN = 60;
const MAX_VALUE_DEPTH = 64;
const I64_LIMIT = 2n ** 63n;

class LiteralReader {
  problem: string | undefined;
  cut: number | undefined;

  private readonly source: GraphSource;
  private readonly typedAsText: boolean;
  private readonly dataType: (name: string) => DataType | undefined;

  constructor(source: GraphSource, typedAsText: boolean, dataType: (name: string) => DataType | undefined) {
    this.source = source;
    this.typedAsText = typedAsText;
    this.dataType = dataType;
  }

  /** `path` is null for a value that was parsed out of text, and so has no place in the file. */
  read(json: Json, type: Type, path: JsonPath | null): Constant {
    switch (type.kind) {
      case 'pointer':
        return this.read(json, type.args[0] ?? UNIT, path);
      case 'bool':
        return this.bool(json, type);
      case 'int':
        return this.int(json, type, path);
      case 'float':
        return this.float(json, type);
      case 'string':
        if (typeof json === 'string') return json;
        if (type === TEXTURE) return json === null ? '' : this.refuse(json, type);
        return this.jsonText(json, path, 0);
      default:
        if (json === null || (typeof json === 'string' && json.trim() === '')) {
          return defaultConstant(type, this.dataType);
        }
        return typeof json === 'string' ? this.fromText(json, type) : this.compound(json, type, path);
    }
  }

  private bool(json: Json, type: Type): Constant {
    const value = typeof json === 'string' ? json.trim().toLowerCase() : json;
    if (value === true || value === 'true') return true;
    return value === false || value === 'false' ? false : this.refuse(json, type);
  }

  private int(json: Json, type: Type, path: JsonPath | null): Constant {
    let exact: bigint | undefined;
    let approximate = typeof json === 'number' ? json : undefined;
    if (typeof json === 'string') {
      const text = json.trim();
      if (text === '' || INTEGER.test(text)) exact = BigInt(text);
      else if (this.typedAsText && DECIMAL.test(text)) approximate = Number(text);
    } else if (approximate !== undefined && Math.abs(approximate) > Number.MAX_SAFE_INTEGER) {
      const digits = path && this.source.numberText(path);
      if (digits && INTEGER.test(digits)) exact = BigInt(digits);
    }
    if (exact === undefined) {
      if (approximate === undefined || !Number.isFinite(approximate)) return this.refuse(json, type);
      if (!Number.isInteger(approximate)) this.cut ??= approximate;
      // The editor saves the largest int as the float just above it.
      exact = approximate === 2 ** 63 ? I64_LIMIT - 1n : BigInt(Math.trunc(approximate));
    }
    if (type === INT && exact >= -I64_LIMIT && exact < I64_LIMIT) return intConstant(exact);
    const bits = BigInt(Number(type.name.slice(1)) || 64);
    const [least, limit] = type.name.startsWith('u') ? [0n, 2n ** bits] : [-(2n ** (bits - 1n)), 2n ** (bits - 1n)];
    if (exact >= least && exact < limit && exact >= -I64_LIMIT && exact < I64_LIMIT) return intConstant(exact);
    this.problem ??= `takes \`${type.text}\`, and ${exact} is outside its range`;
    return 0;
  }

  private float(json: Json, type: Type): Constant {
    if (typeof json === 'number' && Number.isFinite(json)) return json;
    if (typeof json !== 'string') return this.refuse(json, type);
    const text = json.trim();
    if (text === '' || DECIMAL.test(text)) return Number(text);
    if (/^[+-]?nan$/i.test(text)) return Number.NaN;
    if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
    return this.refuse(json, type);
  }

  /** A value that is not text, on a String pin, gives its JSON: `7` and `7.0` differ. */
  private jsonText(json: Json, path: JsonPath | null, depth: number): string {
    if (depth > MAX_VALUE_DEPTH) {
      this.problem ??= `has a value nested more than ${MAX_VALUE_DEPTH} deep`;
      return '';
    }
    if (typeof json === 'number') {
      if (!Number.isInteger(json) || !path) return String(json);
      const digits = this.source.numberText(path) ?? String(json);
      if (INTEGER.test(digits)) return digits;
      return Math.abs(json) < 1e16 ? `${Object.is(json, -0) ? '-0' : json}.0` : json.toExponential().replace('+', '');
    }
    if (typeof json !== 'object' || json === null) return JSON.stringify(json);
    const part = (value: Json, key: string | number): string => this.jsonText(value, path && [...path, key], depth + 1);
    if (!isObject(json)) return `[${json.map(part).join()}]`;
    const keys = Object.keys(json).sort(compareBytes);
    return `{${keys.map((key) => `${JSON.stringify(key)}:${part(json[key] ?? null, key)}`).join()}}`;
  }

  /** People type `(1, 2, 3)`, `1,2,3`, JSON, or an enum's variant. */
  private fromText(text: string, type: Type): Constant {
    if (type.kind === 'value') {
      const parts = text
        .trim()
        .replace(/^[([](.*)[)\]]$/s, '$1')
        .split(',');
      if (parts.every((part) => DECIMAL.test(part.trim()))) return this.mathsValue(parts.map(Number), type);
    }
    const json = text.replace(STRING_OR_LOOSE_PART, (part) => {
      if (part.startsWith('"')) return part;
      return part === '(' ? '[' : part === ')' ? ']' : `"${part}"`;
    });
    const whole = tryParse(json);
    const parsed = typeof whole === 'object' ? whole : type.kind === 'option' ? whole : tryParse(`[${json}]`);
    if (parsed === null) return defaultConstant(type, this.dataType);
    return this.compound(parsed ?? text.trim(), type, null);
  }

  private compound(json: Json, type: Type, path: JsonPath | null): Constant {
    const part = (value: Json, partType: Type, key: string | number): Constant =>
      this.read(value, partType, path && [...path, key]);
    const [first = UNIT, second = UNIT] = type.args;
    const items = itemsOf(json);
    switch (type.kind) {
      case 'entity':
      case 'component':
        // No file can name an object by its handle, so the editor leaves a placeholder here.
        return json === 'None' || json === 'self' || json === 0 || (items?.length === 1 && items[0] === 0)
          ? null
          : this.refuse(json, type);
      case 'value':
      case 'opaque':
        return this.mathsValue(json, type);
      case 'tuple': {
        const parts = items ?? numberedParts(json, type.args.length);
        if (parts?.length !== type.args.length) return this.refuse(json, type);
        return type.args.map((partType, index) => part(parts[index] ?? null, partType, index));
      }
      case 'list':
      case 'array':
        if (!items || (type.kind === 'array' && items.length !== Number(type.name))) return this.refuse(json, type);
        return items.map((item, index) => part(item, first, index));
      case 'set':
        if (!items) return this.refuse(json, type);
        return this.sortedByKey(
          items.map((item, index) => part(item, first, index)),
          (item) => item,
        );
      case 'map': {
        if (!isObject(json)) return items?.length === 0 ? [] : this.refuse(json, type);
        const entries = Object.keys(json)
          .sort(compareBytes)
          .map((key) => [this.read(key, first, null), part(json[key] ?? null, second, key)] as const);
        return this.sortedByKey(entries, ([key]) => key);
      }
      case 'option':
        return json === 'None' ? [] : [this.read(json, first, path)];
      case 'result':
        if (isObject(json) && json.Ok !== undefined) return [true, part(json.Ok, first, 'Ok')];
        if (isObject(json) && json.Err !== undefined) return [false, part(json.Err, second, 'Err')];
        return this.refuse(json, type);
      case 'data':
        return this.gameValue(json, type, path);
      default:
        return this.refuse(json, type);
    }
  }

  /** Of items with one key, the last is kept. */
  private sortedByKey<Item>(items: Item[], keyOf: (item: Item) => Constant): Item[] {
    if (this.problem) return [];
    const compare = (a: Item, b: Item): number => compareKeys(keyOf(a), keyOf(b));
    const differs = (item: Item, next: Item | undefined): boolean => next === undefined || compare(item, next) !== 0;
    return items.sort(compare).filter((item, index) => differs(item, items[index + 1]));
  }

  private mathsValue(json: Json, type: Type): Constant {
    const length = vectorLength(type);
    if (length === undefined) return this.refuse(json, type);
    const parts = itemsOf(json) ?? numberedParts(json, length);
    const numbers = parts?.map((part) => {
      const number = typeof part === 'number' ? part : Number.NaN;
      return type.name === 'DVec3' ? number : Math.fround(number);
    });
    return numbers?.length === length && numbers.every(Number.isFinite) ? numbers : this.refuse(json, type);
  }

  /** A struct is an object of its fields. An enum is a variant's name, or `{"Variant": fields}`. */
  private gameValue(json: Json, type: Type, path: JsonPath | null): Constant {
    const { kind, variants = [] } = this.dataType(type.name) ?? {};
    if (kind === 'struct') return [0, ...variants.flatMap((only) => this.fields(json, only, type, path))];
    const keys = isObject(json) ? Object.keys(json) : [];
    const name = typeof json === 'string' ? json.split('::').at(-1) : keys.length === 1 ? keys[0] : undefined;
    const variant = variants.find((each) => each.name === name);
    if (!variant) {
      const names = variants.map((each) => `\`${each.name}\``).join(', ');
      this.problem ??= `takes \`${type.text}\`, which is one of ${names}, not ${shown(json)}`;
      return null;
    }
    const payload = isObject(json) ? (json[variant.name] ?? null) : {};
    return [variants.indexOf(variant), ...this.fields(payload, variant, type, path && [...path, variant.name])];
  }

  private fields(json: Json, variant: DataVariant, type: Type, path: JsonPath | null): Constant[] {
    const { fields, shape } = variant;
    const isEmpty = isObject(json) && Object.keys(json).length === 0;
    const only = shape === 'tuple' && fields.length === 1 ? fields[0] : undefined;
    if (only && !isEmpty) {
      const wrapped = Array.isArray(json) && json.length === 1 && only.type.args.length === 0;
      return [wrapped ? this.read(json[0], only.type, path && [...path, 0]) : this.read(json, only.type, path)];
    }
    if (Array.isArray(json) && json.length === fields.length) {
      return fields.map((field, index) => this.read(json[index], field.type, path && [...path, index]));
    }
    if (!isObject(json)) return [this.refuse(json, type)];
    const unknown = Object.keys(json).find((key) => !fields.some(({ name }) => name === key));
    if (unknown !== undefined) this.problem ??= `takes \`${type.text}\`, which has no field \`${unknown}\``;
    return fields.map(({ name, type: fieldType }) =>
      Object.hasOwn(json, name)
        ? this.read(json[name] ?? null, fieldType, path && [...path, name])
        : defaultConstant(fieldType, this.dataType),
    );
  }

  private refuse(json: Json, type: Type): null {
    const { text } = type.name === '[]' ? type.runtime : type;
    this.problem ??= `takes \`${text}\`, and ${shown(json)} is not one`;
    return null;
  }
}

function itemsOf(json: Json): readonly Json[] | undefined {
  return Array.isArray(json) ? json : undefined;
}

/** The parts of `{x, y, z, w}` or `{r, g, b, a}`, in order. */
function numberedParts(json: Json, length: number): Json[] | undefined {
  if (!isObject(json) || Object.keys(json).length !== length) return undefined;
  const keys = [...('r' in json ? 'rgba' : 'xyzw')].slice(0, length);
  return keys.every((key) => key in json) ? keys.map((key) => json[key] ?? null) : undefined;
}

function shown(json: Json): string {
  const outline = (key: string, value: Json): Json => (key && typeof value === 'object' && value ? '…' : value);
  const text = JSON.stringify(json, outline);
  return `\`${text.length > LONGEST_VALUE_SHOWN ? `${text.slice(0, LONGEST_VALUE_SHOWN)}…` : text}\``;
}
