import { type Diagnostic, hasErrors } from '../../diagnostics/diagnostic.ts';
import type { At } from '../../graph/json-file.ts';
import { StepReader } from './read-steps.ts';
import { type Action, type Classes, DEFAULT_DT, type Scenario, type Step } from './scenario.ts';
import { child, ScenarioFile } from './scenario-file.ts';
import { SCENARIO } from './scenario-schema.ts';

export interface ReadScenario {
  /** Null if there is an error. */
  readonly scenario: Scenario | null;
  readonly diagnostics: Diagnostic[];
}

/** Reads a `*.test.json`, and reports every mistake in it that can be found without running it. */
export function readScenario(text: string, fileName: string, classes: Classes): ReadScenario {
  const file = new ScenarioFile(text, fileName);
  const { diagnostics } = file;
  const root = file.root === undefined ? undefined : file.asObject(file.root, []);
  if (!root) return { scenario: null, diagnostics };

  file.allowKeys(root, 'A scenario', Object.keys(SCENARIO.entries));
  file.optionalText(root, 'description');
  const defaults = {
    dt: file.amount(child(root, 'dt'), DEFAULT_DT),
    tolerance: file.amount(child(root, 'tolerance'), 0),
  };
  const reader = new StepReader(file, classes, defaults);
  const [seedAt, budgetAt, stubs] = [child(root, 'seed'), child(root, 'budget'), child(root, 'stubs')];
  const seed = seedAt.value === undefined ? '0' : reader.values.int(seedAt)?.int;
  if (seed === undefined || seed.startsWith('-')) file.expected('a whole number, 0 or more', seedAt.value, seedAt.path);
  const budget = budgetAt.value === undefined ? undefined : file.count(budgetAt);
  const files = readFiles(file, child(root, 'files'));

  const steps: Step[] = [];
  const add = (label: string, actions: readonly Action[]): void => {
    for (const action of actions) steps.push({ ...action, label });
  };
  const level = 'level' in root.value ? reader.level(child(root, 'level')) : undefined;
  if ('spawn' in root.value || !('level' in root.value)) add('`spawn`', reader.spawn(child(root, 'spawn')));
  if (stubs.value !== undefined) add('`stubs`', reader.stubs(stubs));
  const setUpSteps = steps.length;
  file.list(child(root, 'steps'))?.forEach((step, index) => {
    add(`Step ${index + 1} (line ${file.source.position(step.path).line})`, reader.step(step));
  });
  if (hasErrors(diagnostics) || seed === undefined) return { scenario: null, diagnostics };
  return {
    scenario: {
      file: fileName,
      seed,
      budget,
      files,
      level,
      classes: reader.spawnedClasses(),
      steps,
      setUpSteps,
      dt: defaults.dt,
    },
    diagnostics,
  };
}

function readFiles(file: ScenarioFile, at: At<unknown>): Map<string, string> | undefined {
  if (at.value === undefined) return undefined;
  const members = file.members(at);
  for (const [path, text] of members) {
    const isPlain = path.split('/').every((part) => /^[^\\:\p{Cc}]{1,200}$/u.test(part) && !/^\.+$/.test(part));
    const isFolder = members.some(([other]) => other.startsWith(`${path}/`));
    if (!isPlain || isFolder) file.expected("named by a file's relative path, with `/` and no `..`", path, text.path);
  }
  return new Map(members.map(([path, text]) => [path, file.text(text) ?? '']));
}
