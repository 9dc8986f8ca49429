/*
 * JSON as an edit needs it. Objects are maps, which keep the order of every key, and numbers keep their digits.
 * Containers are changed in place, so that `JsonText` can tell which of them it has seen.
 */

export class JsonNumber {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  /** The same for every spelling of one number, such as `3` and `3.0`, and exact for whole numbers of any size. */
  get meaning(): string {
    const digits = /^(-?[1-9]\d*)(\.0*)?$/.exec(this.text)?.[1];
    const value = Number(this.text);
    return digits ?? (Object.is(value, -0) ? '-0' : String(value));
  }
}

export type Value = null | boolean | string | JsonNumber | Value[] | Members;
export type Members = Map<string, Value>;

/** The value at a path, if there is one. */
export function at(value: Value | undefined, ...path: readonly (string | number)[]): Value | undefined {
  let found = value;
  for (const step of path) {
    if (found instanceof Map) found = found.get(String(step));
    else found = Array.isArray(found) ? found[Number(step)] : undefined;
  }
  return found;
}

export function textAt(value: Value | undefined, ...path: readonly string[]): string | undefined {
  const found = at(value, ...path);
  return typeof found === 'string' ? found : undefined;
}

export function membersAt(value: Value | undefined, ...path: readonly (string | number)[]): Members {
  const found = at(value, ...path);
  return found instanceof Map ? found : new Map();
}

/** The objects in a list, or those that are the values of an object. */
export function objectsAt(value: Value | undefined, ...path: readonly (string | number)[]): Members[] {
  const found = at(value, ...path);
  const items = found instanceof Map ? [...found.values()] : found;
  return Array.isArray(items) ? items.filter((item) => item instanceof Map) : [];
}

/** Equality by meaning: neither the order of keys nor the spelling of numbers counts. */
export function same(a: Value | undefined, b: Value | undefined): boolean {
  if (a instanceof JsonNumber) return b instanceof JsonNumber && (a.text === b.text || a.meaning === b.meaning);
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((it, index) => same(it, b[index]));
  if (!(a instanceof Map)) return a === b;
  return b instanceof Map && a.size === b.size && a.entries().every(([key, value]) => same(value, b.get(key)));
}

/** Gives keys new names where they stand. */
export function renameKeys(members: Members, rename: (key: string) => string | undefined): void {
  const entries = [...members];
  members.clear();
  for (const [key, value] of entries) members.set(rename(key) ?? key, value);
}

/** Replaces the text under a key, or each text in the list under it. */
export function renameText(owner: Members, key: string, rename: (text: string) => string | undefined): void {
  const value = owner.get(key);
  if (typeof value === 'string') owner.set(key, rename(value) ?? value);
  if (!Array.isArray(value)) return;
  for (const [index, item] of value.entries()) if (typeof item === 'string') value[index] = rename(item) ?? item;
}

export function only(from: string, to: string): (text: string) => string | undefined {
  return (text) => (text === from ? to : undefined);
}

export function setItems(list: Value[], items: readonly Value[]): void {
  list.length = items.length;
  for (const [index, item] of items.entries()) list[index] = item;
}

/** On one line. */
export function compact(value: Value): string {
  if (value instanceof JsonNumber) return value.text;
  if (Array.isArray(value)) return `[${value.map(compact).join(',')}]`;
  if (!(value instanceof Map)) return JSON.stringify(value);
  return `{${[...value].map(([key, item]) => `${JSON.stringify(key)}:${compact(item)}`).join(',')}}`;
}
