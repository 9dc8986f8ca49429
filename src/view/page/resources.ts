import { type Resources, resourcePath } from '../model.ts';

/** A page that was written to a file holds all that it shows. */
export const IS_SERVED = document.getElementById(resourcePath('index')) === null;

const loaded = new Map<string, Promise<unknown>>();
const MOST_KEPT = 24;

export function load<Kind extends keyof Resources>(kind: Kind, key?: string): Promise<Resources[Kind]> {
  const path = resourcePath(kind, key);
  const value = loaded.get(path) ?? read(path);
  loaded.delete(path);
  loaded.set(path, value);
  if (loaded.size > MOST_KEPT) loaded.delete(loaded.keys().next().value!);
  return value as Promise<Resources[Kind]>;
}

export function forget(kind?: keyof Resources): void {
  if (kind) loaded.delete(resourcePath(kind));
  else loaded.clear();
}

async function read(path: string): Promise<unknown> {
  if (!IS_SERVED) {
    const embedded = document.getElementById(path);
    if (!embedded) throw new Error('It is not in this page.');
    return JSON.parse(embedded.textContent);
  }
  const response = await fetch(path);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
