import {
  accessSync,
  chmodSync,
  constants,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { resolve } from 'node:path';
import { systemReason, UserError } from '../platform/errors.ts';
import { PendingFile } from '../platform/pending-file.ts';

/** What a command does to the user's own files. Paths are from the root, as they are before any move. */
export interface Changes {
  readonly edits: readonly { readonly file: string; readonly before: string; readonly after: string }[];
  /** Files or folders, moved in this order after the edits. */
  readonly moves: readonly { readonly from: string; readonly to: string }[];
}

/**
 * Makes all of the changes or none. Every new text is first written beside its file, so that a full disk changes
 * nothing. What follows is renames, and each is undone if a later one fails.
 */
export function applyChanges(root: string, { edits, moves }: Changes): void {
  let current = '';
  const undo: (() => void)[] = [];
  using drafts = new DisposableStack();
  try {
    const staged = edits.map(({ file, before, after }) => {
      current = file;
      // A link stays a link, and a read-only file may be one that version control has not checked out.
      const path = realpathSync(resolve(root, file));
      accessSync(path, constants.W_OK);
      if (!readFileSync(path).equals(Buffer.from(before))) throw new Error('it is not UTF-8, or has just been saved');
      const draft = drafts.use(new PendingFile(path));
      writeFileSync(draft.path, after);
      chmodSync(draft.path, statSync(path).mode);
      return { file, path, draft, before };
    });
    for (const { file, path, draft, before } of staged) {
      current = file;
      draft.commit();
      undo.push(() => writeFileSync(path, before));
    }
    for (const { from, to } of moves) {
      current = from;
      renameSync(resolve(root, from), resolve(root, to));
      undo.push(() => renameSync(resolve(root, to), resolve(root, from)));
    }
  } catch (error) {
    for (const step of undo.reverse()) step();
    throw new UserError(`${current} cannot be changed: ${systemReason(error)}. No file was changed.`);
  }
}
