import { isWithin, projectPath } from '../platform/paths.ts';

type KeyPath = readonly (string | number)[];

export type ConfigProblem =
  | { readonly kind: 'key'; readonly path: KeyPath; readonly known: readonly string[] }
  | {
      readonly kind: 'value';
      readonly path: KeyPath;
      readonly wanted: string;
      readonly found: unknown;
      readonly choices?: readonly unknown[];
    };

type Rule = (value: unknown, path: KeyPath) => ConfigProblem[];

/** Every mistake in what a config file exports. `targets` is null until the plugins have said which there are. */
export function checkConfig(config: unknown, root: string, targets: readonly string[] | null): ConfigProblem[] {
  const text = must('a string that is not empty', (value) => typeof value === 'string' && value !== '');
  const texts = listOf(text);
  const outDir = must('a folder of its own inside the project', (value) => {
    const folder = typeof value === 'string' ? projectPath(root, value) : '.';
    return folder !== '.' && isWithin(folder, '.');
  });
  const crateName = must('a name of letters, digits, `_` and `-`', (value) => /^[a-z_][\w-]*$/i.test(String(value)));
  const coercion = fields({ from: text, to: text, node: text, lossless: oneOf([true, false]) }, ['from', 'to', 'node']);
  const plugin = must('a module path, or `[path, options]` with options that are plain data', (value) => {
    const [module, options, ...rest] = Array.isArray(value) ? value : [value];
    return typeof module === 'string' && rest.length === 0 && isPlainData(options);
  });
  return fields({
    sources: texts,
    libraries: texts,
    materials: texts,
    targets: targets ? listOf(oneOf(targets)) : texts,
    nodes: texts,
    rust: fields({ outDir, crateName }),
    cargo: fields({ manifestPath: text, package: text, profile: text, target: text, features: texts, args: texts }),
    coercions: fields({ strict: oneOf([true, false, 'warning', 'error']), custom: listOf(coercion) }),
    capabilities: texts,
    diagnostics: warningLevels,
    plugins: listOf(plugin),
  })(config, []);
}

function must(wanted: string, test: (value: unknown) => boolean, choices?: readonly unknown[]): Rule {
  return (found, path) => (test(found) ? [] : [{ kind: 'value', path, wanted, found, choices }]);
}

function oneOf(choices: readonly unknown[]): Rule {
  const wanted = `one of ${choices.map((choice) => JSON.stringify(choice)).join(', ')}`;
  return must(wanted, (value) => choices.includes(value), choices);
}

function listOf(rule: Rule): Rule {
  return (found, path) =>
    Array.isArray(found)
      ? found.flatMap((item, index) => rule(item, [...path, index]))
      : [{ kind: 'value', path, wanted: 'a list', found }];
}

function fields(rules: Record<string, Rule>, required: string[] = []): Rule {
  return (found, path) => {
    if (!isObject(found)) return [{ kind: 'value', path, wanted: 'an object', found }];
    return [...new Set([...Object.keys(found), ...required])].flatMap((key): ConfigProblem[] => {
      if (!Object.hasOwn(rules, key)) return [{ kind: 'key', path: [...path, key], known: Object.keys(rules) }];
      return found[key] === undefined && !required.includes(key) ? [] : rules[key]!(found[key], [...path, key]);
    });
  };
}

function warningLevels(found: unknown, path: KeyPath): ConfigProblem[] {
  if (!isObject(found)) return [{ kind: 'value', path, wanted: 'an object', found }];
  const wanted = 'keyed by the codes of warnings, such as W0002 (errors cannot be given another level)';
  return Object.entries(found).flatMap(([code, level]): ConfigProblem[] =>
    /^(W\d{4}|[\w-]+\/[\w-]+)$/.test(code)
      ? oneOf(['off', 'warning', 'error'])(level, [...path, code])
      : [{ kind: 'value', path, wanted, found: code }],
  );
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isPlainData(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return !['function', 'symbol', 'bigint'].includes(typeof value);
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isPlain && Object.values(value).every(isPlainData);
}
