import type { FileText } from '../cache/file-hash.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import type { EngineLookUps } from '../graph/engine/asset-index.ts';
import {
  type ClassDeclarations,
  declarationsOf,
  type EventDeclaration,
  type GraphDescription,
  type Macro,
  NO_DECLARATIONS,
  type PinOrder,
  type SavedField,
} from '../graph/model.ts';
import type { ReadResult } from '../graph/read-document.ts';
import { readLibrary } from '../graph/read-library.ts';
import { isFreeTypeName } from '../graph/type-parser.ts';
import { EDITOR_TYPES_CRATE } from '../nodes/library/library.ts';
import type { DataType, NodeMetadataProvider } from '../nodes/library/metadata.ts';
import { createNodeProvider } from '../nodes/library/standard.ts';
import type { SystemNameKind } from '../nodes/library/systems.ts';
import type { Environment } from '../passes/environment.ts';
import type { PluginSet } from '../plugins/plugin-set.ts';
import { type DeclarationSource, Facts, splitKey, UNSETTLED, type Use } from './facts.ts';
import { parseClass, readClassFiles, readSource } from './read-source.ts';
import type { ClassSource } from './scan.ts';
import type { SharedInputs } from './shared-inputs.ts';

/** A class that others may name, with its declarations if the cache knows that they are current. */
export type Declarer = readonly [source: ClassSource, declarations: ClassDeclarations | null];

/** The rest of the project. The declarers are read only if a look-up needs them, so they may be a costly getter. */
interface Others {
  readonly shared: SharedInputs;
  readonly declarers: readonly Declarer[];
}

interface ReadClass {
  readonly files: readonly FileText[];
  readonly result: ReadResult;
}

/** How much text to keep of classes that were read for their events, in case this thread goes on to compile them. */
const READ_AHEAD_BYTES = 8 * 1024 * 1024;

/** The rest of the project, as one thread sees it during one round of a build. Files are read when first needed. */
export class ProjectEnvironment implements Environment, DeclarationSource {
  readonly nodes: NodeMetadataProvider;
  readonly plugins: Environment['plugins'];
  readonly facts: Facts;
  private declarersByName: Map<string, Declarer> | undefined;
  private readonly readAhead = new Map<string, ReadClass>();
  private readAheadBytes = 0;
  private readonly libraries = new Map<string, { macros: Map<string, Macro>; isAsPlanned: boolean }>();
  protected readonly root: string;
  readonly shared: SharedInputs;
  private readonly others: Others;
  private knownDeclarers: readonly Declarer[] | undefined;
  /** By file, what this thread has parsed, so that it does not parse a file again to find its declarations. */
  private readonly learnt = new Map<string, ClassDeclarations>();

  constructor(root: string, others: Others, plugins: PluginSet | undefined) {
    const { shared } = others;
    this.root = root;
    this.shared = shared;
    this.others = others;
    const nodes = createNodeProvider(shared.gameNodes?.library, shared.systems?.enabled);
    this.nodes = plugins?.extendNodes(nodes) ?? nodes;
    this.plugins = plugins?.plugins;
    this.facts = new Facts(shared, this);
  }

  event(name: string): EventDeclaration | undefined {
    return this.facts.event(name);
  }

  macro(id: string): Macro | undefined {
    const file = this.facts.macros.get(id)?.file;
    return file === undefined ? undefined : this.library(file).macros.get(id);
  }

  trait(reference: string): ReturnType<Environment['trait']> {
    return this.facts.assets.trait(reference);
  }

  action(id: string): ReturnType<EngineLookUps['action']> {
    return this.facts.assets.action(id);
  }

  declaredNative(name: string): ReturnType<EngineLookUps['declaredNative']> {
    return this.facts.assets.declaredNative(name);
  }

  declaredType(name: string): ReturnType<EngineLookUps['declaredType']> {
    return this.facts.assets.declaredType(name);
  }

  typeUsage(name: string): ReturnType<EngineLookUps['typeUsage']> {
    return this.facts.typeUsage(name);
  }

  hasSystemName(kind: SystemNameKind, name: string): boolean {
    return this.facts.hasSystemName(`${kind}:${name}`);
  }

  hasClass(name: string): boolean {
    return this.facts.classNames().has(name);
  }

  variablesOf(className: string): readonly SavedField[] | undefined {
    return this.facts.variablesOf(className);
  }

  traitRelays(method: string): string[] {
    return this.facts.traitRelays(method);
  }

  hostPins(name: string): PinOrder | undefined {
    return this.facts.hostPins(name);
  }

  names(kind: string): string[] {
    return this.facts.names(kind);
  }

  sourceOf(className: string): ClassSource | undefined {
    return this.byName().get(className)?.[0];
  }

  declarationsOf(className: string): ClassDeclarations | undefined {
    const declarer = this.byName().get(className);
    return declarer && (declarer[1] ?? this.learnt.get(declarer[0].file) ?? this.readDeclarations(declarer[0]));
  }

  /** Only those known from the start. If there turn out to be more, the planner has the class compiled again. */
  allDeclarations(): [string, ClassDeclarations][] {
    return this.declarers.map(([{ name }, declarations]) => [name, declarations ?? NO_DECLARATIONS]);
  }

