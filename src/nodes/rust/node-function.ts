import type { SyntaxNode } from '@lezer/common';
import { BAD_NODE_ATTRIBUTE, IGNORED_NODE_ARGUMENT, NOT_A_NODE } from '../../diagnostics/catalogue/nodes.ts';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.ts';
import { nearMatch } from '../../diagnostics/near-match.ts';
import { parseType } from '../../graph/type-parser.ts';
import { BOOL, componentType, makeType, type Type, UNIT } from '../../graph/types.ts';
import {
  type Effects,
  type Field,
  type GenericParameter,
  NAME_KINDS,
  type NameKind,
  type NodeKind,
  type NodeMetadata,
} from '../library/metadata.ts';
import { type Attribute, docOf, type NamedArgument, namedArguments } from './attributes.ts';
import { ancestorsOf, type Item, rustPathOf } from './modules.ts';
import { lastSegmentOf, partAfter, partsOf, type SourceFile, type Span } from './source-file.ts';
import { type Bindings, type TypeResolver, typeParameterName, typeParametersOf } from './type-resolver.ts';

/** A `#[blueprint]` function as it is declared. What its body adds is read by `template.ts`. */
export interface NodeFunction {
  readonly item: Item;
  readonly node: NodeMetadata;
  /** Each of `node.params`, with its type as written. */
  readonly paramSyntax: ReadonlyMap<Field, SyntaxNode>;
  readonly returnSyntax: SyntaxNode | undefined;
  readonly wasmSafe: boolean;
}

const KINDS = new Map<string, NodeKind>([
  ['pure', 'pure'],
  ['fn_', 'fn'],
  ['impure', 'fn'],
  ['control_flow', 'control_flow'],
  ['event', 'event'],
]);

const EFFECTS: readonly Effects[] = [
  ...(['none', 'random', 'clock', 'console', 'world', 'state'] as const),
  ...(['fs', 'process', 'net', 'env', 'thread', 'unknown'] as const),
];

const CAPABILITY_OF_CATEGORY = new Map([
  ['File I/O', 'fs'],
  ['Process', 'process'],
  ['Shell', 'process'],
  ['HTTP', 'net'],
  ['Network', 'net'],
  ['Env', 'env'],
]);

const KEYS = [
  ...['type', 'category', 'color', 'outputs', 'conversion', 'wasm_safe', 'intrinsic', 'capability'],
  ...['name', 'effects', 'unavailable', 'differs_in_engine', 'exec', 'names'],
];

const CONTEXT = componentType('Context');

export function blueprintAttributeOf(item: Item): Attribute | undefined {
  return item.attributes.find((attribute) => attribute.name === 'blueprint');
}

export function readNodeFunction(
  item: Item,
  provider: 'standard' | 'game',
  types: TypeResolver,
  diagnostics: Diagnostic[],
): NodeFunction {
  return new FunctionReader(item, types, diagnostics).read(provider);
}

class FunctionReader {
  private readonly arguments: Map<string, NamedArgument>;
  private readonly generics: GenericParameter[];
  private readonly bindings: Bindings;
  private readonly item: Item;
  private readonly types: TypeResolver;
  private readonly diagnostics: Diagnostic[];

  constructor(item: Item, types: TypeResolver, diagnostics: Diagnostic[]) {
    this.item = item;
    this.types = types;
    this.diagnostics = diagnostics;
    const attribute = blueprintAttributeOf(item);
    this.arguments = attribute ? namedArguments(item.file, attribute) : new Map();
    this.generics = this.readGenerics();
    this.bindings = new Map(this.generics.map(({ name }) => [name, makeType('generic', name)]));
  }

  read(provider: 'standard' | 'game'): NodeFunction {
    const { item } = this;
    for (const [word, { key }] of this.arguments) this.warnIfMisspelt(word, key, KEYS);
    const kind = this.readKind();
    const category = this.text('category') ?? 'General';
    const { params, paramSyntax, takesContext } = this.readParams();
    const returnSyntax = partAfter(item.node, '->');
    const execOutputs = (this.text('exec') ?? '').split(',').flatMap((label) => label.trim() || []);
    const intrinsic = this.flag('intrinsic', false);
    const unavailable = this.text('unavailable') ?? null;
    const isCalled = !intrinsic && unavailable === null && kind !== 'event';
    const isSelector = isCalled && kind === 'control_flow' && execOutputs.length > 0;
    const written = returnSyntax ? this.typeOf(returnSyntax) : UNIT;
    const fails = written.name === 'Fallible' && written.args.length === 1;
    const isPending = provider === 'standard' && written.name === 'Pending';
    const success = ((fails || isPending) && written.args[0]) || written;
    const returns = isSelector ? this.selectorResult(success) : success;
    const path = rustPathOf(item);
    const node: NodeMetadata = {
      name: this.text('name') ?? item.name,
      kind,
      provider,
      category,
      doc: docOf(item.file, item.node),
      color: this.text('color') ?? null,
      generics: this.generics,
      params,
      returns,
      outputs: this.readOutputs(returns),
      execOutputs: kind === 'event' && execOutputs.length === 0 ? ['Body'] : execOutputs,
      effects: this.readEffects() ?? (provider === 'game' ? 'unknown' : 'none'),
      fails,
      ...((isPending || item.node.getChild('async')) && { waits: true }),
      intrinsic,
      template: isSelector ? 'selector' : null,
      capability: (this.text('capability') ?? CAPABILITY_OF_CATEGORY.get(category)) || null,
      unavailable,
      deprecated: this.readDeprecation(),
      differsInEngine: this.flag('differs_in_engine', false),
      conversion: this.readConversion(kind, params, returns),
      rust: isCalled ? { path, takesContext, feature: provider === 'standard' ? this.readFeature() : null } : null,
    };
    return { item, node, paramSyntax, returnSyntax, wasmSafe: this.flag('wasm_safe', true) };
  }

