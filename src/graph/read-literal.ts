import { valueTooDeep } from '../diagnostics/catalogue/files.ts';
import type { JsonPath } from '../diagnostics/diagnostic.ts';
import { type At, isObject, type JsonFile, type JsonObject } from './json-file.ts';
import type { Json, SavedDefault } from './model.ts';
import { MAX_TYPE_DEPTH } from './type-parser.ts';

/** A map's entries take three levels of JSON for one level of type. */
const MAX_VALUE_DEPTH = 3 * MAX_TYPE_DEPTH;

/** What each tag holds. An object that only looks like a tag, such as a game's enum, is left as it is. */
const ONE_KEY_TAGS = new Map([
  ['Number', 'number'],
  ['String', 'string'],
  ['Boolean', 'boolean'],
  ['Vector2', 'list'],
  ['Vector3', 'list'],
  ['Color', 'list'],
]);

const TYPED_TAGS = new Map<unknown, string>([
  ['Int', 'number'],
  ['Float', 'number'],
  ['String', 'string'],
  ['Bool', 'boolean'],
  ['Array', 'list'],
  ['Enum', 'object'],
  ['Struct', 'object'],
  ['AssetRef', 'object'],
]);

/** A literal in any saved style as plain JSON. The source learns where its parts are, given their paths in the model. */
export function readLiteral(file: JsonFile, saved: At<unknown>, modelPath: JsonPath = saved.path): Json {
  if (nestsDeeperThan(saved.value, MAX_VALUE_DEPTH)) {
    file.report(valueTooDeep, saved.path, MAX_VALUE_DEPTH);
    return null;
  }
  return untag(file, saved, modelPath) as Json;
}

/** A default of a variable or an interface pin. The editor saves the text of its box; other writers save a value. */
export function readDefault(file: JsonFile, parent: At, key: string, textIsTyped: boolean): SavedDefault | undefined {
  const saved = parent.value[key];
  if (saved == null) return undefined;
  const path = [...parent.path, key];
  const value = readLiteral(file, { value: saved, path });
  if (value === null) return undefined;
  return { value, typedAsText: textIsTyped && typeof saved === 'string', source: file.source, path };
}

function nestsDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((child) => nestsDeeperThan(child, depth - 1));
}

function untag(file: JsonFile, saved: At<unknown>, modelPath: JsonPath): unknown {
  const content = (isObject(saved.value) && tagContent(saved.value)) || { value: saved.value, path: [] };
  const path = content.path.length > 0 ? [...saved.path, ...content.path] : saved.path;
  if (path !== modelPath) file.source.moved(modelPath, path);
  if (!content.holdsTags) return content.value;
  const member = (value: unknown, key: string | number): unknown =>
    untag(file, { value, path: [...path, key] }, [...modelPath, key]);
  if (Array.isArray(content.value)) return content.value.map(member);
  return Object.fromEntries(Object.entries(content.value as JsonObject).map(([key, it]) => [key, member(it, key)]));
}

interface TagContent extends At<unknown> {
  readonly holdsTags?: boolean;
}

/** What is under a tag, with its path from the tag. */
function tagContent(saved: JsonObject): TagContent | undefined {
  const keys = Object.keys(saved);
  if (keys.length === 1) {
    const tag = keys[0]!;
    if (saved.type === 'Null') return { value: null, path: [] };
    return ONE_KEY_TAGS.get(tag) === shapeOf(saved[tag]) ? { value: saved[tag], path: [tag] } : undefined;
  }
  const { type, value } = saved;
  if (keys.length !== 2 || TYPED_TAGS.get(type) !== shapeOf(value)) return undefined;
  if (!isObject(value)) return { value, path: ['value'], holdsTags: type === 'Array' };
  const key = type === 'Enum' ? 'variant' : type === 'Struct' ? 'fields' : 'path';
  if (shapeOf(value[key]) !== (type === 'Struct' ? 'object' : 'string')) return undefined;
  return { value: value[key], path: ['value', key], holdsTags: type === 'Struct' };
}

function shapeOf(value: unknown): string {
  if (value === null) return 'null';
  return Array.isArray(value) ? 'list' : typeof value;
}
