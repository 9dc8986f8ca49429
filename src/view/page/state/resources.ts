import { type Signal, signal } from '@preact/signals';
import { answer, isQuestion, type Resources, resourcePath } from '../../resources.ts';
import type { Survey } from '../../survey/survey.ts';

/** A page that was written to a file holds all that it shows. */
export const IS_SERVED = document.getElementById(resourcePath('index')) === null;
const MOST_KEPT = 32;

/** Both fields are undefined while a resource is first being loaded. */
export interface Loaded<Value> {
  readonly value?: Value;
  readonly error?: string;
}

interface Entry {
  readonly loaded: Signal<Loaded<unknown>>;
  generation: number;
}

/** Counts the saves. A resource that was loaded before the last one is loaded again when it is next read. */
const generation = signal(0);
const entries = new Map<string, Entry>();
/** The path that was last asked for of each kind. Only that one is followed up while its answer is incomplete. */
const latest = new Map<string, string>();

export const isConnected = signal(true);

export function followSaves(): void {
  const events = new EventSource('events');
  // Saves may have been missed before the connection opened.
  for (const type of ['open', 'message']) {
    events.addEventListener(type, () => {
      isConnected.value = true;
      generation.value++;
    });
  }
  events.addEventListener('error', () => {
    isConnected.value = false;
  });
}

/** The resource as far as it is known. Whatever reads it is run again when more is. After a save the old value stays until the new one has come. */
export function resource<Kind extends keyof Resources>(kind: Kind, key?: string): Loaded<Resources[Kind]> {
  const path = resourcePath(kind, key);
  const entry = entries.get(path) ?? { loaded: signal({}), generation: -1 };
  entries.delete(path);
  entries.set(path, entry);
  for (const oldest of entries
    .keys()
    .take(Math.max(0, entries.size - MOST_KEPT))
    .toArray()) {
    if (!latest.values().some((it) => it === oldest)) entries.delete(oldest);
  }
  latest.set(kind, path);
  if (entry.generation !== generation.value) {
    entry.generation = generation.value;
    void refresh(entry, kind, key);
  }
  return entry.loaded.value as Loaded<Resources[Kind]>;
}

async function refresh(entry: Entry, kind: keyof Resources, key: string | undefined): Promise<void> {
  const { generation: asked, loaded } = entry;
  const isComplete = (value: unknown): boolean =>
    typeof value === 'object' && value !== null && !('pending' in value && value.pending);
  try {
    const value = await load(kind, key);
    if (entry.generation !== asked) return;
    if (isComplete(value) || !isComplete(loaded.peek().value)) loaded.value = { value };
    if (isComplete(value)) return;
    if (latest.get(kind) === resourcePath(kind, key)) await refresh(entry, kind, key);
    else entry.generation = -1;
  } catch (error) {
    // What is on screen stays when the server has gone, which is the one way that `fetch` fails with a `TypeError`.
    const keepsValue = error instanceof TypeError && loaded.peek().value !== undefined;
    if (entry.generation === asked && !keepsValue)
      loaded.value = { error: error instanceof Error ? error.message : String(error) };
  }
}

let survey: Survey | undefined;

/** Loads a resource once, as it is now. */
export async function load<Kind extends keyof Resources>(kind: Kind, key?: string): Promise<Resources[Kind]> {
  if (IS_SERVED) {
    const response = await fetch(resourcePath(kind, key));
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  if (!isQuestion(kind)) return embedded(resourcePath(kind, kind === 'revisions' ? undefined : key));
  survey ??= embedded<Survey>(resourcePath('survey'));
  return answer(kind, key ?? '', survey) as Resources[Kind];
}

function embedded<Value>(path: string): Value {
  const element = document.getElementById(path);
  if (!element) throw new Error('It is not in this page.');
  return JSON.parse(element.textContent);
}
