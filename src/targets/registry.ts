import type { BuiltInTarget, PluginEntry } from '../config/types.ts';
import { UsageError } from '../platform/errors.ts';
import type { PluginSet } from '../plugins/plugin-set.ts';
import type { AssetKind, KindOutput } from '../project/kinds/asset-kind.ts';
import { ASSET_KINDS } from '../project/kinds/kinds.ts';
import { bytecodeTarget } from './bytecode.ts';
import { engineTarget } from './engine/engine.ts';
import { levelsTarget } from './levels.ts';
import { pluginTargets } from './plugin.ts';
import { rustTarget } from './rust.ts';
import type { Target } from './target.ts';

const BUILT_IN: Readonly<Record<BuiltInTarget, Target>> = {
  bytecode: bytecodeTarget,
  rust: rustTarget,
  engine: engineTarget,
};

const OF_ASSET_KINDS = ASSET_KINDS.flatMap((kind) => (kind.output ? targetOfKind(kind, kind.output) : []));

/** Every target that a project could build. */
export function allTargets(entries: readonly PluginEntry[], plugins: PluginSet | undefined): Target[] {
  const added = plugins ? pluginTargets(entries, plugins) : [];
  const taken = added.find(({ name }) => OF_ASSET_KINDS.some((target) => target.name === name));
  if (taken) throw new UsageError(`A plugin cannot add the target \`${taken.name}\`: there is already one.`);
  return [...Object.values(BUILT_IN), ...added, ...OF_ASSET_KINDS, levelsTarget];
}

/** Those with these names, and those that are always built. */
export function chooseTargets(targets: readonly Target[], names: readonly string[]): Target[] {
  const isChosen = (target: Target): boolean => names.includes((target === levelsTarget ? rustTarget : target).name);
  return targets.filter((target) => isChosen(target) || OF_ASSET_KINDS.includes(target));
}

function targetOfKind(kind: AssetKind, output: KindOutput): Target {
  return {
    name: output.target,
    takes: kind.name,
    place: (sources, { variantFolder }) =>
      sources.map((source) => ({
        folder: variantFolder === null ? output.folderOf(source) : `${variantFolder}/${output.target}/${source.name}`,
      })),
    ledgerFolder: () => null,
    mark: output.mark,
    orphans: (listing) => output.orphans(listing).flatMap(output.filesOf),
    unlisted: (sources) => sources.flatMap(output.filesOf),
    globs: output.globs,
  };
}
