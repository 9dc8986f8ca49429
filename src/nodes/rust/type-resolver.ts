import type { SyntaxNode } from '@lezer/common';
import { MAX_TYPE_DEPTH, parseType } from '../../graph/type-parser.ts';
import { componentType, makeType, type Type, tupleOf, UNIT } from '../../graph/types.ts';
import { crateRootOf, type Item, type Module } from './modules.ts';
import { childrenOf, partAfter, partsOf, segmentsOf } from './source-file.ts';

export const RUNTIME_CRATE = 'pulsar_runtime';

/** What a path names: something that was read, or else the path with its imports written out. */
export type Resolution =
  | { readonly kind: 'item'; readonly item: Item }
  | { readonly kind: 'module'; readonly module: Module }
  | { readonly kind: 'foreign'; readonly path: readonly string[] };

/** What the generic parameters in scope stand for. */
export type Bindings = ReadonlyMap<string, Type>;

export interface TypeContext {
  /** The root modules of the crates that were read, by the names that paths give them. */
  readonly crates: ReadonlyMap<string, Module>;
  /** The type that a struct or an enum declares. */
  declared(item: Item): Type;
  /** The type that a path to something unread names, given what its last segment would mean on a pin. */
  foreign(path: readonly string[], onPin: Type, module: Module): Type;
}

const NAMED_ITEMS = new Set(['StructItem', 'EnumItem', 'UnionItem', 'TypeItem', 'ConstItem']);

/** Turns type syntax into types, through imports and aliases. What no wire can carry becomes an opaque type. */
export class TypeResolver {
  private readonly context: TypeContext;

  constructor(context: TypeContext) {
    this.context = context;
  }

  resolvePath(module: Module, path: readonly string[], visited = new Set<object>()): Resolution {
    const [first = '', ...rest] = path;
    const crate = this.context.crates.get(first);
    let current: Resolution =
      this.lookUp(module, first, visited) ??
      (crate ? { kind: 'module', module: crate } : { kind: 'foreign', path: [first] });
    for (const segment of rest) {
      const inner: Resolution | undefined =
        current.kind === 'module' ? this.lookUp(current.module, segment, visited) : undefined;
      current = inner ?? { kind: 'foreign', path: [...(current.kind === 'foreign' ? current.path : []), segment] };
    }
    return current;
  }

  /** `visited` holds the imports being followed, since globs may form a cycle. */
  private lookUp(module: Module, name: string, visited: Set<object>): Resolution | undefined {
    if (name === 'self') return { kind: 'module', module };
    if (name === 'super') return module.declaration ? { kind: 'module', module: module.declaration.module } : undefined;
    if (name === 'crate') return { kind: 'module', module: crateRootOf(module) };
    const child = module.children.get(name);
    if (child) return { kind: 'module', module: child };
    const item = module.items.find((candidate) => candidate.name === name && NAMED_ITEMS.has(candidate.node.name));
    if (item) return { kind: 'item', item };
    const named = module.imports.find((leaf) => leaf.name === name && !visited.has(leaf));
    if (named) return this.resolvePath(module, named.path, new Set(visited).add(named));
    for (const glob of module.imports) {
      if (glob.name !== '*' || visited.has(glob)) continue;
      visited.add(glob);
      const source = this.resolvePath(module, glob.path, new Set(visited));
      const found = source.kind === 'module' ? this.lookUp(source.module, name, visited) : undefined;
      if (found) return found;
    }
    return undefined;
  }

