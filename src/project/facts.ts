import { hashValue } from '../cache/hash.ts';
import { AssetIndex } from '../graph/engine/asset-index.ts';
import { snakeCase, traitClosure, traitEvents } from '../graph/engine/traits.ts';
import type { ClassDeclarations, EventDeclaration, PinOrder, SavedField } from '../graph/model.ts';
import type { HandleKind } from '../graph/types.ts';
import type { NodeLibrary } from '../nodes/library/library.ts';
import { describeShaderNode } from '../nodes/library/shader-library.ts';
import type { SharedInputs } from './shared-inputs.ts';

export type LookUpKind =
  | 'event'
  | 'macro'
  | 'trait'
  | 'action'
  | 'native'
  | 'type'
  | 'usage'
  | 'class'
  | 'placed'
  | 'system'
  | 'variables'
  | 'relays'
  | 'data'
  | 'host'
  | 'node'
  | 'shader'
  | 'names'
  | 'library';

/** A look-up, such as `macro:clamp`, and the hash of its answer, which is empty if nothing was found. */
export type Use = readonly [key: string, hash: string];

/** The hash of an answer that differed from the one that the build started with. It matches no fact. */
export const UNSETTLED = '?';

/** The engine's default character, which it shows in every project though it is not on disk. */
const MOUNTED_CLASS = 'PlayerCharacter';

/** Where the declarations of other classes come from. */
export interface DeclarationSource {
  declarationsOf(className: string): ClassDeclarations | undefined;
  allDeclarations(): Iterable<readonly [className: string, declarations: ClassDeclarations]>;
}

/** Whether the answer to a look-up may lie in an asset anywhere in the project. */
export function needsAssets(key: string): boolean {
  return /^(?:trait:|relays:|data:|action:|event:input::)/.test(key);
}

export function splitKey(key: string): [kind: LookUpKind, name: string] {
  const colon = key.indexOf(':');
  return [key.slice(0, colon) as LookUpKind, key.slice(colon + 1)];
}

export function describeUse(key: string): string {
  const [kind, name] = splitKey(key);
  if (kind === 'names') return `the list of ${name} names`;
  if (kind === 'action') return `the input action \`${name}\``;
  if (kind === 'native' || kind === 'type') return `the engine's declaration of \`${name}\``;
  if (kind === 'variables') return `the variables of the class \`${name}\``;
  if (kind === 'relays') return `the classes that have the method \`${name}\``;
  if (kind === 'data') return `the type \`${name}\``;
  if (kind === 'usage') return `the project's use of the type \`${name}\``;
  if (kind === 'placed') return `the variables or the prefab of \`${name}\``;
  if (kind === 'shader') return `the shader node \`${name}\``;
  return kind === 'node' ? `the node or type \`${name}\`` : `the ${kind} \`${name}\``;
}

/**
 * The project's answer to every look-up that a class can make. The compiler records the hash of each answer that it
 * got, and the planner asks again: a class is stale exactly when one differs.
 */
export class Facts {
  /** The file that each library macro comes from. A later library replaces an earlier one's. */
  readonly macros = new Map<string, { readonly file: string; readonly meaning: string }>();
  readonly assets: AssetIndex;
  private usages: Map<string, HandleKind> | undefined;
  private systemNames: Set<string> | undefined;
  private knownClasses: Set<string> | undefined;
  private classesByReference: Map<string, string> | undefined;
  private hostOrders: Map<string, (readonly [name: string, order: PinOrder])[]> | undefined;
  private readonly relays = new Map<string, string[]>();
  private readonly hashes = new Map<string, string>();
  private gameSignatures: Map<string, string> | undefined;
  private readonly shared: SharedInputs;
  private readonly classes: DeclarationSource;

  constructor(shared: SharedInputs, classes: DeclarationSource) {
    this.shared = shared;
    this.classes = classes;
    for (const { state, macros } of shared.libraries) {
      for (const [id, meaning] of macros) this.macros.set(id, { file: state[0], meaning });
    }
    this.assets = new AssetIndex(shared.assets);
  }

  event(name: string): EventDeclaration | undefined {
    return this.assets.inputEvent(name)?.event ?? this.classEvent(name)?.event;
  }

  /** An event's name starts with its class's, which may itself hold dots. */
  classEvent(name: string): { className: string; event: EventDeclaration } | undefined {
    for (let dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      const className = name.slice(0, dot);
      const declarations = this.classes.declarationsOf(className);
      const event = declarations && this.eventsOf(className, declarations).find((it) => it.name === name);
      if (event) return { className, event };
    }
    return undefined;
  }

  /** What the project's classes show a type to be. One that shows a component outweighs the others. */
  typeUsage(name: string): HandleKind | undefined {
    if (!this.usages) {
      this.usages = new Map();
      for (const [, { typeUsage }] of this.classes.allDeclarations()) {
        for (const [type, kind] of typeUsage) if (this.usages.get(type) !== 'component') this.usages.set(type, kind);
      }
    }
    return this.usages.get(name);
  }

  /** The name of each class, and the id of each that has one. */
  classNames(): ReadonlySet<string> {
    this.knownClasses ??= new Set(
      [...this.classes.allDeclarations()].flatMap(([name, { classId }]) => (classId ? [name, classId] : name)),
    );
    return this.knownClasses;
  }

  /** The class that a level means by an id or a name. It is `foreign` if only the engine has its code. */
  placedClass(reference: string): { name: string; shape: string | undefined } | 'foreign' | undefined {
    this.classesByReference ??= new Map(
      [...this.classes.allDeclarations()].flatMap(([name, { classId }]) => (classId ? [[classId, name] as const] : [])),
    );
    const name = this.classesByReference.get(reference) ?? reference;
    const declarations = this.classes.declarationsOf(name);
    if (declarations) return { name, shape: declarations.shape };
    return name === MOUNTED_CLASS || this.shared.scriptClasses.includes(name) ? 'foreign' : undefined;
  }

