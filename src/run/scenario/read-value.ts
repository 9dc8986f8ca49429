import { type At, isObject } from '../../graph/json-file.ts';
import { FLOAT, makeType, type Type, VALUE_TYPE_LENGTHS } from '../../graph/types.ts';
import { defaultConstant } from '../../ir/constants.ts';
import type { Constant } from '../../ir/program.ts';
import type { DataType, DataVariant, Field } from '../../nodes/library/metadata.ts';
import { type EntityName, type FindDataType, floatValue, type RunnerValue, SPECIAL_FLOATS } from '../values.ts';
import { child, type ScenarioFile } from './scenario-file.ts';

const SINGLE_FLOAT = makeType('float', 'f32');

/** A game's type may hold itself, so the type alone does not bound the nesting. */
const MAX_VALUE_DEPTH = 200;

/** Reads a scenario's values by their types. A value that does not fit is reported, and read as null. */
export class ValueReader {
  private readonly file: ScenarioFile;
  private readonly instances: ReadonlyMap<string, unknown>;
  private readonly findDataType: FindDataType;

  constructor(file: ScenarioFile, instances: ReadonlyMap<string, unknown>, findDataType: FindDataType) {
    this.file = file;
    this.instances = instances;
    this.findDataType = findDataType;
  }

  read(at: At<unknown>, type: Type): RunnerValue {
    const { value, path } = at;
    const misfit = (what: string): null => this.file.expected(what, value, path) ?? null;
    if (path.length > MAX_VALUE_DEPTH) return misfit('a value that is nested less deeply');
    switch (type.kind) {
      case 'unit':
        return value === null ? null : misfit('`null`');
      case 'bool':
        return typeof value === 'boolean' ? value : misfit('`true` or `false`');
      case 'string':
        return this.file.text(at) ?? null;
      case 'int':
        return this.int(at) ?? misfit('a whole number that fits 64 bits');
      case 'float': {
        const number = floatOf(value);
        if (number === undefined) return misfit('a number, or `{"float": "NaN"}`, `"inf"`, `"-inf"` or `"-0"`');
        return floatValue(type.name === 'f32' ? Math.fround(number) : number);
      }
      case 'entity':
        return this.entity(at);
      case 'component': {
        if (!Array.isArray(value)) return { component: [this.entity(at), 0] };
        const [entity, index] = this.file.items(value, path);
        if (!entity || !index || value.length > 2) return misfit('an instance, or an instance and an index');
        return { component: [this.entity(entity), this.file.count(index) ?? 0] };
      }
      case 'value': {
        const number = type.name === 'DVec3' ? FLOAT : SINGLE_FLOAT;
        return this.parts(at, new Array(VALUE_TYPE_LENGTHS.get(type.name)).fill(number));
      }
      case 'tuple':
        return this.parts(at, type.args);
      case 'list':
      case 'array':
        return this.all(at, type.args[0]!);
      case 'set':
        return { set: this.all(tagged(at, 'set') ?? at, type.args[0]!) };
      case 'map': {
        const entries = tagged(at, 'map');
        if (!entries) return misfit('`{"map": [[key, value], …]}`');
        const pairs = (this.file.list(entries) ?? []).map((entry) => this.parts(entry, type.args));
        return { map: pairs as [RunnerValue, RunnerValue][] };
      }
      case 'option': {
        const some = tagged(at, 'some');
        if (some) return { some: this.read(some, type.args[0]!) };
        return tagged(at, 'none')?.value === true ? { none: true } : misfit('`{"some": value}` or `{"none": true}`');
      }
      case 'result': {
        const [ok, error] = [tagged(at, 'ok'), tagged(at, 'err')];
        if (ok) return { ok: this.read(ok, type.args[0]!) };
        return error ? { err: this.read(error, type.args[1]!) } : misfit('`{"ok": value}` or `{"err": value}`');
      }
      case 'pointer':
        return this.read(at, type.args[0]!);
      case 'data':
        return this.data(at, this.findDataType(type.name)!);
      case 'generic':
      case 'wildcard':
      case 'opaque':
        return misfit(`absent, since a scenario cannot write a \`${type.text}\``);
    }
  }

  /** Values by name. One that is left out has its type's default. */
  fields(at: At<unknown>, fields: readonly Field[], owner: string): RunnerValue[] {
    const given = new Map(at.value === undefined ? [] : this.file.members(at));
    const names = fields.map(({ name }) => name);
    for (const [name, { path }] of given) {
      if (!names.includes(name)) this.file.unknown(`field of \`${owner}\``, name, names, path);
    }
    return fields.map(({ name, type }) => {
      const value = given.get(name);
      return value ? this.read(value, type) : this.defaultOf(type);
    });
  }

