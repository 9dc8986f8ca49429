import { readFileSync } from 'node:fs';
import { unreadableFile } from '../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose, hasErrors } from '../diagnostics/diagnostic.ts';
import { classNameIn } from '../graph/engine/class-paths.ts';
import { DEFAULT_ENGINE_SETTINGS, type EngineSettings } from '../graph/engine/settings.ts';
import { type At, JsonFile } from '../graph/json-file.ts';
import { systemReason, UsageError } from '../platform/errors.ts';
import { absolutePath } from '../platform/paths.ts';
import { ENGINE_SETTINGS_FILE } from './engine-project.ts';
import type { Startup } from './types.ts';

/** Reads what `Pulsar/project.json` says of scripts and levels. Throws a `UsageError` with a diagnostic for each mistake. */
export function readEngineSettings(root: string): { settings: EngineSettings; startup: Startup } {
  const refusal = (diagnostics: Diagnostic[]): UsageError =>
    new UsageError("The engine's project settings are not valid.", { root, diagnostics });
  let text: string;
  try {
    text = readFileSync(absolutePath(root, ENGINE_SETTINGS_FILE), 'utf8');
  } catch (error) {
    const place = { file: ENGINE_SETTINGS_FILE };
    throw refusal([diagnose(unreadableFile, place, ENGINE_SETTINGS_FILE, systemReason(error))]);
  }
  const file = new JsonFile(text, ENGINE_SETTINGS_FILE);
  const top = file.root === undefined ? undefined : file.asObject(file.root, []);
  const settings = top && readScripting(file, file.optionalObject(top, 'scripting'));
  const [level, instance] = ['startup_level', 'game_instance'].map((key) => top && file.optionalText(top, key)?.trim());
  if (!settings || hasErrors(file.diagnostics)) throw refusal(file.diagnostics);
  return { settings, startup: { level, gameInstance: instance ? classNameIn(instance) : undefined } };
}

function readScripting(file: JsonFile, scripting: At): EngineSettings {
  const budgetIn = (parent: At, key: string): number | undefined => {
    const value = parent.value[key] ?? undefined;
    if (value === undefined || (typeof value === 'number' && Number.isInteger(value) && value >= 0)) return value;
    return file.expected('a whole number, 0 or more', value, [...parent.path, key]);
  };
  const instructionBudget =
    budgetIn(file.optionalObject(scripting, 'shipping'), 'instruction_budget') ??
    DEFAULT_ENGINE_SETTINGS.instructionBudget;
  const byClass = file.optionalObject(scripting, 'class_budgets');
  return {
    allowedCapabilities:
      scripting.value.allowed_capabilities == null ? null : file.texts(scripting, 'allowed_capabilities'),
    instructionBudget,
    classBudgets: Object.keys(byClass.value)
      .sort()
      .map((name) => [name, budgetIn(byClass, name) ?? instructionBudget]),
  };
}