  /**
   * If classes saved a host function's pins in different orders, the first class's order holds for all. Otherwise
   * there is no answer, so that a class need not be compiled again once the others have been.
   */
  hostPins(name: string): PinOrder | undefined {
    this.hostOrders ??= Map.groupBy(
      [...this.classes.allDeclarations()].flatMap(([, { hostPins = [] }]) => hostPins),
      ([called]) => called,
    );
    const orders = this.hostOrders.get(name)?.map(([, order]) => order) ?? [];
    return new Set(orders.map((order) => JSON.stringify(order))).size > 1 ? orders[0] : undefined;
  }

  /** Takes `<kind>:<name>`, such as `sound:bell.wav`. Without systems, a game's node may take any name. */
  hasSystemName(key: string): boolean {
    const kinds = Object.entries(this.shared.systems?.names ?? {});
    this.systemNames ??= new Set(kinds.flatMap(([kind, names]) => names.map((name) => `${kind}:${name}`)));
    return kinds.length === 0 || this.systemNames.has(key.replaceAll('\\', '/'));
  }

  variablesOf(className: string): readonly SavedField[] | undefined {
    const declarations = this.classes.declarationsOf(className);
    return declarations && (declarations.variables ?? []);
  }

  /** For `<trait id>.<method>`: the events that stand for the method in the classes that have the trait. */
  traitRelays(method: string): string[] {
    const dot = method.lastIndexOf('.');
    const [id, wanted] = [method.slice(0, dot), snakeCase(method.slice(dot + 1))];
    return this.relays.getOrInsertComputed(method, () =>
      [...this.classes.allDeclarations()].flatMap(([className, declarations]) => {
        if (!traitClosure(declarations.traits, this.assets).traits.some((trait) => trait.id === id)) return [];
        const names = this.eventsOf(className, declarations).map(({ name }) => name);
        return names.filter((name) => snakeCase(name.slice(className.length + 1)) === wanted);
      }),
    );
  }

  names(kind: string): string[] {
    const ofSystems = Object.entries(this.shared.systems?.names ?? {}).find(([other]) => other === kind);
    if (ofSystems) return [...ofSystems[1]];
    if (kind === 'system') return [...(this.shared.systems?.enabled ?? [])];
    if (kind === 'class') return [...this.classNames()];
    if (kind === 'event') {
      const events = [...this.classes.allDeclarations()].flatMap(([name, it]) => this.eventsOf(name, it));
      return [...events.map(({ name }) => name), ...this.assets.inputEventNames()];
    }
    if (kind === 'macro') return [...this.macros.keys()];
    if (kind === 'trait') return this.assets.traitNames();
    if (kind === 'shader') return this.shared.shaderNodes?.library.code.map(([name]) => name) ?? [];
    return [...this.signatures().keys()];
  }

  hash(key: string): string {
    let hash = this.hashes.get(key);
    if (hash === undefined) {
      const answer = this.answer(...splitKey(key));
      hash = answer === undefined ? '' : hashValue(answer);
      this.hashes.set(key, hash);
    }
    return hash;
  }

  /** Changes whenever a line in any library may have moved. */
  libraryLayout(): string {
    return this.hash('library:');
  }

  private eventsOf(className: string, { events, traits }: ClassDeclarations): readonly EventDeclaration[] {
    if (traits.length === 0) return events;
    return [...events, ...traitEvents(className, events, traitClosure(traits, this.assets).traits, this.assets)];
  }

  private answer(kind: LookUpKind, name: string): unknown {
    switch (kind) {
      case 'event':
        return this.event(name);
      case 'macro':
        return this.macros.get(name)?.meaning;
      case 'trait':
        return this.assets.trait(name);
      case 'action':
        return this.assets.action(name);
      case 'native':
        return this.assets.declaredNative(name);
      case 'type':
        return this.assets.declaredType(name);
      case 'usage':
        return this.typeUsage(name);
      case 'class':
        return this.classNames().has(name) || undefined;
      case 'system':
        return this.hasSystemName(name) || undefined;
      case 'placed':
        return this.placedClass(name);
      case 'host':
        return this.hostPins(name);
      case 'variables':
        return this.variablesOf(name);
      case 'relays':
        return this.traitRelays(name);
      case 'data':
      case 'node':
        return this.signatures().get(name);
      case 'shader':
        return this.shared.shaderNodes ? describeShaderNode(this.shared.shaderNodes.library, name) : undefined;
      case 'names':
        return this.names(name).sort();
      case 'library':
        return this.shared.libraries.flatMap(({ state: [file, , hash] }) =>
          file.startsWith(name) ? [file, hash] : [],
        );
    }
  }

  /** The game's nodes and types. The standard ones change only with the compiler. */
  private signatures(): Map<string, string> {
    this.gameSignatures ??= signaturesOf(this.shared.gameNodes?.library);
    return this.gameSignatures;
  }
}

function signaturesOf(library: NodeLibrary | undefined): Map<string, string> {
  const signatures = new Map<string, string>();
  const aliases = (library?.aliases ?? []).map(([name, target]) => [name, JSON.stringify(target)] as const);
  for (const [name, signature] of [...(library?.nodes ?? []), ...(library?.dataTypes ?? []), ...aliases]) {
    signatures.set(name, (signatures.get(name) ?? '') + signature);
  }
  return signatures;
}
