import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import glob from 'fast-glob';
import { Ledger } from '../cache/ledger.ts';
import { statOf } from '../cache/stamp.ts';
import { isWorkspaceMember } from '../cargo/workspace.ts';
import { foreignOutputFolder } from '../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.ts';
import { assembleCrate, classFolders, type MaterialSummary, type RustClassSummary } from '../emit/rust/index.ts';
import { createNodeProvider, standardNodes } from '../nodes/library/standard.ts';
import { packagePath } from '../platform/package-files.ts';
import { parentOf } from '../platform/paths.ts';
import { WGSL_TARGET } from '../project/materials.ts';
import { withContents } from '../project/walk.ts';
import { crateFolderOf, type Target, type TargetBuild } from './target.ts';

const TEMPLATE_FOLDERS = ['templates/crate', 'runtime'];
const CARGO_PRODUCTS = ['target', 'Cargo.lock'];
/** Anything else in the folder, such as a README or a `.gitignore`, is no sign of a crate. */
const SIGNS_OF_A_CRATE = ['Cargo.toml', 'src', 'runtime', 'macros'];

export const rustTarget: Target = {
  folders(classes, layout): string[] {
    const folders = classFolders(classes.map(({ name }) => name));
    return classes.map(({ name }) => `${crateFolderOf(layout)}/${folders.get(name)}`);
  },

  prepare(build): Diagnostic[] {
    const { config, mode, writer, previous } = build;
    const folder = crateFolderOf(build);
    const ledger = new Ledger(config.root, folder, writer);
    const isForeign = !ledger.exists && build.variantFolder === null;
    const found = isForeign && SIGNS_OF_A_CRATE.find((name) => existsSync(`${config.root}/${folder}/${name}`));
    if (found) return [diagnose(foreignOutputFolder, { file: `${folder}/${found}` }, folder, found)];
    if (mode !== 'write') return [];
    if (previous.crateFolder !== null && previous.crateFolder !== folder) {
      new Ledger(config.root, previous.crateFolder, writer).removeAll(parentOf(previous.crateFolder));
    }
    const listed = new Set(ledger.files().map(parentOf));
    const classFolders = build.classes.flatMap(({ folders }) => folders?.[build.index]?.slice(folder.length + 1) ?? []);
    ledger.claim(classFolders.filter((path) => !listed.has(path)).map((path) => `${path}/`));
    return [];
  },

  async finish(build): Promise<readonly Diagnostic[]> {
    const { config, mode, writer, shared } = build;
    const folder = crateFolderOf(build);
    const ledger = new Ledger(config.root, folder, writer);
    const { summaries, classFiles } = collectClasses(build);
    const { files, diagnostics } = assembleCrate({
      crateName: config.rust.crateName,
      classes: summaries,
      classNames: build.classes.flatMap(({ source, folders }) => (folders ? source.name : [])),
      classCount: build.classes.length,
      materials: build.materials.flatMap(
        ({ entry }) => (entry?.outputs[WGSL_TARGET]?.summary as MaterialSummary) ?? [],
      ),
      nodes: shared.gameNodes ? createNodeProvider(shared.gameNodes.library) : standardNodes,
      templates: readTemplates(),
      bytecode: bytecodeLocation(build),
      nodeCrates: shared.gameNodes?.crates ?? [],
      inWorkspace: build.variantFolder === null && isWorkspaceMember(config.root, folder, build.alsoRead),
    });
    if (mode === 'check') return diagnostics;
    if (mode === 'write') ledger.claim(Object.keys(files));
    for (const [path, text] of Object.entries(files)) writer.write(`${folder}/${path}`, Buffer.from(text));
    ledger.keepOnly([...Object.keys(files), ...classFiles]);
    return diagnostics;
  },

  clean(build): void {
    const { root } = build.config;
    for (const folder of new Set([crateFolderOf(build), build.previous.crateFolder ?? crateFolderOf(build)])) {
      const ledger = new Ledger(root, folder, build.writer);
      if (!ledger.exists) continue;
      // What cargo made of our crate goes with it.
      if (existsSync(`${root}/${folder}/target/CACHEDIR.TAG`)) rmSync(`${root}/${folder}/target`, { recursive: true });
      build.writer.remove(`${folder}/Cargo.lock`, folder);
      ledger.removeAll(parentOf(folder));
    }
  },
};

/** The classes that the crate can name, and what to keep: a failed class's whole folder, if its files are not known. */
function collectClasses(build: TargetBuild): { summaries: RustClassSummary[]; classFiles: string[] } {
  const crateFolder = crateFolderOf(build);
  const inCrate = (path: string): string => path.slice(crateFolder.length + 1);
  const summaries: RustClassSummary[] = [];
  const classFiles: string[] = [];
  for (const { entry, folders } of build.classes) {
    const output = entry?.outputs.rust;
    const folder = folders?.[build.index] ?? output?.folder;
    const isUsable =
      entry?.compilation?.targets.rust === 'written' ||
      (folders !== null &&
        build.variantFolder === null &&
        output?.files.every(([path]) => statOf(`${build.config.root}/${path}`)));
    if (output && output.folder === folder && isUsable) {
      summaries.push(output.summary as RustClassSummary);
      for (const [path] of output.files) classFiles.push(inCrate(path));
    } else if (folder !== undefined) classFiles.push(`${inCrate(folder)}/`);
  }
  return { summaries, classFiles };
}

/** For a game on the VM: the folders that the search for sources starts from. */
function bytecodeLocation(build: TargetBuild): { root: string; folders: string[] } {
  const { root, sources } = build.config;
  const starts = glob.generateTasks(sources.flatMap(withContents)).map(({ base }) => base);
  const fromCrate = relative(resolve(root, crateFolderOf(build)), root).replaceAll(sep, '/');
  return { root: fromCrate, folders: [...new Set(starts)].sort() };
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
