import type { SyntaxNode } from '@lezer/common';
import { MISSING_RUST_MODULE, RUST_SYNTAX_ERROR } from '../../diagnostics/catalogue/nodes.ts';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.ts';
import { joinPaths, parentPath } from '../../diagnostics/paths.ts';
import { type Attribute, attributesBefore, evaluateCondition, type FeatureTest, readAttribute } from './attributes.ts';
import { childrenOf, partAfter, partsOf, SourceFile, segmentsOf } from './source-file.ts';

export type ReadFile = (path: string) => string | undefined;

/** A declaration directly in a module. */
export interface Item {
  readonly node: SyntaxNode;
  /** Empty for an `impl` or a `use`. */
  readonly name: string;
  /** Where its name is written, or the whole item if it has none. */
  readonly nameNode: SyntaxNode;
  readonly attributes: readonly Attribute[];
  readonly module: Module;
  readonly file: SourceFile;
}

export interface Module {
  /** From the crate's name on, as Rust spells it. */
  readonly path: string;
  /** Its `mod` item, in its parent. */
  readonly declaration: Item | null;
  readonly file: SourceFile;
  /** The file's root, or an inline module's braces. */
  readonly body: SyntaxNode;
  /** The folder that a `#[path]` on one of its `mod` items is relative to. */
  readonly pathBase: string;
  /** Those that `cfg` does not rule out. */
  readonly items: Item[];
  readonly children: Map<string, Module>;
  readonly imports: Import[];
}

/** One leaf of a `use` tree. */
export interface Import {
  readonly path: readonly string[];
  /** The first and last segments of `path`. Both are empty for a lone `*`. */
  readonly root: string;
  readonly leaf: string;
  /** The name that it binds; `*` for a glob. */
  readonly name: string;
  readonly node: SyntaxNode;
}

export interface Crate {
  readonly root: Module;
  /** Each module comes before its children. */
  readonly modules: readonly Module[];
}

export interface ModuleOptions {
  readonly readFile: ReadFile;
  readonly hasFeature: FeatureTest;
  readonly diagnostics: Diagnostic[];
}

/** Follows `mod` declarations from a root file. */
export function readModules(rootFile: string, text: string, rustPath: string, options: ModuleOptions): Crate {
  const reader = new ModuleReader(options);
  const file = reader.parse(rootFile, text);
  const folder = parentPath(rootFile);
  const root = reader.read({ path: rustPath, declaration: null, file, body: file.root, pathBase: folder }, folder);
  return { root, modules: reader.modules };
}

/** The item's full path, as Rust spells it. */
export function rustPathOf({ module, file, nameNode }: Item): string {
  return `${module.path}::${file.textOf(nameNode)}`;
}

export function crateRootOf(module: Module): Module {
  return module.declaration ? crateRootOf(module.declaration.module) : module;
}

/** The module and those that hold it, innermost first. */
export function ancestorsOf(module: Module): Module[] {
  const chain = [module];
  for (let item = module.declaration; item; item = item.module.declaration) chain.push(item.module);
  return chain;
}

class ModuleReader {
  readonly modules: Module[] = [];
  private readonly files = new Map<string, SourceFile>();
  private readonly options: ModuleOptions;

  constructor(options: ModuleOptions) {
    this.options = options;
  }

  parse(path: string, text: string): SourceFile {
    const known = this.files.get(path);
    if (known) return known;
    const file = new SourceFile(path, text);
    this.files.set(path, file);
    const [error] = file.syntaxErrors;
    if (error) {
      const found = /\w+|\S/.exec(file.text.slice(error.from))?.[0] ?? null;
      this.options.diagnostics.push(diagnose(RUST_SYNTAX_ERROR, file.placeOf(error), found));
    }
    return file;
  }

  read(parts: Omit<Module, 'items' | 'children' | 'imports'>, childFolder: string): Module {
    const module: Module = { ...parts, items: [], children: new Map(), imports: [] };
    const { file, body } = module;
    this.modules.push(module);
    const inner = body.getChildren('InnerAttribute').flatMap((node) => readAttribute(file, node));
    if (this.isRuledOut(file, inner)) return module;
    for (const statement of childrenOf(body)) {
      const node = (statement.name === 'AttributeItem' && statement.lastChild) || statement;
      const attributes = attributesBefore(file, node);
      if (this.isRuledOut(file, attributes)) continue;
      const name = nameNodeOf(node);
      const item = { node, name: name ? file.nameOf(name) : '', nameNode: name ?? node, attributes, module, file };
      module.items.push(item);
      if (node.name === 'UseDeclaration' && file.isWhole(node)) module.imports.push(...importsOf(file, node));
      if (node.name === 'ModItem' && name) this.readChild(item, `${module.path}::${file.textOf(name)}`, childFolder);
    }
    return module;
  }

