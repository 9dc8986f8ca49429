import { type Stamp, statOf } from '../cache/stamp.ts';
import { unknownEvent } from '../diagnostics/catalogue/passes.ts';
import { hostFunctionConflict } from '../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.ts';
import { absolutePath } from '../platform/paths.ts';
import { type Output, outputsOnDisk, usesDefinitions } from '../project/entry.ts';
import { projectDiagnostics } from '../project/inventory.ts';
import { CLASS_KIND } from '../project/kinds/asset-source.ts';
import type { LinkedAsset, LinkedCode, Target } from '../targets/target.ts';
import { type Asset, dependenciesInto, entriesOf, isAsset } from './arrange.ts';
import type { Dissents } from './host-functions.ts';
import type { Draft } from './plan.ts';
import type { Setup } from './setup.ts';

/** A project whose outputs are all known. */
export interface Linked extends Draft {
  readonly targets: readonly LinkedTarget[];
}

export interface LinkedTarget extends LinkedCode {
  readonly target: Target;
  readonly assets: readonly AssetOutput[];
}

export interface AssetOutput extends LinkedAsset {
  readonly asset: Asset;
  /** Undefined if the asset has errors, and so keeps whatever is in its folder. */
  readonly output: Output | undefined;
}

/** Settles what takes more than one asset to know: which classes disagree, and each target's project-wide files. */
export async function link(setup: Setup, draft: Draft, dissents: Dissents): Promise<Linked> {
  const { layout } = setup;
  const outputs = new Map(setup.targets.map((target) => [target.name, outputsOf(setup, target, draft, dissents)]));
  const assetsOf = (target: string): AssetOutput[] => outputs.get(target) ?? [];
  const alsoRead = new Map<string, Stamp>(draft.alsoRead);
  const dependOn = dependenciesInto(alsoRead, layout.config.root);
  const targets: LinkedTarget[] = [];
  for (const target of setup.targets) {
    const code = await target.link?.({ ...layout, shared: draft.inventory.shared, assetsOf, dependOn });
    targets.push({ ...code, target, assets: assetsOf(target.name) });
  }
  const diagnostics = [
    ...draft.diagnostics,
    ...projectDiagnostics(draft.inventory, layout.config.engine !== null || usesDefinitions(entriesOf(draft.assets))),
    ...(await hostConflicts(layout.config.root, dissents)),
    ...targets.flatMap((linked) => linked.diagnostics ?? []),
  ];
  return { ...draft, targets, diagnostics, alsoRead };
}

function outputsOf({ layout }: Setup, target: Target, { assets }: Draft, dissents: Dissents): AssetOutput[] {
  const { config, variantFolder } = layout;
  return assets
    .filter((asset) => asset.source.kind === target.takes && isAsset(asset))
    .map((asset): AssetOutput => {
      const { source, entry } = asset;
      const placement = asset.placements?.[target.name];
      const folder = placement?.folder ?? undefined;
      const output = entry?.outputs[target.name];
      if (output && output.folder === folder && !dissents.has(source.file)) {
        return { asset, source, placement, output, code: output };
      }
      // A variant is about to be run, and old code would only mislead.
      const last = variantFolder === null ? outputsOnDisk(entry)[target.name] : undefined;
      const isThere = last?.folder === folder && last?.files.every(([path]) => statOf(absolutePath(config.root, path)));
      return { asset, source, placement, output: undefined, code: isThere ? last : undefined };
    });
}

async function hostConflicts(root: string, dissents: Dissents): Promise<Diagnostic[]> {
  const conflicts: Diagnostic[] = [];
  for (const { asset, call, rival } of [...dissents.values()].flat()) {
    const place = { class: asset.source.name, graph: call.graph, node: call.node };
    const details = [call.name, call.signature, rival.asset.source.name, rival.call.signature] as const;
    const { locateInClass } = await import('../project/read-source.ts');
    conflicts.push(await locateInClass(root, asset.source, diagnose(hostFunctionConflict, place, ...details)));
  }
  return conflicts;
}

/**
 * The assets' own diagnostics. If a class's file is too damaged to say which events it declares, the classes that use
 * them cannot be built either. They keep their outputs, but the one mistake gets one error.
 */
export function assetDiagnostics(assets: readonly Asset[]): Diagnostic[] {
  const damaged = assets.filter(({ source, entry }) => source.kind === CLASS_KIND && entry?.isIllegible);
  const isEcho = ({ code, message }: Diagnostic): boolean =>
    code === unknownEvent.code && damaged.some(({ source }) => message.split('`')[1]?.startsWith(`${source.name}.`));
  const found: Diagnostic[] = [];
  for (const { entry, placements } of assets) {
    for (const diagnostic of entry?.diagnostics ?? []) {
      const isOfThisBuild = diagnostic.target === undefined || diagnostic.target in (placements ?? {});
      if (isOfThisBuild && !isEcho(diagnostic)) found.push(diagnostic);
    }
  }
  return found;
}
