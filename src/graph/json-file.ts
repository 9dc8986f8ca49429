import {
  damagedText,
  duplicateId,
  fileTooLarge,
  unsupportedVersion,
  wrongFieldType,
} from '../diagnostics/catalogue/files.ts';
import { type Diagnostic, diagnose, type Fault, type JsonPath, type Place } from '../diagnostics/diagnostic.ts';
import { JsonSource } from './json-source.ts';
import { explainSyntaxError, skipHeader } from './json-syntax.ts';

export const MAX_FILE_BYTES: number = 256 * 2 ** 20;

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A value in a file, with where it is. */
export interface At<Value = JsonObject> {
  readonly value: Value;
  readonly path: JsonPath;
}

/** A JSON file being read. Each accessor reports a field of the wrong shape and carries on, so one run finds them all. */
export class JsonFile {
  readonly source: JsonSource;
  /** Undefined, with a diagnostic, if the text is not JSON. */
  readonly root: unknown;
  readonly diagnostics: Diagnostic[] = [];
  /** Added to each diagnostic: the class, and the graph and node being read. */
  context: Place;

  constructor(text: string, file: string, context: Place = {}) {
    const start = skipHeader(text);
    this.source = new JsonSource(file, text, start);
    this.context = context;
    if (text.length > MAX_FILE_BYTES) {
      this.diagnostics.push(diagnose(fileTooLarge, { ...context, file }, text.length));
      return;
    }
    const placeAt = (offset: number): Place => ({ ...context, file, ...this.source.positionAt(offset) });
    try {
      this.root = JSON.parse(text.slice(start));
    } catch {
      this.diagnostics.push(explainSyntaxError(text, start, placeAt));
      return;
    }
    const damaged = text.indexOf('\uFFFD', start);
    if (damaged >= 0) this.diagnostics.push(diagnose(damagedText, placeAt(damaged)));
  }

  report<Details extends unknown[]>(fault: Fault<Details>, path: JsonPath, ...details: Details): void {
    const place = { ...this.context, file: this.source.file, ...this.source.position(path), path };
    this.diagnostics.push(diagnose(fault, place, ...details));
  }

  within<Result>(place: Place, read: () => Result): Result {
    const outer = this.context;
    this.context = { ...outer, ...place };
    const result = read();
    this.context = outer;
    return result;
  }

  expected(what: string, found: unknown, path: JsonPath): undefined {
    this.report(wrongFieldType, path, describePath(path), what, describeValue(found));
    return undefined;
  }

  asObject(value: unknown, path: JsonPath): At | undefined {
    return isObject(value) ? { value, path } : this.expected('an object', value, path);
  }

  object(parent: At, key: string): At | undefined {
    return this.asObject(parent.value[key], [...parent.path, key]);
  }

  /** In this and the other optional fields, `null` counts as absent. */
  optionalObject(parent: At, key: string): At {
    return (parent.value[key] != null && this.object(parent, key)) || { value: {}, path: [...parent.path, key] };
  }

  /** Text that is not empty. */
  name(parent: At, key: string): string | undefined {
    const value = parent.value[key];
    return typeof value === 'string' && value !== '' ? value : this.expected('a name', value, [...parent.path, key]);
  }

  optionalText(parent: At, key: string): string | undefined {
    const value = parent.value[key] ?? undefined;
    return value === undefined || typeof value === 'string'
      ? value
      : this.expected('text', value, [...parent.path, key]);
  }

  /** The items of an optional list. */
  items(list: unknown, path: JsonPath): At<unknown>[] {
    if (Array.isArray(list)) return list.map((value, index) => ({ value, path: [...path, index] }));
    if (list != null) this.expected('a list', list, path);
    return [];
  }

  objects(parent: At, key: string): At[] {
    return this.items(parent.value[key], [...parent.path, key]).flatMap((it) => this.asObject(it.value, it.path) ?? []);
  }

  texts(parent: At, key: string): string[] {
    return this.items(parent.value[key], [...parent.path, key]).flatMap(({ value, path }) =>
      typeof value === 'string' ? value : (this.expected('text', value, path) ?? []),
    );
  }

  /** Whether an id is new to the set, which gains it. */
  claimId(seen: Set<string>, id: string, things: string, path: JsonPath): boolean {
    const isNew = !seen.has(id);
    if (isNew) seen.add(id);
    else this.report(duplicateId, path, things, id);
    return isNew;
  }

  supportsVersion(root: At, key: string, newest: number): boolean {
    const version = root.value[key] ?? newest;
    if (typeof version !== 'number') return this.expected('a number', version, [key]) ?? false;
    const supported = Number.isInteger(version) && version >= 1 && version <= newest;
    if (!supported) this.report(unsupportedVersion, [key], key, version, newest);
    return supported;
  }
}

function describePath(path: JsonPath): string {
  if (path.length === 0) return 'The file';
  const steps = path.map((step, index) => (typeof step === 'number' ? `[${step}]` : index > 0 ? `.${step}` : step));
  return `\`${steps.join('')}\``;
}

function describeValue(value: unknown): string | undefined {
  if (value === undefined) return undefined;
  if (value === '') return 'empty';
  if (typeof value === 'string')
    return `the text ${JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value)}`;
  if (typeof value === 'number') return `the number ${value}`;
  if (Array.isArray(value)) return 'a list';
  return isObject(value) ? 'an object' : `\`${value}\``;
}
