import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { configFailed, unknownConfigKey, wrongConfigValue } from '../diagnostics/catalogue/project.ts';
import { diagnose, type Place } from '../diagnostics/diagnostic.ts';
import { nearMatch } from '../diagnostics/near-match.ts';
import { UsageError } from '../platform/errors.ts';
import { projectPath } from '../platform/paths.ts';
import type { ModuleError } from './load-module.ts';
import type { ConfigProblem } from './schema.ts';

export function unloadableConfig(root: string, error: ModuleError): UsageError {
  const place = { file: projectPath(root, error.file), ...error.position };
  return new UsageError('The config could not be loaded.', {
    root,
    diagnostics: [diagnose(configFailed, place, error.message)],
  });
}

export function invalidConfig(root: string, file: string, problems: readonly ConfigProblem[]): UsageError {
  const text = readFileSync(file, 'utf8');
  const diagnostics = problems.map((problem) => {
    const place = { file: projectPath(root, file), ...findKey(text, problem.path) };
    const key = problem.path
      .map((part) => (typeof part === 'number' ? `[${part}]` : `.${part}`))
      .join('')
      .slice(1);
    if (problem.kind === 'key') {
      const suggestion = nearMatch(String(problem.path.at(-1)), problem.known);
      return diagnose(unknownConfigKey, place, key, suggestion, problem.known);
    }
    const { wanted, found, choices = [] } = problem;
    const suggestion = typeof found === 'string' ? nearMatch(found, choices.map(String)) : undefined;
    return diagnose(wrongConfigValue, place, key, wanted, inspect(found, { depth: 0 }), suggestion);
  });
  return new UsageError('The config is not valid.', { root, diagnostics });
}

/** A config is a program, so this only finds a key that is written out, as nearly all are. */
function findKey(text: string, path: ConfigProblem['path']): Place {
  let offset = 0;
  for (const key of path) {
    if (typeof key === 'number' || !/^\w+$/.test(key)) continue;
    offset += Math.max(0, text.slice(offset).search(new RegExp(`\\b${key}['"]?\\s*:`)));
  }
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}
