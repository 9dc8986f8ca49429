import { existsSync } from 'node:fs';
import { ENGINE_SETTINGS_FILE } from '../config/engine-project.ts';
import { DECLARATIONS_FILE } from '../graph/engine/native-declarations.ts';
import { BUILT_IN_EVENTS } from '../nodes/library/built-in-events.ts';
import { UserError } from '../platform/errors.ts';
import { absolutePath } from '../platform/paths.ts';
import { outputsOnDisk } from '../project/entry.ts';
import { type LookUpKind, splitKey, type Use } from '../project/facts.ts';
import { CLASS_KIND } from '../project/kinds/asset-source.ts';
import type { Project } from '../project/project.ts';

export interface Dependency {
  readonly kind: LookUpKind;
  readonly name: string;
  /** False for a name that the class looked for in vain. It is rebuilt if the name appears. */
  readonly found: boolean;
  /** Where it is declared. */
  readonly file?: string;
}

/** A class as the last build left it. */
export interface ClassExplanation {
  readonly class: string;
  readonly file: string;
  /** Why it was last compiled. */
  readonly reason: string;
  readonly failed: boolean;
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly dependsOn: readonly Dependency[];
  /** The classes that use its events. */
  readonly dependents: readonly { readonly class: string; readonly events: readonly string[] }[];
}

export function explainClass(project: Project, name: string): ClassExplanation {
  const { config } = project;
  const { file, kind } = project.findClass(name);
  const { entries, facts } = project;
  const entry = entries.get(file);
  if (!entry?.compilation)
    throw new UserError(`The ${kind} \`${name}\` has not been built. Run \`pulsar build\` first.`);

  const fileOf = (className?: string): string => project.classes.find((it) => it.name === className)?.file ?? '';
  const { assets } = facts;
  const hasDeclarations = existsSync(absolutePath(config.root, DECLARATIONS_FILE));
  const describe = ([key, hash]: Use): Dependency[] => {
    const [kind, name] = splitKey(key);
    // Every node is looked for among the game's first.
    if (kind === 'node' && hash === '' && project.nodes.node(name)) return [];
    // Likewise every event among the classes'.
    if (kind === 'event' && hash === '' && BUILT_IN_EVENTS.has(name)) return [];
    if ((kind === 'native' || kind === 'type') && !hasDeclarations) return [];
    const files: Partial<Record<LookUpKind, () => string | undefined>> = {
      event: () => assets.inputEvent(name)?.file ?? (fileOf(facts.classEvent(name)?.className) || undefined),
      macro: () => facts.macros.get(name)?.file,
      trait: () => assets.trait(name)?.file,
      action: () => assets.action(name)?.file,
      native: () => DECLARATIONS_FILE,
      type: () => DECLARATIONS_FILE,
    };
    return [{ kind, name, found: hash !== '', file: files[kind]?.() }];
  };
  const dependents = (kind === CLASS_KIND ? project.classes : []).flatMap((source) => {
    const used = (entries.get(source.file)?.compilation?.uses ?? []).map(([key]) => splitKey(key));
    const events = used.flatMap(([kind, event]) => (kind === 'event' && event.startsWith(`${name}.`) ? event : []));
    return events.length > 0 && source.file !== file ? { class: source.name, events } : [];
  });
  return {
    class: name,
    file,
    reason: entry.compilation.reason,
    failed: entry.compilation.failed,
    inputs: [
      ...entry.inputs.map(([path]) => path),
      ...[ENGINE_SETTINGS_FILE].filter((path) => existsSync(absolutePath(config.root, path))),
    ],
    outputs: Object.values(outputsOnDisk(entry)).flatMap(({ files }) => files.map(([path]) => path)),
    dependsOn: entry.compilation.uses.flatMap(describe),
    dependents,
  };
}
