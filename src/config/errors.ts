import { readFileSync } from 'node:fs';
import { inspect } from 'node:util';
import { configFailed, unknownConfigKey, wrongConfigValue } from '../diagnostics/catalogue/project.ts';
import { diagnose, type Place } from '../diagnostics/diagnostic.ts';
import { nearMatch } from '../diagnostics/near-match.ts';
import { UsageError } from '../platform/errors.ts';
import { projectPath } from '../platform/paths.ts';
import type { ModuleError } from './load-module.ts';
import type { ConfigIssue } from './schema.ts';

export function unloadableConfig(root: string, error: ModuleError): UsageError {
  const place = { file: projectPath(root, error.file), ...error.position };
  return new UsageError('The config could not be loaded.', {
    root,
    diagnostics: [diagnose(configFailed, place, error.message)],
  });
}

export function invalidConfig(root: string, file: string, issues: readonly ConfigIssue[]): UsageError {
  const text = readFileSync(file, 'utf8');
  const diagnostics = issues.map(({ type, path = [], message, input }) => {
    const keys = path.map(({ key }) => key);
    const place = { file: projectPath(root, file), ...findKey(text, keys) };
    const name = keys
      .map((key, index) => (typeof key === 'number' ? `[${key}]` : `${index ? '.' : ''}${key}`))
      .join('');
    if (type === 'never') {
      const known = message.split(', ');
      return diagnose(unknownConfigKey, place, name, nearMatch(String(keys.at(-1)), known), known);
    }
    const choices = message.match(/(?<=[ ]")[^"]+/g) ?? [];
    const suggestion = typeof input === 'string' ? nearMatch(input, choices) : undefined;
    return diagnose(wrongConfigValue, place, name, message, inspect(input, { depth: 0 }), suggestion);
  });
  diagnostics.sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
  return new UsageError('The config is not valid.', { root, diagnostics });
}

/** A config is a program, so this only finds a key that is written out, as nearly all are. */
function findKey(text: string, path: readonly unknown[]): Place {
  let offset = 0;
  for (const key of path) {
    if (typeof key !== 'string' || !/^\w+$/.test(key)) continue;
    offset += Math.max(0, text.slice(offset).search(new RegExp(`\\b${key}['"]?\\s*:`)));
  }
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: lines.at(-1)!.length + 1 };
}
