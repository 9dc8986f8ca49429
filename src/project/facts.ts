import { hashValue } from '../cache/value-hash.ts';
import type { EventDeclaration, Trait } from '../graph/model.ts';
import type { NodeLibrary } from '../nodes/library/library.ts';
import { describeShaderNode } from '../nodes/library/shader-library.ts';
import type { SharedInputs } from './shared-inputs.ts';

export type LookUpKind = 'event' | 'macro' | 'trait' | 'node' | 'shader' | 'names' | 'library';

/** Where the declarations of other classes come from. */
export interface EventSource {
  eventsOf(className: string): readonly EventDeclaration[] | undefined;
  allEvents(): readonly EventDeclaration[];
}

export function splitKey(key: string): [kind: LookUpKind, name: string] {
  const colon = key.indexOf(':');
  return [key.slice(0, colon) as LookUpKind, key.slice(colon + 1)];
}

/**
 * The project's answer to every look-up that a class can make. The compiler records the hash of each answer that it
 * got, and the planner asks again: a class is stale exactly when one differs.
 */
export class Facts {
  /** The file that each library macro comes from. A later library replaces an earlier one's. */
  readonly macros = new Map<string, { readonly file: string; readonly meaning: string }>();
  readonly traits: readonly Trait[];
  private readonly hashes = new Map<string, string>();
  private gameSignatures: Map<string, string> | undefined;
  private readonly shared: SharedInputs;
  private readonly events: EventSource;

  constructor(shared: SharedInputs, events: EventSource) {
    this.shared = shared;
    this.events = events;
    for (const { state, macros } of shared.libraries) {
      for (const [id, meaning] of macros) this.macros.set(id, { file: state[0], meaning });
    }
    this.traits = shared.traits.flatMap(({ trait }) => trait ?? []);
  }

  /** An event's name starts with its class's, which may itself hold dots. */
  event(name: string): EventDeclaration | undefined {
    for (let dot = name.indexOf('.'); dot >= 0; dot = name.indexOf('.', dot + 1)) {
      const found = this.events.eventsOf(name.slice(0, dot))?.find((event) => event.name === name);
      if (found) return found;
    }
    return undefined;
  }

  trait(reference: string): Trait | undefined {
    const path = reference.replaceAll('\\', '/').replace(/^\.\//, '');
    return (
      this.traits.find(({ id }) => id === reference) ??
      this.traits.find(({ name, file }) => name === reference || file === path)
    );
  }

  names(kind: string): string[] {
    if (kind === 'event') return this.events.allEvents().map(({ name }) => name);
    if (kind === 'macro') return [...this.macros.keys()];
    if (kind === 'trait') return this.traits.flatMap(({ id, name }) => [id, name]);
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

  private answer(kind: LookUpKind, name: string): unknown {
    switch (kind) {
      case 'event':
        return this.event(name);
      case 'macro':
        return this.macros.get(name)?.meaning;
      case 'trait':
        return this.trait(name);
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
  for (const [name, signature] of [...(library?.nodes ?? []), ...(library?.dataTypes ?? [])]) {
    signatures.set(name, (signatures.get(name) ?? '') + signature);
  }
  return signatures;
}