  private typeOf(syntax: SyntaxNode): Type {
    return this.types.typeOf(this.item.module, syntax, this.bindings);
  }

  private refuse(span: Span, reason: string): void {
    this.diagnostics.push(diagnose(NOT_A_NODE, this.item.file.placeOf(span), this.item.name, reason));
  }

  private refuseArgument(key: string, reason: string): void {
    const place = this.item.file.placeOf(this.arguments.get(key)?.key ?? this.item.nameNode);
    this.diagnostics.push(diagnose(BAD_NODE_ATTRIBUTE, place, this.item.name, key, reason));
  }

  private warnIfMisspelt(word: string, span: Span, known: readonly string[]): void {
    const meant = known.includes(word) ? undefined : nearMatch(word, known, 2);
    if (!meant) return;
    this.diagnostics.push(diagnose(IGNORED_NODE_ARGUMENT, this.item.file.placeOf(span), this.item.name, word, meant));
  }

  private text(key: string): string | undefined {
    const argument = this.arguments.get(key);
    const text = this.item.file.stringOf(argument?.value);
    if (argument && text === undefined) this.refuseArgument(key, 'must be a string literal');
    return text;
  }

  private flag(key: string, fallback: boolean): boolean {
    const argument = this.arguments.get(key);
    if (!argument) return fallback;
    const word = this.item.file.textOf(argument.value);
    if (word !== 'true' && word !== 'false') this.refuseArgument(key, 'must be `true` or `false`');
    return word === 'true';
  }

  private readKind(): NodeKind {
    const value = this.arguments.get('type')?.value;
    if (!value) return 'fn';
    const word = this.item.file.stringOf(value) ?? this.item.file.nameOf(value);
    this.warnIfMisspelt(word, value, [...KINDS.keys()]);
    return KINDS.get(word) ?? 'fn';
  }

  private readEffects(): Effects | undefined {
    const word = this.text('effects');
    const effects = EFFECTS.find((known) => known === word);
    if (word !== undefined && !effects) this.refuseArgument('effects', `must be one of ${EFFECTS.join(', ')}`);
    return effects;
  }

  private readGenerics(): GenericParameter[] {
    const { file, node } = this.item;
    const clauses = node.getChild('WhereClause')?.getChildren('TypeBoundClause') ?? [];
    return typeParametersOf(node).map((parameter) => {
      const name = file.textOf(typeParameterName(parameter));
      if (parameter.name === 'ConstParameter') this.refuse(parameter, `no pin can give the constant \`${name}\``);
      const bounds = [parameter, ...clauses.filter((clause) => file.textOf(clause.firstChild ?? clause) === name)]
        .flatMap((holder) => partsOf(holder.getChild('TraitBounds')).slice(1))
        .filter((bound) => bound.name !== 'Lifetime' && bound.name !== 'RemovedTraitBound')
        .map((bound) => boundName(file, bound, name));
      return { name, bounds };
    });
  }

  private readParams(): { params: Field[]; paramSyntax: Map<Field, SyntaxNode>; takesContext: boolean } {
    const { file, node } = this.item;
    const params: Field[] = [];
    const paramSyntax = new Map<Field, SyntaxNode>();
    const named = this.readNames();
    let takesContext = false;
    const parameters = partsOf(node.getChild('ParamList')).filter((part) => part.name !== 'Attribute');
    for (const [index, parameter] of parameters.entries()) {
      const syntax = partAfter(parameter, ':');
      const type = syntax && this.typeOf(syntax);
      if (index === 0 && type?.name === '&mut' && type.args[0] === CONTEXT) {
        takesContext = true;
        continue;
      }
      const binding = parameter.getChild('BoundIdentifier');
      if (!binding || !syntax || !type) {
        this.refuse(parameter, `its parameter \`${file.textOf(parameter)}\` has no plain name to give its pin`);
        continue;
      }
      const name = file.nameOf(binding).replace(/^_+(?=[^_])/, '');
      if (params.some((param) => param.name === name)) this.refuse(parameter, `two of its pins are named \`${name}\``);
      const names = named.get(name);
      const param = names ? { name, type, names } : { name, type };
      params.push(param);
      paramSyntax.set(param, syntax);
    }
    for (const pin of named.keys()) {
      const isText = params.some(({ name, type }) => name === pin && type.runtime.kind === 'string');
      if (!isText) this.refuseArgument('names', `mentions \`${pin}\`, which is not a String parameter`);
    }
    return { params, paramSyntax, takesContext };
  }

