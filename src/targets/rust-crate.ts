import { readdirSync, readFileSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { isWorkspaceMember } from '../cargo/workspace.ts';
import { assembleCrate, type MaterialSummary, type RustClassSummary } from '../emit/rust/index.ts';
import { createNodeProvider } from '../nodes/library/standard.ts';
import { packagePath } from '../platform/package-files.ts';
import { globBases } from '../platform/paths.ts';
import { RESOLVED_LEVEL_FILE } from '../project/assets.ts';
import { WGSL_TARGET } from '../project/kinds/material.ts';
import { levelsTarget } from './levels.ts';
import type { LinkContext, LinkedCode } from './target.ts';

const TEMPLATE_FOLDERS = ['templates/crate', 'runtime'];
const CARGO_PRODUCTS = ['target', 'Cargo.lock'];

/** Every file of the generated crate but the classes' own. */
export function linkCrate(context: LinkContext): LinkedCode {
  const { config, shared, crateFolder, variantFolder, assetsOf } = context;
  const classes = assetsOf('rust');
  const manifests = new Set<string>();
  const { files, diagnostics } = assembleCrate({
    crateName: config.rust.crateName,
    classes: classes.flatMap(({ code }) => (code ? (code.summary as RustClassSummary) : [])),
    classNames: classes.flatMap(({ source, placement }) => (placement ? source.name : [])),
    classCount: classes.length,
    materials: assetsOf(WGSL_TARGET).flatMap(({ code }) => (code ? (code.summary as MaterialSummary) : [])),
    nodes: createNodeProvider(shared.gameNodes?.library, config.systems),
    systems: shared.systems,
    templates: readTemplates(),
    bytecode: {
      root: relative(resolve(config.root, crateFolder), config.root).replaceAll(sep, '/'),
      folders: globBases(config.sources),
    },
    levels: assetsOf(levelsTarget.name).flatMap(({ source, placement, code }) =>
      code && placement?.folder
        ? { path: source.file, file: `${placement.folder.slice(crateFolder.length + 1)}/${RESOLVED_LEVEL_FILE}` }
        : [],
    ),
    gameInstance: config.startup.gameInstance,
    nodeCrates: shared.gameNodes?.crates ?? [],
    inWorkspace: variantFolder === null && isWorkspaceMember(config.root, crateFolder, manifests),
  });
  for (const manifest of manifests) context.dependOn(manifest);
  const placed = Object.entries(files).map(([path, text]) => [`${crateFolder}/${path}`, text]);
  return { files: Object.fromEntries(placed), diagnostics };
}

let templates: Record<string, string> | undefined;

function readTemplates(): Record<string, string> {
  const filesIn = (folder: string): string[] =>
    readdirSync(packagePath(folder), { withFileTypes: true })
      .filter(({ name }) => !CARGO_PRODUCTS.includes(name))
      .flatMap((entry) => (entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : `${folder}/${entry.name}`));
  templates ??= Object.fromEntries(
    TEMPLATE_FOLDERS.flatMap(filesIn).map((file) => [file, readFileSync(packagePath(file), 'utf8')]),
  );
  return templates;
}
