import { JsonText } from '../edit/json-text.ts';
import { nodesIn, renameVariableNodes, variablesIn } from '../edit/saved-file.ts';
import { at, type Members, membersAt, only, renameKeys, same, textAt, type Value } from '../edit/value.ts';
import { alignSides, type NewId } from './align.ts';
import { mergeValues } from './merge-values.ts';
import { shapeOfFile } from './shapes.ts';
import { type Conflict, conflictAt, eachSide, type Sides } from './sides.ts';

export interface Merged {
  /** Our text, with their changes in it. */
  readonly text: string;
  readonly conflicts: readonly Conflict[];
  readonly newIds: readonly NewId[];
}

/** The keys that tell the saved forms of a graph apart. */
const FORM_KEYS = ['main_graph', 'graphs', 'nodes'];

/**
 * Merges three saves of a class, a sidecar, a macro library or a material by meaning. Each must be JSON, but the base is
 * empty if both sides added the file.
 */
export function mergeSaves(texts: Sides<string>): Merged {
  const files = eachSide(texts, (text) => new JsonText(text.trim() === '' ? '{}' : text));
  const roots = eachSide(files, ({ root }) => root);
  const formOf = (root: Value): string | undefined => FORM_KEYS.find((key) => at(root, key) !== undefined);
  if (formOf(roots.ours) !== formOf(roots.theirs)) {
    if (same(roots.base, roots.ours)) return { text: texts.theirs, conflicts: [], newIds: [] };
    const problem = 'is saved in a different format on each side. Save both with the same editor, and merge again';
    return { text: texts.ours, conflicts: same(roots.base, roots.theirs) ? [] : [conflictAt([], problem)], newIds: [] };
  }

  agreeOnMacroKey(roots);
  const conflicts = keepNamesApart(roots);
  const newIds = alignSides(roots);
  const isLibrary = formOf(roots.ours) === undefined;
  for (const { noun, from, to } of isLibrary ? newIds.filter(({ noun }) => noun === 'macro') : []) {
    const problem = `was added on both sides. Theirs is now \`${to}\`, but the classes that call it still say \`${from}\``;
    conflicts.push(conflictAt([[noun, from]], problem));
  }
  const base = texts.base.trim() === '' ? undefined : roots.base;
  files.ours.root = mergeValues({ ...roots, base }, shapeOfFile(roots.ours), [], conflicts) ?? roots.ours;
  // A file may hold a literal twice, plain and typed.
  const distinct = new Map(
    conflicts.map((found) => [found.pin ? JSON.stringify({ ...found, message: '' }) : found.message, found]),
  );
  return { text: files.ours.print(files.theirs), conflicts: [...distinct.values()], newIds };
}

/** Version 2 of the editor's format renamed `local_macros`. If one side has moved on, all do. */
function agreeOnMacroKey(roots: Sides<Value>): void {
  if (![roots.ours, roots.theirs].some((root) => at(root, 'subgraphs') !== undefined)) return;
  for (const root of Object.values(roots).map((it) => membersAt(it))) {
    if (!root.has('subgraphs')) renameKeys(root, only('local_macros', 'subgraphs'));
  }
}

/** If a rename on either side would leave two variables with one name, theirs gets another. */
function keepNamesApart(roots: Sides<Value>): Conflict[] {
  const idOf = (variable: Members): string | undefined => textAt(variable, 'id') || textAt(variable, 'name');
  const names = eachSide(roots, (root) => new Map(variablesIn(root).map((it) => [idOf(it), textAt(it, 'name')])));
  const ourNew = new Map([...names.ours].flatMap(([id, name]) => (name === names.base.get(id) ? [] : [[name, id]])));
  return variablesIn(roots.theirs).flatMap((variable) => {
    const [id, name = ''] = [idOf(variable), textAt(variable, 'name')];
    const rival = ourNew.get(name);
    const areBothAdded = !names.base.has(id) && !names.base.has(rival);
    if (rival === undefined || rival === id || name === names.base.get(id) || areBothAdded) return [];
    const other = `${name}_theirs`;
    variable.set('name', other);
    renameVariableNodes(nodesIn(roots.theirs), new Map([[name, other]]));
    return conflictAt([['name', name]], `was given to a different variable on each side. Theirs is now \`${other}\``);
  });
}
