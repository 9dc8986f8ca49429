import * as v from 'valibot';
import { SYSTEM_NAMES } from '../nodes/library/systems.ts';
import { isWithin, projectPath } from '../platform/paths.ts';
import type { UserConfig } from './types.ts';

export type ConfigIssue = v.BaseIssue<unknown>;

/* A schema's message says what is wanted, and completes the sentence "The key must be …". */

const TEXT = 'a string that is not empty';
const text = v.pipe(v.string(TEXT), v.nonEmpty(TEXT));
const texts = listOf(text);
const object = v.custom<Record<string, unknown>>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'an object',
);
const crateName = v.pipe(text, v.regex(/^[a-z_][\w-]*$/i, 'a name of letters, digits, `_` and `-`'));
const coercion = fields({ from: text, to: text, node: text, lossless: v.optional(oneOf([true, false])) });
const warningCode = v.pipe(
  v.string(),
  v.regex(
    /^(W\d{4}|E0030|[\w-]+\/[\w-]+)$/,
    'keyed by the codes of warnings, such as W0002 (of the errors, only E0030 can be given another level)',
  ),
);
const plugin = v.custom((value) => {
  const [module, options, ...rest] = Array.isArray(value) ? value : [value];
  return typeof module === 'string' && rest.length === 0 && isPlainData(options);
}, 'a module path, or `[path, options]` with options that are plain data');

/** Every mistake in what a config file exports. `targets` is null until the plugins have said which there are. */
export function checkConfig(config: unknown, root: string, targets: readonly string[] | null): ConfigIssue[] {
  const isInside = (folder: string): boolean => folder !== '.' && isWithin(folder, '.');
  const outDir = v.custom(
    (value) => typeof value === 'string' && isInside(projectPath(root, value)),
    'a folder of its own inside the project',
  );
  const keys = {
    sources: texts,
    libraries: texts,
    materials: texts,
    targets: targets ? listOf(oneOf(targets)) : texts,
    nodes: texts,
    rust: settings({ outDir, crateName }),
    cargo: settings({ manifestPath: text, package: text, profile: text, target: text, features: texts, args: texts }),
    coercions: settings({ strict: oneOf([true, false, 'warning', 'error']), custom: listOf(coercion) }),
    capabilities: texts,
    systems: listOf(oneOf(SYSTEM_NAMES)),
    diagnostics: v.pipe(object, v.record(warningCode, oneOf(['off', 'warning', 'error']))),
    plugins: listOf(plugin),
  } satisfies Record<keyof UserConfig, v.GenericSchema>;
  return v.safeParse(settings(keys), config).issues ?? [];
}

function oneOf(choices: readonly (string | boolean)[]): v.GenericSchema {
  const wanted = `one of ${choices.map((choice) => JSON.stringify(choice)).join(', ')}`;
  return v.custom((value) => choices.some((choice) => choice === value), wanted);
}

function listOf(item: v.GenericSchema): v.GenericSchema {
  return v.array(item, 'a list');
}

/** Unlike `strictObject`, this reports every unknown key. The message of such an issue lists the known ones. */
function fields(entries: v.ObjectEntries): v.GenericSchema {
  return v.pipe(object, v.objectWithRest(entries, v.never(Object.keys(entries).join(', ')), TEXT));
}

function settings(entries: Record<string, v.GenericSchema>): v.GenericSchema {
  return fields(Object.fromEntries(Object.entries(entries).map(([key, schema]) => [key, v.optional(schema)])));
}

function isPlainData(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return !['function', 'symbol', 'bigint'].includes(typeof value);
  const isPlain = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isPlain && Object.values(value).every(isPlainData);
}