  defaultOf(type: Type): RunnerValue {
    return this.fromDefault(defaultConstant(type.runtime, this.findDataType), type.runtime);
  }

  entity({ value, path }: At<unknown>): { entity: EntityName } {
    if (typeof value !== 'string') {
      if (value !== null) this.file.expected("an instance's name, or `null`", value, path);
      return { entity: null };
    }
    if (!this.instances.has(value) && !/^#[1-9]\d{0,14}$/.test(value)) {
      this.file.unknown('instance', value, this.instances.keys(), path);
    }
    return { entity: value };
  }

  int(at: At<unknown>): { int: string } | undefined {
    const { value, path } = at;
    if (Number.isSafeInteger(value)) return { int: BigInt(value as number).toString() };
    const digits = typeof value === 'number' ? this.file.source.numberText(path) : tagged(at, 'int')?.value;
    if (typeof digits !== 'string' || !/^-?\d{1,20}$/.test(digits)) return undefined;
    const int = BigInt(digits);
    return BigInt.asIntN(64, int) === int ? { int: int.toString() } : undefined;
  }

  parts(at: At<unknown>, types: readonly Type[]): RunnerValue[] {
    const items = Array.isArray(at.value) ? this.file.items(at.value, at.path) : undefined;
    if (items?.length === types.length) return items.map((item, index) => this.read(item, types[index]!));
    return this.file.expected(`a list of ${types.length} values`, at.value, at.path) ?? [];
  }

  private all(at: At<unknown>, element: Type): RunnerValue[] {
    return (this.file.list(at) ?? []).map((item) => this.read(item, element));
  }

  private data(at: At<unknown>, data: DataType): RunnerValue {
    if (data.kind === 'struct') return { data: [0, this.variantFields(at, data.variants[0]!)] };
    const keys = isObject(at.value) ? Object.keys(at.value) : [at.value];
    const [name] = keys;
    if (typeof name !== 'string' || keys.length > 1) {
      return this.file.expected('a variant\'s name, or `{"Variant": fields}`', at.value, at.path) ?? null;
    }
    const names = data.variants.map((variant) => variant.name);
    const index = names.indexOf(name);
    if (index < 0) return this.file.unknown(`variant of \`${data.name}\``, name, names, at.path) ?? null;
    return {
      data: [index, this.variantFields(tagged(at, name) ?? { ...at, value: undefined }, data.variants[index]!)],
    };
  }

  private variantFields(at: At<unknown>, { name, shape, fields }: DataVariant): RunnerValue[] {
    if (shape !== 'tuple' || at.value === undefined) return this.fields(at, fields, name);
    const types = fields.map((field) => field.type);
    return this.parts(at, types);
  }

  private fromDefault(constant: Constant, type: Type): RunnerValue {
    const parts = constant as readonly Constant[];
    switch (type.kind) {
      case 'int':
        return { int: '0' };
      case 'float':
        return floatValue(0);
      case 'entity':
        return { entity: null };
      case 'component':
        return { component: [{ entity: null }, 0] };
      case 'value':
        return parts.map((number) => floatValue(number as number));
      case 'tuple':
        return type.args.map((part) => this.defaultOf(part));
      case 'set':
        return { set: [] };
      case 'map':
        return { map: [] };
      case 'option':
        return { none: true };
      case 'result':
        return { err: this.defaultOf(type.args[1]!) };
      case 'data': {
        const index = parts[0] as number;
        const { fields } = this.findDataType(type.name)!.variants[index]!;
        return { data: [index, fields.map((field) => this.defaultOf(field.type))] };
      }
      default:
        return constant as RunnerValue;
    }
  }
}

/** The inside of `{"<tag>": …}`. */
function tagged({ value, path }: At<unknown>, tag: string): At<unknown> | undefined {
  const isTagged = isObject(value) && Object.hasOwn(value, tag) && Object.keys(value).length === 1;
  return isTagged ? child({ value, path }, tag) : undefined;
}

function floatOf(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  const at = { value, path: [] };
  const text = (tagged(at, 'float') ?? tagged(at, 'int'))?.value;
  if (typeof text !== 'string') return undefined;
  return SPECIAL_FLOATS.get(text) ?? (/^-?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(text) ? Number(text) : undefined);
}
