import { parse } from 'smol-toml';
import { manifestText, type Table } from './manifests.ts';
import type { Templates } from './templates.ts';

const MANIFEST = 'runtime/Cargo.toml';
const BEVY_MANIFEST = 'bevy/Cargo.toml';

/** Only the compiler reads these. */
const DECLARATIONS = 'runtime/src/nodes/declared/';

/** What the game or the runner may turn on, whatever nodes the graphs use. */
const GAME_FEATURES = ['headless', 'levels', 'save', 'vm'];

/** The features that reach a machine's devices, which a game turns on beside the system that each belongs to. */
const DEVICE_FEATURES = { gamepad: 'input', 'audio-device': 'audio' };

export function deviceFeaturesOf(systems: Iterable<string>): string[] {
  const enabled = new Set(systems);
  return Object.entries(DEVICE_FEATURES).flatMap(([feature, system]) => (enabled.has(system) ? feature : []));
}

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
 * project's nodes or the game's own choice of features can need.
 */
export function copyRuntime(templates: Templates, wanted: Iterable<string>): RuntimeCopy {
  const files: Record<string, string> = {};
  for (const [path, text] of Object.entries(templates)) {
    const isCopied = /^runtime\/\w+\/(src\/|Cargo\.toml$)/.test(path) && !path.startsWith(DECLARATIONS);
    if (isCopied) files[path.replace(/^runtime\//, '').replace(/^core\//, 'runtime/')] = text;
  }
  // The plugin names the runtime by the folder that it has in the package.
  files[BEVY_MANIFEST] &&= files[BEVY_MANIFEST].replace('"../core"', '"../runtime"');

  const { 'dev-dependencies': _, ...manifest } = parse(files[MANIFEST]!) as RuntimeManifest;
  const withImplied = (names: Iterable<string>): Set<string> => {
    const found = new Set(names);
    for (const name of found) for (const implied of manifest.features[name] ?? []) found.add(implied);
    return found;
  };
  const needed = withImplied(wanted);
  const offered = needed.union(withImplied([...GAME_FEATURES, ...deviceFeaturesOf(needed)]));
  const all = Object.entries(manifest.features);
  const isKept = ([name, implies]: [string, string[]]): boolean => offered.has(name) || implies.length === 0;
  const dropped = all.filter((feature) => !isKept(feature)).map(([name]) => `"${name}"`);
  const features = all.map(([name]) => name).filter((name) => needed.has(name));
  const dependencies = Object.entries(manifest.dependencies).filter(
    ([name, spec]) => !spec.optional || offered.has(`dep:${name}`),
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
