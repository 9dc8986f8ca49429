import { badType } from '../diagnostics/catalogue/passes.ts';
import { diagnose, type Place } from '../diagnostics/diagnostic.ts';
import { NameIndex } from '../diagnostics/name-index.ts';
import { didYouMean, nearMatch } from '../diagnostics/near-match.ts';
import { findTypeUsage, isNamedAsComponent } from '../graph/engine/type-usage.ts';
import type { BlueprintDocument, GraphDescription } from '../graph/model.ts';
import { ownGraphs } from '../graph/node-types.ts';
import { parseType, type TypeScope } from '../graph/type-parser.ts';
import { findInType, type HandleKind, type Type, WILDCARD } from '../graph/types.ts';
import { compareBytes, defaultConstant } from '../ir/constants.ts';
import type { Constant } from '../ir/program.ts';
import type { DataType, NodeMetadata } from '../nodes/library/metadata.ts';
import type { CompileOptions, Environment } from './environment.ts';
import { Findings } from './findings.ts';
import type { FlatNode } from './flat-graph.ts';

/** Nearly every saved type is one of these, and they mean the same in every class. */
const PLAIN_TYPES = new Map(
  ['bool', 'i32', 'i64', 'u32', 'u64', 'usize', 'f32', 'f64', 'String', 'Entity'].map((text) => [
    text,
    parseType(text),
  ]),
);
const KEY_KINDS: readonly Type['kind'][] = ['bool', 'int', 'string', 'entity', 'tuple'];

/** What every pass over one class shares. */
export class ClassContext {
  readonly findings: Findings;
  private readonly parsed = new Map<string, Type | string>();
  private readonly mentioned = new Map<string, DataType>();
  private readonly nameIndexes = new Map<string, NameIndex>();
  private readonly scope: TypeScope = {
    isDataType: (name) => this.dataType(name) !== undefined,
    alias: (name) => this.alias(name),
    isEngineValue: (name) => this.handleKind(name) === 'value',
  };
  /** The nodes that the editor's own compiler would refuse, each with the words for what it would refuse. */
  readonly unknownToEditor: { readonly origin: FlatNode; readonly what: string }[] = [];
  private ownTypeUsage: ReadonlyMap<string, HandleKind> | undefined;
  /** The library macros that the class reaches, once they have been expanded. */
  libraryGraphs: readonly GraphDescription[] = [];
  readonly document: BlueprintDocument;
  readonly environment: Environment;
  readonly options: CompileOptions;

  constructor(document: BlueprintDocument, environment: Environment, options: CompileOptions) {
    this.document = document;
    this.environment = environment;
    this.options = options;
    this.findings = new Findings(document.name, options.loweredErrors);
  }

  readonly dataType = (name: string): DataType | undefined => {
    const known = this.mentioned.get(name);
    if (known) return known;
    const found = this.environment.nodes.dataType(name);
    if (!found) return undefined;
    this.mentioned.set(name, found);
    for (const { fields } of found.variants) for (const { type } of fields) this.mention(type);
    return found;
  };

  /** Notes a node that the editor's own compiler would refuse. Only the engine's back end warns of it. */
  beyondEditor(origin: FlatNode, what: string): void {
    this.unknownToEditor.push({ origin, what });
  }

  private alias(name: string): Type | string | undefined {
    const target = this.environment.nodes.typeAlias?.(name);
    if (typeof target === 'object') this.mention(target);
    return target;
  }

  private handleKind(name: string): HandleKind {
    if (isNamedAsComponent(name)) return 'component';
    const { document, environment, options } = this;
    this.ownTypeUsage ??= new Map(findTypeUsage([...ownGraphs(document), ...this.libraryGraphs], document.slots));
    const known = environment.declaredType(name) ?? this.ownTypeUsage.get(name);
    // The engine's components show what they are by their names. Another game's need not.
    return known ?? (options.engine ? (environment.typeUsage(name) ?? 'value') : 'component');
  }

  /** Notes the game's types inside a type, for `dataTypes`. */
  mention(type: Type): void {
    if (type.kind === 'data') this.dataType(type.name);
    else for (const arg of type.args) this.mention(arg);
  }

  get dataTypes(): DataType[] {
    return [...this.mentioned.values()].sort((a, b) => compareBytes(a.name, b.name));
  }

  /** A standard node that the passes themselves call. */
  standardNode(name: string): NodeMetadata {
    const node = this.environment.nodes.node(name);
    if (!node) throw new Error(`The node library lacks the standard node \`${name}\`.`);
    return node;
  }

  /** The name that a misspelt one most likely meant. The candidates are asked for once for each `list`. */
  suggest(list: string, name: string, candidates: () => Iterable<string>, maxEdits?: number): string | undefined {
    return this.nameIndexes.getOrInsertComputed(list, () => new NameIndex(candidates())).nearest(name, maxEdits);
  }

  suggestNode(name: string, maxEdits?: number): string | undefined {
    return this.suggest('node', name, () => this.environment.nodes.nodeNames(), maxEdits);
  }

  defaultOf(type: Type): Constant {
    return defaultConstant(type, this.dataType);
  }

  parseType(text: string): Type | string {
    return PLAIN_TYPES.get(text) ?? this.parsed.getOrInsertComputed(text, () => parseType(text, this.scope));
  }

  /** The type that values are declared to have. If a graph cannot hold them, this reports it and gives the wildcard. */
  valueType(text: string, subject: string, where: FlatNode | Place): Type {
    const type = this.parseType(text);
    if (typeof type === 'string') return this.refuseType(text, subject, where, type);
    const problem = PLAIN_TYPES.has(text) ? undefined : whyUnusable(type.runtime);
    return problem === undefined ? type : this.refuseType(text, subject, where, problem);
  }

  private refuseType(text: string, subject: string, where: FlatNode | Place, problem: string): Type {
    if ('saved' in where) this.findings.at(where, undefined, badType, subject, text, problem);
    else this.findings.add(diagnose(badType, where, subject, text, problem), []);
    return WILDCARD;
  }
}

/** Why a graph cannot hold values of a run-time type, if it cannot. */
export function whyUnusable(type: Type): string | undefined {
  if (type.open) return 'a graph needs to know exactly which type it is';
  const opaque = findInType(type, ({ kind }) => kind === 'opaque');
  if (opaque) {
    const hint = didYouMean(nearMatch(opaque.name, PLAIN_TYPES.keys()));
    return `a graph cannot hold a value of \`${opaque.text}\`${hint && ` (${hint.trim()})`}`;
  }
  const hasBadKey = ({ kind, args: [key] }: Type): boolean =>
    (kind === 'map' || kind === 'set') &&
    !!key &&
    findInType(key, (part) => !KEY_KINDS.includes(part.kind)) !== undefined;
  const rule = 'the keys of a map or a set must be bools, ints, Strings, entities, or tuples of those';
  return findInType(type, hasBadKey) && rule;
}
