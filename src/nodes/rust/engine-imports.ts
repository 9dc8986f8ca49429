import { BAD_NODE_ATTRIBUTE } from '../../diagnostics/catalogue/nodes.ts';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.ts';
import { makeType, type Type } from '../../graph/types.ts';
import { readAttribute } from './attributes.ts';
import { appendToModule, oneLine, removeAttribute } from './item-edits.ts';
import { type Manifest, rustNameOf } from './manifest.ts';
import { type Import, type Item, importsOf, type Module } from './modules.ts';
import { findAll, lastSegmentOf, partAfter, SourceFile } from './source-file.ts';
import { RUNTIME_CRATE, type TypeResolver } from './type-resolver.ts';
import { GLAM, RUNTIME } from './wire-types.ts';

/* What a crate takes from the engine, and what stands in for it in the mirror. */

/** The crates that give the engine's node macros. A mirror needs neither, unless it names something else in one. */
export const MACRO_CRATES: ReadonlySet<string> = new Set(['pulsar_std', 'pulsar_macros']);
/** The engine's crate that declares `Entity`. In a mirror it is another name for the runtime. */
export const SCENE_CRATE = 'pulsar_scenedb';

const NODE_ATTRIBUTES = new Set(['blueprint', 'bp_import', 'blueprint_type']);
const MACRO_NAMES = new Set([...NODE_ATTRIBUTES, 'exec_output', 'NodeTypes']);
/** The mirror's added code uses `std`, and would trip lints that the source denies. */
const RESTRICTIONS = new Set(['deny', 'forbid', 'no_std']);

/** Removes the node attributes and their imports. Gives the macro crates that the file still names. */
export function stripEngineMacros(module: Module, types: TypeResolver): string[] {
  const { file } = module;
  if (!file.isWhole(file.root)) return [];
  for (const node of findAll(file.root, (name) => name.endsWith('Attribute'))) {
    for (const attribute of readAttribute(file, node)) {
      if (NODE_ATTRIBUTES.has(attribute.name) || RESTRICTIONS.has(attribute.name)) removeAttribute(file, attribute);
    }
  }
  const kept: string[] = [];
  const isMacro = ({ path, root, leaf, name }: Import): boolean => {
    if (name === '*' && MACRO_CRATES.has(root)) return true;
    return MACRO_NAMES.has(leaf) && types.resolvePath(module, path).kind === 'foreign';
  };
  for (const declaration of findAll(file.root, (name) => name === 'UseDeclaration')) {
    const leaves = importsOf(file, declaration);
    const others = leaves.filter((leaf) => !isMacro(leaf));
    kept.push(...others.map(({ root }) => root));
    const tree = partAfter(declaration, 'use');
    if (tree && others.length < leaves.length) file.replace(tree, `{${others.map(importText).join(', ')}}`);
  }
  for (const declaration of findAll(file.root, (name) => name === 'ExternCrateDeclaration')) {
    const name = partAfter(declaration, 'crate');
    if (!name || !MACRO_CRATES.has(file.textOf(name))) continue;
    file.replace(declaration.parent?.name === 'AttributeItem' ? declaration.parent : declaration, '');
  }
  for (const scope of findAll(file.root, (name) => name === 'ScopeIdentifier')) {
    const path = scope.parent;
    if (!path?.parent) continue;
    const isUsed = !/^Use|UseList$|^MetaItem$/.test(path.name) && !/^Use|^MetaItem$/.test(path.parent.name);
    if (isUsed && !MACRO_NAMES.has(lastSegmentOf(file, path))) kept.push(file.textOf(scope));
  }
  return kept.filter((name) => MACRO_CRATES.has(name));
}

function importText({ path, leaf, name }: Import): string {
  return path.join('::') + (name === '*' ? '::*' : name === leaf ? '' : ` as ${name}`);
}

const BUILT_IN_ROOTS = ['std', 'core', 'alloc', 'crate', 'self', 'super', RUNTIME_CRATE];

/** Turns each `#[bp_import(…)]` of a function into the `use` that it stands for. */
export function applyImports(item: Item, manifest: Manifest, diagnostics: Diagnostic[]): void {
  const { module, file } = item;
  const roots = [...BUILT_IN_ROOTS, ...manifest.dependencies.map(({ key }) => rustNameOf(key))];
  for (const attribute of item.attributes.filter(({ name }) => name === 'bp_import')) {
    const refuse = (reason: string): void => {
      diagnostics.push(diagnose(BAD_NODE_ATTRIBUTE, file.placeOf(attribute.node), item.name, 'bp_import', reason));
    };
    const trees = attribute.arguments.map((tokens) =>
      tokens.map((token) => file.stringOf(token) ?? oneLine(file, token)).join(' '),
    );
    const parsed = new SourceFile(file.path, `use {${trees.join(', ')}};`);
    const declaration = parsed.root.firstChild;
    if (!declaration || trees.length === 0 || parsed.syntaxErrors.length > 0) {
      refuse('must hold a path, as `use` takes one');
      continue;
    }
    for (const leaf of importsOf(parsed, declaration)) {
      const { root } = leaf;
      if (roots.includes(root) || module.children.has(root)) addImport(item, leaf);
      else refuse(`names the crate \`${root}\`, which is not among the dependencies in its Cargo.toml`);
    }
  }
}

/** In the module, where the signature sees it too, unless the name is taken there. */
function addImport({ module, file, node }: Item, leaf: Import): void {
  const text = importText(leaf);
  if (text === leaf.name || module.imports.some((other) => importText(other) === text)) return;
  const isTaken = leaf.name !== '*' && [...module.imports, ...module.items].some(({ name }) => name === leaf.name);
  const body = node.getChild('Block');
  if (!isTaken) {
    module.imports.push(leaf);
    appendToModule(module, `use ${text};`);
  } else if (body && !body.getChildren('UseDeclaration').some((use) => file.textOf(use).includes(leaf.name))) {
    file.insert(body.from + 1, ` use ${text};`);
  }
}

const STANDARD_ROOTS = new Set(['std', 'core', 'alloc']);
const RUNTIME_ROOTS = new Set([RUNTIME_CRATE, SCENE_CRATE]);
const RUNTIME_NAMES = new Set(['Entity', 'Component', 'Context', 'Fallible']);

/** The type that a path to another crate names. One of the runtime's that nothing imports gets its `use`. */
export function foreignType(path: readonly string[], onPin: Type, module: Module): Type {
  const [root = ''] = path;
  const isBare = path.length === 1;
  const isValue = onPin.kind === 'value';
  const seesGlam = module.imports.some((leaf) => leaf.name === '*' && leaf.root === 'glam');
  if (isValue && (isBare ? seesGlam : root === 'glam')) return makeType('opaque', GLAM + onPin.name);
  if (isValue || RUNTIME_NAMES.has(onPin.name)) {
    if (isBare) appendToModule(module, `use ${RUNTIME}::${isValue ? 'math::' : ''}${root};`);
    if (isBare || RUNTIME_ROOTS.has(root)) return onPin;
  } else if (onPin.kind === 'component' ? root === RUNTIME_CRATE : isBare || STANDARD_ROOTS.has(root)) {
    return onPin;
  }
  return makeType('opaque', path.join('::'), onPin.args);
}
