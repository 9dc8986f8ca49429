import { readFileSync } from 'node:fs';
import { applyEdits, modify } from 'jsonc-parser';
import { unreadableFile } from '../../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.ts';
import { isObject, JsonFile } from '../../graph/json-file.ts';
import { systemReason } from '../../platform/errors.ts';
import { absolutePath } from '../../platform/paths.ts';
import type { ClassSource } from '../../project/scan.ts';

export interface SavedClassId {
  /** Null if the class has none yet, or if the file has faults. */
  readonly id: string | null;
  readonly text: string;
  readonly faults: readonly Diagnostic[];
}

export const classIdFileOf = ({ folder }: ClassSource): string => `${folder}/class.json`;

export function readClassId(root: string, source: ClassSource): SavedClassId {
  const file = classIdFileOf(source);
  let text: string;
  try {
    text = readFileSync(absolutePath(root, file), 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return { id: null, text: '{}\n', faults: [] };
    const fault = diagnose(unreadableFile, { file, class: source.name }, file, systemReason(error));
    return { id: null, text: '', faults: [fault] };
  }
  const json = new JsonFile(text, file, { class: source.name });
  const id = isObject(json.root) ? (json.root.class_id ?? '') : '';
  if (json.root !== undefined && !isObject(json.root)) json.expected('an object', json.root, []);
  if (typeof id !== 'string') json.expected('a string', id, ['class_id']);
  return { id: typeof id === 'string' && id.trim() !== '' ? id : null, text, faults: json.diagnostics };
}

/** The file's text with the id added and all else as it was. Undefined if the editor has been quicker. */
export function withClassId(root: string, source: ClassSource, id: string): string | undefined {
  const { text, ...saved } = readClassId(root, source);
  if (saved.id !== null || saved.faults.length > 0) return undefined;
  const edits = modify(text, ['class_id'], id, {
    formattingOptions: { insertSpaces: true, tabSize: 2 },
    getInsertionIndex: () => 0,
  });
  return applyEdits(text, edits);
}