  /** An asset's files, which this thread may have read already for their declarations. */
  readFiles(source: ClassSource): readonly FileText[] | Diagnostic {
    return this.readAhead.get(source.file)?.files ?? readClassFiles(this.root, source);
  }

  /** Parses what `readFiles` gave. */
  parse(source: ClassSource, files: readonly FileText[]): ReadResult {
    const ahead = this.readAhead.get(source.file);
    if (ahead && this.readAhead.delete(source.file)) this.readAheadBytes -= sizeOf(ahead.files);
    const result = ahead?.result ?? parseClass(source, files);
    this.learnt.set(source.file, declarationsOf(result));
    return result;
  }

  /** An environment for one class, which adds the key of each look-up to `keys`. */
  recording(keys: Set<string>): Environment & EngineLookUps {
    const noted =
      <Name extends string, Answer>(kind: string, lookUp: (name: Name) => Answer) =>
      (name: Name): Answer => {
        keys.add(`${kind}:${name}`);
        return lookUp(name);
      };
    const { nodes } = this;
    const hasGameNodes = this.shared.gameNodes !== null;
    const notedNodes: NodeMetadataProvider = {
      // Only a change to the config gives a project its first node, and that compiles every class again.
      node: hasGameNodes ? noted('node', (name) => nodes.node(name)) : (name) => nodes.node(name),
      // A name that could be one of the editor's types makes the build look for type files all over the project.
      dataType(name): DataType | undefined {
        const found = nodes.dataType(name);
        const isSettled = found ? !found.rustPath.startsWith(`${EDITOR_TYPES_CRATE}::`) : !isFreeTypeName(name);
        if (hasGameNodes || !isSettled) keys.add(`${isSettled ? 'node' : 'data'}:${name}`);
        return found;
      },
      // The parser asks for a type of this name first, which has the same key.
      typeAlias: (name) => nodes.typeAlias?.(name),
      nodeNames: () => noted('names', () => nodes.nodeNames())('node'),
    };
    return {
      nodes: notedNodes,
      plugins: this.plugins,
      event: noted('event', (name) => this.event(name)),
      macro: noted('macro', (id) => this.macro(id)),
      trait: noted('trait', (reference) => this.trait(reference)),
      action: noted('action', (id) => this.action(id)),
      declaredNative: noted('native', (name) => this.declaredNative(name)),
      declaredType: noted('type', (name) => this.declaredType(name)),
      typeUsage: noted('usage', (name) => this.typeUsage(name)),
      hasSystemName: (kind, name): boolean =>
        noted('system', (key) => this.facts.hasSystemName(key))(`${kind}:${name}`),
      hasClass: noted('class', (name) => this.hasClass(name)),
      variablesOf: noted('variables', (name) => this.variablesOf(name)),
      traitRelays: noted('relays', (method) => this.traitRelays(method)),
      hostPins: noted('host', (name) => this.hostPins(name)),
      names: noted('names', (kind) => this.names(kind)),
    };
  }

  uses(keys: Iterable<string>): Use[] {
    return [...keys].sort().map((key) => {
      const [kind, name] = splitKey(key);
      const file = kind === 'macro' ? this.facts.macros.get(name)?.file : undefined;
      return [key, file === undefined || this.library(file).isAsPlanned ? this.facts.hash(key) : UNSETTLED];
    });
  }

  /** The graphs of the library macros among these look-ups. */
  libraryGraphs(keys: Iterable<string>): GraphDescription[] {
    return [...keys].flatMap((key) => {
      const [kind, id] = splitKey(key);
      return (kind === 'macro' && this.macro(id)?.graph) || [];
    });
  }

  macrosOf(libraryFile: string): Macro[] {
    return [...this.library(libraryFile).macros.values()];
  }

  protected get declarers(): readonly Declarer[] {
    this.knownDeclarers ??= this.others.declarers;
    return this.knownDeclarers;
  }

  /** Of several classes with one name, the first. */
  private byName(): Map<string, Declarer> {
    this.declarersByName ??= new Map(this.declarers.toReversed().map((declarer) => [declarer[0].name, declarer]));
    return this.declarersByName;
  }

  private readDeclarations(source: ClassSource): ClassDeclarations {
    const files = readClassFiles(this.root, source);
    const read = 'code' in files ? undefined : { files, result: parseClass(source, files) };
    if (read && this.readAheadBytes < READ_AHEAD_BYTES) {
      this.readAhead.set(source.file, read);
      this.readAheadBytes += sizeOf(read.files);
    }
    const declarations = read?.result ?? NO_DECLARATIONS;
    this.learnt.set(source.file, declarationsOf(declarations));
    return declarations;
  }

  private library(file: string): { macros: Map<string, Macro>; isAsPlanned: boolean } {
    let library = this.libraries.get(file);
    if (!library) {
      const read = readSource(this.root, file);
      const macros = 'code' in read ? [] : readLibrary(read.text, file).macros;
      const planned = this.shared.libraries.find(({ state }) => state[0] === file)?.state[2];
      const isAsPlanned = !('code' in read) && read.state[2] === planned;
      library = { macros: new Map(macros.map((macro) => [macro.id, macro])), isAsPlanned };
      this.libraries.set(file, library);
    }
    return library;
  }
}

function sizeOf(files: readonly FileText[]): number {
  return files.reduce((size, { text }) => size + text.length, 0);
}
