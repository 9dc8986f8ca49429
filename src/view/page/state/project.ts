import { computed } from '@preact/signals';
import type { Diagnostic } from '../../../diagnostics/diagnostic.ts';
import type { DocumentEntry, Place } from '../../model.ts';
import { resource } from './resources.ts';

export const index = computed(() => resource('index').value);

export function classNamed(name: string | undefined): DocumentEntry | undefined {
  return index.value?.documents.find((entry) => entry.kind === 'class' && entry.name === name);
}

export function placeOfFault({ file, class: owner, graph, node, calls }: Diagnostic): Place | undefined {
  const documents = index.value?.documents ?? [];
  const atFile = documents.find(({ key }) => key === file);
  // A fault inside a library's macro is shown under the class that called it, where the calls that led to it can be seen.
  const caller = atFile && atFile.kind !== 'library' ? atFile : documents.find(({ name }) => name === owner);
  if (caller) return { document: caller.key, graph, node, calls };
  return atFile && { document: atFile.key, graph, node };
}

/** Each fault under the key of every document that shows it. */
export const faultsByDocument = computed(() => {
  const { documents = [], diagnostics } = index.value ?? {};
  const libraries = new Set(documents.flatMap(({ key, kind }) => (kind === 'library' ? key : [])));
  const keys = new Set(documents.map(({ key }) => key));
  const byName = new Map(documents.toReversed().map(({ name, key }) => [name, key]));
  const faults = new Map<string | undefined, Diagnostic[]>();
  for (const found of diagnostics ?? []) {
    const { file = '' } = found;
    const caller = keys.has(file) && !libraries.has(file) ? file : byName.get(found.class ?? '');
    for (const key of new Set([file, caller])) faults.getOrInsert(key, []).push(found);
  }
  return faults;
});