  /** `names: "enemy: class, event"` says what each pin names. A pin that is called after its kind can stand alone. */
  private readNames(): Map<string, NameKind> {
    const named = new Map<string, NameKind>();
    for (const entry of this.text('names')?.split(',') ?? []) {
      const [pin = '', word = pin] = entry.split(':').map((part) => part.trim());
      const kind = NAME_KINDS.find((known) => known === word);
      if (kind) named.set(pin, kind);
      else this.refuseArgument('names', `must give each pin one of the kinds ${NAME_KINDS.join(', ')}`);
    }
    return named;
  }

  /** A function with `exec:` is written as a selector already. */
  private selectorResult(type: Type): Type {
    const [selected = type, result = UNIT] = type.kind === 'tuple' && type.args.length === 2 ? type.args : [];
    if (selected.text !== 'Option<usize>') {
      this.refuseArgument('exec', 'needs a function that returns `Option<usize>` or `(Option<usize>, R)`');
    }
    return result;
  }

  private readOutputs(returns: Type): Field[] {
    const { kind, args } = returns;
    const parts = kind === 'tuple' ? args : kind === 'option' || kind === 'result' ? [BOOL, ...args] : [returns];
    const named = (names: readonly string[]): Field[] =>
      parts.flatMap((type, index) => (names[index] === undefined ? [] : { name: names[index], type }));
    const listed = this.text('outputs');
    if (listed === undefined) {
      const names = kind === 'option' ? ['present', 'value'] : kind === 'result' ? ['ok', 'value', 'error'] : [];
      return named(names);
    }
    // Commas inside a type's brackets start no new name, since no `:` follows them.
    const names = listed.includes(':')
      ? [...listed.matchAll(/(?:^|,)\s*([\p{L}\p{N}_ ]+?)\s*:(?!:)/gu)].flatMap(([, name]) => name ?? [])
      : listed.split(',').flatMap((name) => name.trim() || []);
    if (parts[0] === returns) this.refuseArgument('outputs', 'needs a function that returns a tuple');
    else if (names.length !== parts.length) {
      this.refuseArgument('outputs', `names ${names.length}, but \`${returns.text}\` has ${parts.length} parts`);
    } else if (new Set(names).size < names.length) this.refuseArgument('outputs', 'gives one name twice');
    else return named(names);
    return [];
  }

  /** The function's own types count, since the attribute's text may name aliases. */
  private readConversion(kind: NodeKind, params: readonly Field[], returns: Type): NodeMetadata['conversion'] {
    const text = this.text('conversion');
    if (text === undefined) return null;
    const [, from = '', to = '', suffix] = /^(.*?)->(.*?)(?:,\s*(\w+)\s*)?$/s.exec(text) ?? [];
    const [input, ...others] = params;
    if ([from, to].some((side) => typeof parseType(side) === 'string')) {
      this.refuseArgument('conversion', 'must read `From -> To`, perhaps followed by `, lossy`');
    } else if (!input || others.length > 0 || returns === UNIT || kind === 'event') {
      this.refuseArgument('conversion', 'needs a function with one input and a result');
    } else {
      return { from: input.type, to: returns, lossless: [undefined, 'lossless', 'true'].includes(suffix) };
    }
    return null;
  }

  private readDeprecation(): string | null {
    const { file, attributes } = this.item;
    const attribute = attributes.find(({ name }) => name === 'deprecated');
    if (!attribute) return null;
    const note = attribute.value ?? file.stringOf(namedArguments(file, attribute).get('note')?.value);
    return note || 'it may be removed';
  }

  /** The innermost `#[cfg(feature = "…")]` on the function or on a module that holds it. */
  private readFeature(): string | null {
    const items = [this.item, ...ancestorsOf(this.item.module).flatMap((module) => module.declaration ?? [])];
    for (const { file, attributes } of items) {
      for (const attribute of attributes.filter(({ name }) => name === 'cfg')) {
        const feature = file.stringOf(namedArguments(file, attribute).get('feature')?.value);
        if (feature) return feature;
      }
    }
    return null;
  }
}

/** A trait's name without its path. `Add<Output = T>` is `Add`; any other argument makes it another trait. */
function boundName(file: SourceFile, bound: SyntaxNode, parameter: string): string {
  const isPlain = (arg: SyntaxNode): boolean =>
    file.textOf((arg.name === 'TypeBinding' && arg.lastChild) || arg) === parameter;
  const path = (bound.name === 'GenericType' && partsOf(bound.lastChild).every(isPlain) && bound.firstChild) || bound;
  return path.name.endsWith('TypeIdentifier') ? lastSegmentOf(file, path) : file.textOf(bound);
}
