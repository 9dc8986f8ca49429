import { skippedInputItem } from '../diagnostics/catalogue/systems.ts';
import type { Place } from '../diagnostics/diagnostic.ts';
import { didYouMean, nearMatch } from '../diagnostics/near-match.ts';
import type { InputAction } from '../graph/engine/input-actions.ts';
import type { At, JsonFile } from '../graph/json-file.ts';
import { assetName } from './components.ts';
import { type InputRules, normalId, readInputRules } from './input-rules.ts';
import { KEY_AXES } from './keys.ts';
import { flag, integer, number, readProperties } from './properties.ts';

/** All that an `*.inputaction` says. */
export interface ActionFile extends InputAction {
  readonly threshold: number;
  readonly consumes: boolean;
  readonly rules: InputRules;
}

/** An `*.inputmap`, whose entries name actions that may not exist. */
export interface MapFile {
  readonly id: string;
  readonly file: string;
  readonly priority: number;
  /** Those that are enabled and have a known key. */
  readonly entries: readonly MapEntry[];
}

export interface MapEntry {
  readonly key: string;
  readonly actionId: string;
  /** The action's last known path. */
  readonly hint: string;
  readonly rules: InputRules;
  readonly place: Place;
}

export const DEFAULT_THRESHOLD = 0.5;

export function readActionFile(file: JsonFile, root: At, action: InputAction): ActionFile {
  const saved = readProperties(file, root, { actuation_threshold: number, consume_input: flag });
  return {
    ...action,
    threshold: Math.min(Math.max(Number(saved.actuation_threshold ?? DEFAULT_THRESHOLD), 0), 1),
    consumes: saved.consume_input !== false,
    rules: readInputRules(file, root),
  };
}

export function readMapFile(file: JsonFile, root: At): MapFile {
  const saved = file.objects(root, 'categories').flatMap((category) => file.objects(category, 'entries'));
  return {
    id: normalId(file.optionalText(root, 'id') ?? ''),
    file: file.source.file,
    priority: Number(readProperties(file, root, { priority: integer }).priority ?? 0),
    entries: saved.flatMap((entry) => readEntry(file, entry) ?? []),
  };
}

function readEntry(file: JsonFile, entry: At): MapEntry | undefined {
  const key = file.optionalText(entry, 'key') ?? '';
  const action = file.optionalObject(entry, 'action');
  const actionId = normalId(file.optionalText(action, 'id') ?? '');
  const hint = assetName(file.optionalText(action, 'hint') ?? '');
  // The editor saves a row that has not been filled in yet.
  const isBlank = key === '' || actionId + hint === '';
  if (readProperties(file, entry, { enabled: flag }).enabled === false || isBlank) return undefined;
  if (!KEY_AXES.has(key)) {
    const reason = `There is no key \`${key}\`.${didYouMean(nearMatch(key, KEY_AXES.keys()))}`;
    file.report(skippedInputItem, [...entry.path, 'key'], 'entry', reason);
    return undefined;
  }
  const place = { file: file.source.file, ...file.source.position(action.path) };
  return { key, actionId, hint, rules: readInputRules(file, entry), place };
}
