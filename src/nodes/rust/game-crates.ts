import { NODE_NAME_CLASH, UNREADABLE_NODE_CRATE } from '../../diagnostics/catalogue/nodes.ts';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.ts';
import { joinPaths } from '../../diagnostics/paths.ts';
import { parseType } from '../../graph/type-parser.ts';
import { componentType, type Type } from '../../graph/types.ts';
import { type NodeCrate, type NodeLibrary, packLibrary } from '../library/library.ts';
import type { NodeMetadata } from '../library/metadata.ts';
import { standardNodes } from '../library/standard.ts';
import { mirrorDataType } from './data-impls.ts';
import { DataTypes } from './data-types.ts';
import { applyImports, foreignType } from './engine-imports.ts';
import { checkStrayAttributes, isNodeFunction, readGameNode } from './game-node.ts';
import { defaultFeatures, readManifest, rustNameOf } from './manifest.ts';
import { type GameCrate, type MirrorPlace, mirrorCrate } from './mirror.ts';
import { crateRootOf, type Item, type Module, type ReadFile, readModules } from './modules.ts';
import { TypeResolver } from './type-resolver.ts';
import { RustSpeller } from './wire-types.ts';

/** Paths other than `root` are relative to it, with `/`. */
export interface NodeCrateOptions extends MirrorPlace {
  readonly folders: readonly string[];
  readonly readFile: ReadFile;
}

/** Plain JSON, and a function of the options and of the `inputs`. */
export interface GameNodes {
  readonly library: NodeLibrary;
  readonly crates: readonly NodeCrate[];
  readonly diagnostics: readonly Diagnostic[];
  /** Every path that was asked for, whether or not it exists. */
  readonly inputs: readonly string[];
}

/** Reads the nodes and types of a game's crates, and makes the mirror of each. */
export function readNodeCrates(options: NodeCrateOptions): GameNodes {
  const diagnostics: Diagnostic[] = [];
  const texts = new Map<string, string | undefined>();
  const readOnce = (path: string): string | undefined => {
    if (!texts.has(path)) texts.set(path, options.readFile(path));
    return texts.get(path);
  };
  const crates = openCrates(options, readOnce, diagnostics);
  const modules = crates.flatMap((crate) => crate.modules);
  const types = new TypeResolver({
    crates: new Map(crates.map((crate) => [crate.manifest.libName, crate.root])),
    declared: (item): Type => dataTypes.typeOf(item),
    foreign: foreignType,
  });
  const dataTypes: DataTypes = new DataTypes(modules, types);
  const spellerFor = (item: Item): RustSpeller => new RustSpeller(crateRootOf(item.module).path, dataTypes.get);

  const nodes = new Map<string, { node: NodeMetadata; item: Item }>();
  for (const { manifest, modules } of crates) {
    const found: Diagnostic[] = [];
    for (const module of modules) {
      const { file, body } = module;
      if (body === file.root && file.isWhole(body)) checkStrayAttributes(module, found);
      for (const item of module.items.filter(isNodeFunction)) {
        applyImports(item, manifest, found);
        const node = readGameNode(item, { types, dataTypes, speller: spellerFor(item) }, found);
        const other = nodes.get(node.name);
        if (standardNodes.node(node.name)) found.push(clash('node', node.name, item, undefined));
        else if (!other) nodes.set(node.name, { node, item });
        else if (!areAlternatives(item, other.item)) found.push(clash('node', node.name, item, other.item));
      }
    }
    // What the parser makes of a file with a syntax error is a guess, so only that error is reported.
    if (modules.every(({ file }) => file.isWhole(file.root))) diagnostics.push(...found);
  }
  for (const [item, first] of dataTypes.clashes) diagnostics.push(clash('type', item.name, item, first));
  addPublicTypes(modules, dataTypes);

  const declarations = dataTypes.declarations();
  for (const declaration of declarations) mirrorDataType(declaration, dataTypes, spellerFor(declaration.item));
  return {
    library: packLibrary(
      'game',
      [...nodes.values()].map(({ node }) => node),
      declarations.map(({ type }) => type),
    ),
    crates: crates.map((crate) => mirrorCrate(crate, crates, options, types)),
    diagnostics,
    inputs: [...texts.keys()].sort(),
  };
}

function openCrates({ root, folders }: NodeCrateOptions, readFile: ReadFile, diagnostics: Diagnostic[]): GameCrate[] {
  const crates: GameCrate[] = [];
  for (const folder of [...new Set(folders.map((each) => joinPaths(each)))].sort()) {
    const manifest = readManifest(root, folder, readFile, diagnostics);
    if (!manifest) continue;
    const { name, libName, libFile } = manifest;
    const text = readFile(libFile);
    const twin = crates.find(
      ({ manifest: other }) => other.libName === libName || rustNameOf(other.name) === rustNameOf(name),
    );
    if (text === undefined || twin) {
      const reason = twin ? `\`${twin.manifest.folder}\` has the same name` : `it has no library at \`${libFile}\``;
      const place = { file: joinPaths(folder, 'Cargo.toml'), line: 1, column: 1 };
      diagnostics.push(diagnose(UNREADABLE_NODE_CRATE, place, folder, reason));
      continue;
    }
    const features = defaultFeatures(manifest);
    const hasFeature = (feature: string): boolean => features.has(feature);
    crates.push({ manifest, ...readModules(libFile, text, libName, { readFile, hasFeature, diagnostics }) });
  }
  return crates;
}

/** One function written once for each platform. */
function areAlternatives(a: Item, b: Item): boolean {
  return a.module === b.module && [a, b].every(({ attributes }) => attributes.some(({ name }) => name === 'cfg'));
}

function clash(what: 'node' | 'type', name: string, item: Item, other: Item | undefined): Diagnostic {
  const placeOf = ({ file, nameNode }: Item): { file: string; line: number } => file.placeOf(nameNode);
  const first = other && placeOf(other);
  const described = first ? `the one at ${first.file}:${first.line}` : 'a standard node';
  return diagnose(NODE_NAME_CLASH, placeOf(item), what, name, described);
}

/** A type that no node mentions may still be a variable's, if it can travel and its name means nothing else. */
function addPublicTypes(modules: readonly Module[], dataTypes: DataTypes): void {
  const candidates = modules
    .flatMap((module) => module.items)
    .filter(({ node }) => (node.name === 'StructItem' || node.name === 'EnumItem') && node.getChild('Vis'));
  for (const item of candidates) {
    const { name } = item;
    const isFree = parseType(name) === componentType(name) && name !== 'Transform' && name !== 'NodeTypes';
    if (!isFree || dataTypes.isNamed(name) || candidates.some((other) => other !== item && other.name === name))
      continue;
    dataTypes.problem(dataTypes.typeOf(item).name);
  }
}
