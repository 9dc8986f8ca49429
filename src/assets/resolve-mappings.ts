import { skippedInputItem } from '../diagnostics/catalogue/systems.ts';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.ts';
import type { ActionFile, MapEntry, MapFile } from './input-files.ts';
import type { InputRules } from './input-rules.ts';
import { MOUNTED_ACTION_FILES, MOUNTED_MAP } from './mounted-input.ts';

/** An input map as the runtime loads it. */
export interface Mapping {
  readonly id: string;
  readonly path: string;
  readonly priority: number;
  /** In the order in which they run. */
  readonly actions: readonly MappedAction[];
}

interface MappedAction extends InputRules {
  readonly id: string;
  readonly name: string;
  readonly value_type: string;
  readonly actuation_threshold: number;
  readonly consume_input: boolean;
  readonly entries: readonly (InputRules & { readonly key: string })[];
}

/** Joins each map to its actions. A project's own file comes before the engine's of the same id or path. */
export function resolveMappings(
  maps: readonly MapFile[],
  actions: readonly ActionFile[],
): { mappings: Mapping[]; diagnostics: Diagnostic[] } {
  const known = new Map<string, ActionFile>();
  for (const action of [...actions, ...MOUNTED_ACTION_FILES]) {
    if (action.id !== '') known.getOrInsert(action.id, action);
    known.getOrInsert(action.file, action);
  }
  const diagnostics: Diagnostic[] = [];
  const actionOf = ({ actionId, hint, place }: MapEntry): ActionFile | undefined => {
    const hinted = known.get(hint);
    // The path stands in only where there is no id to go by.
    const action = known.get(actionId) ?? (actionId === '' || hinted?.id === '' ? hinted : undefined);
    const reason = `No input action has the ${actionId === '' ? `path \`${hint}\`` : `id \`${actionId}\``}.`;
    if (!action) diagnostics.push(diagnose(skippedInputItem, place, 'entry', reason));
    return action;
  };

  const hasMountedMap = maps.some(({ file }) => file === MOUNTED_MAP.file);
  const ids = new Set<string>();
  const mappings = [...maps, ...(hasMountedMap ? [] : [MOUNTED_MAP])].map(({ id, file, priority, entries }) => {
    const groups = [...Map.groupBy(entries, actionOf)];
    const mapped = groups.flatMap(([action, own]) => (action ? mappedAction(action, own) : []));
    const isFirst = !ids.has(id);
    ids.add(id);
    return { id: isFirst ? id : '', path: file, priority, actions: chordsFirst(mapped) };
  });
  return { mappings, diagnostics };
}

function mappedAction(action: ActionFile, entries: readonly MapEntry[]): MappedAction {
  return {
    id: action.id || action.file,
    name: action.name,
    value_type: action.valueType,
    actuation_threshold: action.threshold,
    consume_input: action.consumes,
    ...action.rules,
    entries: entries.map(({ key, rules }) => ({ key, ...rules })),
  };
}

/** Moves each action that a chord names in front of the first that needs it. In a ring, one sees the last frame. */
function chordsFirst(actions: readonly MappedAction[]): MappedAction[] {
  const byId = new Map(actions.map((action) => [action.id, action]));
  const [opened, ordered] = [new Set<MappedAction>(), new Set<MappedAction>()];
  const pending = actions.toReversed();
  for (let action = pending.pop(); action; action = pending.pop()) {
    if (opened.has(action)) {
      ordered.add(action);
      continue;
    }
    opened.add(action);
    const needed = [action, ...action.entries].flatMap(({ chords }) => chords.flatMap((id) => byId.get(id) ?? []));
    pending.push(action);
    for (const other of needed.reverse()) if (!opened.has(other)) pending.push(other);
  }
  return [...ordered];
}
