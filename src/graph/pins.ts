import { isObject, type JsonObject } from './json-file.ts';
import type { Pin } from './model.ts';
import { MAX_TYPE_DEPTH } from './type-parser.ts';

/** The type text of an exec pin. */
export const EXEC_TYPE_TEXT = '()';

const EXEC_SPELLING = /^\s*(execution|\(\s*\))\s*$/i;

export function isExecPin(pin: Pin): boolean {
  return savedTypeText(pin) === EXEC_TYPE_TEXT;
}

/** A pin's saved type as text for `parseType`: `()` for exec, and `?` if the file does not say. */
export function savedTypeText(pin: Pin): string {
  const saved: unknown = pin.data_type;
  if (saved === 'Execution') return EXEC_TYPE_TEXT;
  // The editor's commonest types come first: this runs for every pin of every graph.
  const data = (saved as { Data?: JsonObject } | undefined)?.Data;
  const base = data?.base_type;
  const isCommon = base === 'i64' || base === 'f64' || base === 'bool' || base === 'String';
  if (isCommon && data!.is_wildcard === false && (data!.wrappers as unknown[] | undefined)?.length === 0) return base;
  return readTypeText(saved) ?? '?';
}

/** A `data_type` in any of its spellings as text, or undefined if it is none of them. */
export function readTypeText(saved: unknown): string | undefined {
  let element = saved;
  let lists = 0;
  for (; isObject(element) && element.Array !== undefined; lists++) element = element.Array;
  const details = isObject(element) ? (element.Data ?? element.Typed) : element;
  const text = isObject(details) ? structuredTypeText(details) : details;
  if (typeof text !== 'string') return undefined;
  if (lists > 0) return `${'Vec<'.repeat(lists)}${text}${'>'.repeat(lists)}`;
  return text === 'Exec' || EXEC_SPELLING.test(text) ? EXEC_TYPE_TEXT : text;
}

function structuredTypeText(details: JsonObject): unknown {
  if (details.type_string !== undefined) return details.type_string;
  const base = details.is_wildcard === true ? '?' : details.base_type;
  const wrappers = details.wrappers ?? [];
  if (typeof base !== 'string' || !Array.isArray(wrappers)) return undefined;
  let text = base;
  for (let index = wrappers.length - 1; index >= 0; index--) {
    const wrapper: unknown = wrappers[index];
    if (typeof wrapper !== 'string') return undefined;
    // A two-argument wrapper keeps both arguments in the base, but a wildcard base stands for both.
    const lacksSecond = (wrapper === 'HashMap' || wrapper === 'Result') && !base.includes(',');
    text = wrap(wrapper, lacksSecond ? `${text}, ?` : text);
  }
  return text;
}

function wrap(wrapper: string, inner: string): string {
  if (wrapper === 'Ref') return `&${inner}`;
  return wrapper === 'RefMut' ? `&mut ${inner}` : `${wrapper}<${inner}>`;
}

/** The `{kind, data}` types of a BlueprintDocument's interface pins as text, or undefined if it is not one. */
export function readTypeTree(saved: unknown, depth = 0): string | undefined {
  if (!isObject(saved) || depth > MAX_TYPE_DEPTH) return undefined;
  const join = (parts: unknown): string | undefined => {
    const texts = Array.isArray(parts) ? parts.map((part) => readTypeTree(part, depth + 1)) : [undefined];
    return texts.includes(undefined) ? undefined : texts.join(', ');
  };
  const name = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  const data = isObject(saved.data) ? saved.data : {};
  switch (saved.kind) {
    case 'Wildcard':
      return '?';
    case 'Primitive':
      return saved.data === 'strslice' ? '&str' : saved.data === 'stringowned' ? 'String' : name(saved.data);
    case 'Tuple': {
      const parts = join(saved.data);
      return parts === undefined ? undefined : `(${parts}${parts && ','})`;
    }
    case 'Array': {
      const element = join([data.element]);
      return element && (typeof data.len === 'number' ? `[${element}; ${data.len}]` : `[${element}]`);
    }
    case 'Struct':
    case 'Enum': {
      const path = name(data.path);
      const generics = join(data.generics ?? []);
      return path && generics !== undefined ? (generics ? wrap(path, generics) : path) : undefined;
    }
    case 'Wrapper': {
      const kind = isObject(data.kind) ? data.kind : {};
      const wrapper = name(kind.wrapper);
      const args = join([kind.key ?? data.key, data.inner ?? null, kind.error ?? data.error].filter(isDefined));
      return wrapper && args && wrap(wrapper, args);
    }
    case 'TraitObject':
      return name(data.trait_path) && `dyn ${data.trait_path}`;
    default:
      return undefined;
  }
}

function isDefined(value: unknown): boolean {
  return value !== undefined;
}