  private isRuledOut(file: SourceFile, attributes: readonly Attribute[]): boolean {
    return attributes.some(
      (attribute) =>
        attribute.name === 'cfg' &&
        !attribute.conditional &&
        evaluateCondition(file, attribute.arguments[0] ?? [], this.options.hasFeature) === false,
    );
  }

  private readChild(declaration: Item, path: string, folder: string): void {
    const { name, module: parent, attributes } = declaration;
    const explicit = attributes.find((attribute) => attribute.name === 'path')?.value;
    const body = declaration.node.getChild('DeclarationList');
    if (body) {
      const pathBase = explicit === undefined ? joinPaths(folder, name) : joinPaths(parent.pathBase, explicit);
      parent.children.set(name, this.read({ path, declaration, file: parent.file, body, pathBase }, pathBase));
      return;
    }
    const candidates =
      explicit === undefined
        ? [joinPaths(folder, `${name}.rs`), joinPaths(folder, name, 'mod.rs')]
        : [joinPaths(parent.pathBase, explicit)];
    const found = this.findFile(parent, candidates);
    if (typeof found === 'string') {
      const place = declaration.file.placeOf(declaration.node);
      this.options.diagnostics.push(diagnose(MISSING_RUST_MODULE, place, name, found));
      return;
    }
    const file = this.parse(found.path, found.text);
    const pathBase = parentPath(file.path);
    const childFolder = explicit === undefined ? joinPaths(folder, name) : pathBase;
    parent.children.set(name, this.read({ path, declaration, file, body: file.root, pathBase }, childFolder));
  }

  /** The one candidate that exists, or why there is no such file to read. */
  private findFile(parent: Module, candidates: readonly string[]): { path: string; text: string } | string {
    const [found, other] = candidates.flatMap((path) => {
      const text = this.options.readFile(path);
      return text === undefined ? [] : { path, text };
    });
    if (!found) return `there is no \`${candidates.join('` or `')}\``;
    if (other) return `both \`${found.path}\` and \`${other.path}\` exist`;
    return ancestorsOf(parent).some(({ file }) => file.path === found.path) ? 'it includes itself' : found;
  }
}

export function nameNodeOf(item: SyntaxNode): SyntaxNode | null {
  if (item.name === 'ImplItem' || item.name === 'UseDeclaration') return null;
  return item.getChild('BoundIdentifier') ?? item.getChild('TypeIdentifier');
}

/** The leaves of a `use` declaration. */
export function importsOf(file: SourceFile, declaration: SyntaxNode): Import[] {
  const leaves = (node: SyntaxNode, prefix: readonly string[]): Import[] => {
    if (node.name === 'UseList') return partsOf(node).flatMap((part) => leaves(part, prefix));
    const { firstChild, lastChild } = node;
    if (node.name === 'ScopedUseList' && lastChild) {
      return leaves(lastChild, [...prefix, ...segmentsOf(file, node).slice(0, -1)]);
    }
    if (node.name === 'UseWildcard')
      return [leafAt(node, [...prefix, ...(firstChild ? segmentsOf(file, node) : [])], '*')];
    const isRenamed = node.name === 'UseAsClause' && firstChild && lastChild;
    const path = [...prefix, ...segmentsOf(file, isRenamed ? firstChild : node)];
    if (path.length > 1 && path.at(-1) === 'self') path.pop();
    return [leafAt(node, path, isRenamed ? file.nameOf(lastChild) : undefined)];
  };
  const tree = partAfter(declaration, 'use');
  return tree ? leaves(tree, []) : [];
}

function leafAt(node: SyntaxNode, path: readonly string[], name: string | undefined): Import {
  const leaf = path.at(-1) ?? '';
  return { path, root: path[0] ?? '', leaf, name: name ?? leaf, node };
}
