import type { SyntaxNode } from '@lezer/common';
import { makeType, type Type } from '../../graph/types.ts';
import type { DataType, DataVariant } from '../library/metadata.ts';
import { attributesBefore, lastToken } from './attributes.ts';
import { type Item, type Module, rustPathOf } from './modules.ts';
import { findAll, partAfter, partsOf, segmentsOf } from './source-file.ts';
import type { TypeResolver } from './type-resolver.ts';
import { wireProblem } from './wire-types.ts';

/** A struct or an enum that wires can carry. */
export interface DataDeclaration {
  readonly item: Item;
  readonly type: DataType;
  /** The traits that it derives or implements, without their paths. */
  readonly traits: ReadonlySet<string>;
}

/** The structs and enums of a project's crates. Each is read when something first names it. */
export class DataTypes {
  /** Declarations that have the name of one named earlier, each with that one. */
  readonly clashes = new Map<Item, Item>();
  private readonly items = new Map<string, Item>();
  /** A declaration, or why the type cannot travel. */
  private readonly outcomes = new Map<string, DataDeclaration | string>();
  private impls: Map<Item, Map<string, Item>> | undefined;
  private readonly modules: readonly Module[];
  private readonly types: TypeResolver;

  constructor(modules: readonly Module[], types: TypeResolver) {
    this.modules = modules;
    this.types = types;
  }

  /** Makes the name stand for this declaration. */
  typeOf(item: Item): Type {
    const first = this.items.getOrInsert(item.name, item);
    if (first !== item) this.clashes.set(item, first);
    return makeType('data', item.name);
  }

  isNamed(name: string): boolean {
    return this.items.has(name);
  }

  problem = (name: string): string | undefined => {
    const item = this.items.get(name);
    if (item && !this.outcomes.has(name)) {
      // A field that leads back here finds this outcome, which ends the recursion.
      this.outcomes.set(name, `\`${name}\` holds a value of its own type`);
      this.outcomes.set(name, this.read(item));
    }
    const outcome = this.outcomes.get(name);
    return typeof outcome === 'string' ? outcome : undefined;
  };

  /** For a name that has no `problem`. */
  get = (name: string): DataType => (this.outcomes.get(name) as DataDeclaration).type;

  declarations(): DataDeclaration[] {
    return [...this.outcomes.values()].filter((outcome) => typeof outcome !== 'string');
  }

  private read(item: Item): DataDeclaration | string {
    const { name, node, file } = item;
    if (!file.isWhole(node)) return `\`${name}\` has a syntax error`;
    if (node.name === 'UnionItem') return `\`${name}\` is a union`;
    if (node.getChild('TypeParamList')) return `\`${name}\` is generic`;
    const isEnum = node.name === 'EnumItem';
    const holders = isEnum ? (node.getChild('EnumVariantList')?.getChildren('EnumVariant') ?? []) : [node];
    if (holders.length === 0) return `\`${name}\` has no variants`;
    const variants = holders.map((holder) => this.readVariant(item, holder));
    for (const field of variants.flatMap((variant) => variant.fields)) {
      const problem = wireProblem(field.type, false, this.problem);
      if (problem) return `${problem} (field \`${field.name}\` of \`${name}\`)`;
    }
    const impls = this.implsOf(item);
    const derived = item.attributes
      .filter((attribute) => attribute.name === 'derive' && !attribute.conditional)
      .flatMap((attribute) => attribute.arguments.map((tokens) => file.textOf(lastToken(tokens))));
    const marked = holders.findIndex((holder) => attributesBefore(file, holder).some((a) => a.name === 'default'));
    const traits = new Set([...derived, ...impls.keys()]);
    const type: DataType = {
      name,
      kind: isEnum ? 'enum' : 'struct',
      rustPath: rustPathOf(item),
      variants,
      defaultVariant: marked >= 0 ? marked : variantNamedBy(impls.get('Default'), variants),
      isCopy: derived.includes('Copy'),
    };
    return { item, type, traits };
  }

  private readVariant({ name, file, module, node }: Item, holder: SyntaxNode): DataVariant {
    const named = holder.getChild('FieldDeclarationList');
    const ordered = holder.getChild('OrderedFieldDeclarationList');
    const self = new Map([['Self', makeType('data', name)]]);
    const fields = fieldNodesOf(holder).map((field, index) => ({
      name: named ? file.nameOf(field.getChild('FieldIdentifier') ?? field) : String(index),
      type: this.types.typeOf(module, (named && field.lastChild) || field, self),
    }));
    return {
      name: holder === node ? name : file.nameOf(holder.getChild('Identifier') ?? holder),
      shape: named ? 'named' : ordered ? 'tuple' : 'unit',
      fields,
    };
  }

  /** The `impl Trait for` blocks of a type, by the trait's name. */
  private implsOf(target: Item): ReadonlyMap<string, Item> {
    if (!this.impls) {
      this.impls = new Map();
      for (const item of this.modules.flatMap((module) => module.items)) {
        const type = item.node.name === 'ImplItem' ? partAfter(item.node, 'for') : undefined;
        const resolved = type && this.types.resolvePath(item.module, segmentsOf(item.file, type));
        const traitPath = item.node.getChild('for')?.prevSibling;
        if (resolved?.kind !== 'item' || !traitPath) continue;
        const trait = item.file.textOf(traitPath).replace(/^[\w:]*::|<Self>$/g, '');
        this.impls.getOrInsert(resolved.item, new Map()).set(trait, item);
      }
    }
    return this.impls.get(target) ?? new Map();
  }
}

/** The fields of a struct or a variant: declarations if they are named, else types. */
export function fieldNodesOf(holder: SyntaxNode): SyntaxNode[] {
  const list = holder.getChild('FieldDeclarationList') ?? holder.getChild('OrderedFieldDeclarationList');
  return partsOf(list).filter((part) => part.name !== 'Attribute' && part.name !== 'Vis');
}

/** The first variant that an `impl Default` mentions, or else the first of all. */
function variantNamedBy(impl: Item | undefined, variants: readonly DataVariant[]): number {
  const body = impl?.node.getChild('DeclarationList');
  const words = body ? findAll(body, (name) => name === 'Identifier' || name === 'TypeIdentifier') : [];
  const positions = words.map((word) => variants.findIndex(({ name }) => name === impl?.file.nameOf(word)));
  return positions.find((position) => position >= 0) ?? 0;
}
