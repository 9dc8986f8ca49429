import { effect } from '@preact/signals';
import { areAlike } from '../../document/likeness.ts';
import type { DocumentEntry, DocumentView } from '../../model.ts';
import { index } from './project.ts';
import { load } from './resources.ts';
import { entry, openDocument, place } from './screen.ts';
import { update } from './state.ts';

/** Changing branches can add thousands of documents at once, and that is no rename. */
const MOST_CANDIDATES = 20;

/** When the open document goes and one just like it appears, in either order, the page goes on with that one. */
export function followRenames(): void {
  let last: { readonly view: DocumentView; readonly keys: ReadonlySet<string> } | undefined;
  effect(() => {
    const documents = index.value?.documents ?? [];
    const view = openDocument.value;
    if (view && view.graphs.length > 0) {
      last = { view, keys: last?.view.key === view.key ? last.keys : new Set(documents.map(({ key }) => key)) };
    }
    if (entry.value || !last || last.view.key !== place.value?.document) return;
    const { keys } = last;
    void goToSuccessor(last.view, documents.filter(({ key }) => !keys.has(key)).slice(0, MOST_CANDIDATES));
  });
}

async function goToSuccessor(gone: DocumentView, candidates: readonly DocumentEntry[]): Promise<void> {
  const views = await Promise.all(candidates.map(({ key }) => load('document', key).catch(() => undefined)));
  const successor = views.find((view) => view?.kind === gone.kind && (view.name === gone.name || areAlike(gone, view)));
  if (!successor || place.value?.document !== gone.key) return;
  const message =
    successor.name === gone.name
      ? `\`${gone.name}\` has moved to \`${successor.key}\`.`
      : `\`${gone.name}\` was renamed to \`${successor.name}\`.`;
  update({ place: { ...place.value, document: successor.key }, message });
}
