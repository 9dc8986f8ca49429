import { parse } from 'smol-toml';
import { manifestText, type Table } from './manifests.ts';
import type { Templates } from './templates.ts';

const MANIFEST = 'runtime/Cargo.toml';

/** Only the compiler reads these. */
const DECLARATIONS = 'runtime/src/nodes/declared/';

interface RuntimeManifest extends Table {
  features: Record<string, string[]>;
  dependencies: Record<string, { optional?: boolean }>;
}

export interface RuntimeCopy {
  readonly files: Record<string, string>;
  /** Those asked for, with those that they imply. */
  readonly features: ReadonlySet<string>;
}

/**
 * The runtime and macros crates. Cargo resolves even optional dependencies, so the copy names only those that the
 * features need, and a simple project builds with no registry at all.
 */
export function copyRuntime(templates: Templates, wanted: Iterable<string>): RuntimeCopy {
  const files: Record<string, string> = {};
  for (const [path, text] of Object.entries(templates)) {
    const isCopied = /^runtime\/\w+\/(src\/|Cargo\.toml$)/.test(path) && !path.startsWith(DECLARATIONS);
    if (isCopied) files[path.replace(/^runtime\//, '').replace(/^core\//, 'runtime/')] = text;
  }

  const { 'dev-dependencies': _, ...manifest } = parse(files[MANIFEST]!) as RuntimeManifest;
  const needed = new Set([...wanted].sort());
  for (const name of needed) for (const implied of manifest.features[name] ?? []) needed.add(implied);
  const all = Object.entries(manifest.features);
  const isKept = ([name, implies]: [string, string[]]): boolean => needed.has(name) || implies.length === 0;
  const dropped = all.filter((feature) => !isKept(feature)).map(([name]) => `"${name}"`);
  const features = all.map(([name]) => name).filter((name) => needed.has(name));
  const dependencies = Object.entries(manifest.dependencies).filter(
    ([name, spec]) => !spec.optional || needed.has(`dep:${name}`),
  );

  files[MANIFEST] = manifestText({
    ...manifest,
    lib: { test: false, doctest: false },
    features: { default: features, ...Object.fromEntries(all.filter(isKept)) },
    dependencies: Object.fromEntries(dependencies),
    lints: {
      rust: { unexpected_cfgs: { level: 'warn', 'check-cfg': [`cfg(feature, values(${dropped.join(', ')}))`] } },
    },
  });
  return { files, features: new Set(features) };
}
