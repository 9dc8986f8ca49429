import { isAbsolutePath, joinPaths, parentPath, relativePath } from '../../diagnostics/paths.ts';
import type { NodeCrate } from '../library/library.ts';
import type { Dependency } from './cargo-manifests.ts';
import { MACRO_CRATES, SCENE_CRATE, stripEngineMacros } from './engine-imports.ts';
import { appendToModule, macroCallsIn } from './item-edits.ts';
import { type Manifest, manifestText, rustNameOf } from './manifest.ts';
import type { Crate, Module } from './modules.ts';
import { partAfter, partsOf, type SourceFile } from './source-file.ts';
import { RUNTIME_CRATE, type TypeResolver } from './type-resolver.ts';

/*
 * A mirror is a copy of a nodes crate inside the generated one, with its templates rewritten and its nodes made public.
 * So the original needs none of our crates, and rustc's line numbers hold for both.
 */

export interface GameCrate extends Crate {
  readonly manifest: Manifest;
}

export interface MirrorPlace {
  /** Absolute. No output holds it: it only tells how to get from the generated crate to the sources. */
  readonly root: string;
  readonly outDir: string;
}

/** The rewritten source is not the author's to tidy. In the source, this holds under `-D warnings` too. */
const NO_LINTS = '#![allow(warnings, clippy::all)] ';

/** Not the original's name, so that both can be in one workspace. */
const packageOf = (manifest: Manifest): string => `${manifest.name}-pulsar`;
const directoryOf = (manifest: Manifest): string => `nodes/${manifest.name}`;

/** Call it once the nodes and types have made their edits. */
export function mirrorCrate(
  crate: GameCrate,
  all: readonly GameCrate[],
  place: MirrorPlace,
  types: TypeResolver,
): NodeCrate {
  const { manifest, modules } = crate;
  const directory = directoryOf(manifest);
  const absolute = (...parts: string[]): string => joinPaths(place.root, ...parts);
  /** A `#[path]` may lead out of the crate's folder. */
  const mirrored = (path: string): string =>
    relativePath(absolute(manifest.folder), absolute(path)).replace(
      /^(\.\.\/)+/,
      (ups) => `outside/${ups.length / 3}/`,
    );
  const wayBack = (folder: string, path: string): string =>
    relativePath(absolute(place.outDir, directory, folder), absolute(path));

  const fileModules = modules.filter(({ file, body }) => body === file.root);
  const stillNamed = new Set(fileModules.flatMap((module) => stripEngineMacros(module, types)));
  if (modules.some(({ file }) => file.text.includes(SCENE_CRATE))) {
    appendToModule(crate.root, `extern crate ${RUNTIME_CRATE} as ${SCENE_CRATE};`);
  }
  for (const module of modules) redirectPathAttribute(module, mirrored);
  for (const { file } of fileModules) {
    const folder = parentPath(mirrored(file.path));
    redirectMacros(
      file,
      (path) => wayBack(folder, joinPaths(parentPath(file.path), path)),
      wayBack('', manifest.folder),
    );
  }

  const isReplaced = (name: string): boolean =>
    name === RUNTIME_CRATE || name === SCENE_CRATE || (MACRO_CRATES.has(name) && !stillNamed.has(name));
  const carry = (dependency: Dependency): Dependency => {
    const { path } = dependency.spec;
    if (typeof path !== 'string') return dependency;
    const other = all.find((each) => absolute(each.manifest.folder) === absolute(path))?.manifest;
    if (!other) return { ...dependency, spec: { ...dependency.spec, path: wayBack('', path) } };
    const spec = { ...dependency.spec, package: packageOf(other), path: relativePath(directory, directoryOf(other)) };
    // With `package`, the key is the name that the source uses, which until now was the library's.
    const keepsKey = 'package' in dependency.spec || rustNameOf(dependency.key) === other.libName;
    return { ...dependency, key: keepsKey ? dependency.key : other.libName, spec };
  };
  const runtime: Dependency = {
    key: 'pulsar-runtime',
    kind: 'dependencies',
    spec: { path: relativePath(directory, 'runtime') },
  };
  const files: Record<string, string> = {
    [`${directory}/Cargo.toml`]: manifestText({
      ...manifest,
      name: packageOf(manifest),
      libFile: mirrored(manifest.libFile),
      buildScript: manifest.buildScript && wayBack('', manifest.buildScript),
      dependencies: [...manifest.dependencies.filter(({ key }) => !isReplaced(rustNameOf(key))).map(carry), runtime],
    }),
  };
  const sources: Record<string, string> = {};
  for (const { file } of fileModules) {
    const path = `${directory}/${mirrored(file.path)}`;
    files[path] = (file.path === manifest.libFile ? NO_LINTS : '') + file.editedText();
    sources[path] = file.path;
  }
  return { package: packageOf(manifest), libName: manifest.libName, directory, files, sources };
}

function redirectPathAttribute({ declaration, file, body }: Module, mirrored: (path: string) => string): void {
  const meta = declaration?.attributes.find(({ name }) => name === 'path')?.node.getChild('MetaItem');
  const literal = meta && partAfter(meta, '=');
  if (!declaration || !literal || body !== file.root) return;
  const base = parentPath(mirrored(joinPaths(declaration.module.pathBase, 'mod.rs')));
  declaration.file.replace(literal, JSON.stringify(relativePath(base, mirrored(file.path))));
}

/** Points the macros that read files at the original's. An `exec_output!` that is left does nothing. */
function redirectMacros(file: SourceFile, original: (path: string) => string, crateFolder: string): void {
  for (const call of macroCallsIn(file, file.root)) {
    const [literal] = partsOf(call.tokens);
    const text = file.stringOf(literal);
    if (call.name === 'exec_output') file.replace(call, '{}');
    else if (call.name === 'env' && text === 'CARGO_MANIFEST_DIR') {
      file.replace(call, `concat!(env!("${text}"), ${JSON.stringify(`/${crateFolder}`)})`);
    } else if (/^include(_str|_bytes)?$/.test(call.name) && literal && text !== undefined && !isAbsolutePath(text)) {
      file.replace(literal, JSON.stringify(original(text)));
    }
  }
}