  typeOf(module: Module, node: SyntaxNode, bindings: Bindings, depth = 0): Type {
    const opaque = (): Type => makeType('opaque', module.file.textOf(node).replace(/\s+/g, ' '));
    if (depth > MAX_TYPE_DEPTH || !module.file.isWhole(node)) return opaque();
    const inner = (part: SyntaxNode): Type => this.typeOf(module, part, bindings, depth + 1);
    const parts = partsOf(node);
    const [first = node, second] = parts;
    switch (node.name) {
      case 'UnitType':
        return UNIT;
      case 'ReferenceType':
        return makeType('pointer', node.getChild('mut') ? '&mut' : '&', [inner(node.lastChild ?? node)]);
      case 'TupleType':
        return childrenOf(node).some((child) => child.name === ',') ? tupleOf(parts.map(inner)) : inner(first);
      case 'ArrayType': {
        if (!second) return makeType('list', '[]', [inner(first)]);
        const length = this.lengthOf(module, second);
        return length === undefined ? opaque() : makeType('array', length, [inner(first)]);
      }
      case 'TypeIdentifier':
      case 'ScopedTypeIdentifier':
        return bindings.get(module.file.textOf(node)) ?? this.named(module, node, [], depth);
      case 'GenericType': {
        const args = partsOf(node.lastChild).filter((arg) => arg.name !== 'Lifetime');
        return this.named(module, first, args.map(inner), depth);
      }
      default:
        return opaque();
    }
  }

  /** A literal, or a constant that is one. */
  private lengthOf(module: Module, node: SyntaxNode): string | undefined {
    const target = node.name === 'Integer' ? undefined : this.resolvePath(module, segmentsOf(module.file, node));
    const [file, value] =
      target?.kind === 'item' ? [target.item.file, partAfter(target.item.node, '=')] : [module.file, node];
    return value?.name === 'Integer' ? String(Number(file.textOf(value).replace(/_|usize/g, ''))) : undefined;
  }

  private named(module: Module, node: SyntaxNode, args: Type[], depth: number): Type {
    const segments = segmentsOf(module.file, node);
    const target = this.resolvePath(module, segments);
    if (target.kind === 'item') {
      const { item } = target;
      return item.node.name === 'TypeItem' ? this.aliased(item, args, depth) : this.context.declared(item);
    }
    const path = target.kind === 'foreign' ? target.path : segments;
    return this.context.foreign(path, applied(path.at(-1) ?? '', args), module);
  }

  private aliased(alias: Item, args: readonly Type[], depth: number): Type {
    const { module, file, node } = alias;
    const bindings = new Map<string, Type>();
    for (const [index, parameter] of typeParametersOf(node).entries()) {
      const fallback = partAfter(parameter, '=');
      const bound = args[index] ?? (fallback && this.typeOf(module, fallback, bindings, depth + 1));
      if (bound) bindings.set(file.textOf(typeParameterName(parameter)), bound);
    }
    const definition = partAfter(node, '=');
    const type = definition ? this.typeOf(module, definition, bindings, depth + 1) : makeType('opaque', alias.name);
    return type === ANY_COMPONENT ? componentType(alias.name) : type;
  }
}

/** An alias of `Component` stands for the component that it is named after. */
const ANY_COMPONENT: Type = componentType('Component');

/** What a name and its arguments mean on a pin. */
function applied(name: string, args: readonly Type[]): Type {
  const bare = parseType(name);
  if (typeof bare === 'string' || bare.kind === 'wildcard') return makeType('opaque', name, args);
  // The editor's aliases, such as `Color`, mean nothing in Rust.
  return bare.name === name && bare.args.length === args.length
    ? makeType(bare.kind, name, args)
    : makeType('opaque', name, args);
}

/** An item's generic parameters, other than lifetimes. */
export function typeParametersOf(item: SyntaxNode): SyntaxNode[] {
  return partsOf(item.getChild('TypeParamList')).filter(
    (part) => part.name !== 'Attribute' && typeParameterName(part).name !== 'Lifetime',
  );
}

export function typeParameterName(parameter: SyntaxNode): SyntaxNode {
  if (parameter.name === 'ConstParameter') return parameter.getChild('BoundIdentifier') ?? parameter;
  return parameter.firstChild ? typeParameterName(parameter.firstChild) : parameter;
}
