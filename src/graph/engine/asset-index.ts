import type { EventDeclaration, Trait } from '../model.ts';
import type { HandleKind } from '../types.ts';
import { actionEvents, type InputAction, MOUNTED_ACTIONS } from './input-actions.ts';
import { type DeclaredNative, declarationKeys, type NativeDeclarations } from './native-declarations.ts';
import { BUILT_IN_TRAITS, builtInTrait, MOUNTED_TRAITS_FOLDER, snakeCase } from './traits.ts';

/** What one file of the project declares for graphs to use. */
export interface AssetContent {
  readonly trait?: Trait | null;
  readonly action?: InputAction | null;
  readonly declarations?: NativeDeclarations;
}

/** What a class can learn of the engine that its project is made with. */
export interface EngineLookUps {
  /** An input action, by its id. */
  action(id: string): InputAction | undefined;
  /** A native in `pulsar.d.ts`, by the engine's name for it. */
  declaredNative(name: string): DeclaredNative | undefined;
  /** What `pulsar.d.ts` says that a type is. */
  declaredType(name: string): HandleKind | undefined;
  /** What the project's classes show a type to be. */
  typeUsage(name: string): HandleKind | undefined;
}

/** Finds things in a project's assets, and in those that the engine mounts beside them. Of two files the first wins. */
export class AssetIndex {
  readonly traits: readonly Trait[];
  private readonly traitsByReference = new Map<string, Trait>();
  private readonly actionsById = new Map<string, InputAction>();
  private readonly inputEvents = new Map<string, { readonly event: EventDeclaration; readonly file: string }>();
  private readonly types: ReadonlyMap<string, HandleKind>;
  private readonly natives: ReadonlyMap<string, DeclaredNative>;

  constructor(assets: readonly AssetContent[]) {
    const saved = assets.flatMap(({ trait }) => trait ?? []);
    this.traits = saved.filter(({ id }) => !builtInTrait(id));
    for (const trait of [...BUILT_IN_TRAITS, ...this.traits]) this.traitsByReference.getOrInsert(trait.id, trait);
    // The path of an old copy of a built-in trait leads to that trait.
    for (const trait of saved) this.traitsByReference.getOrInsert(trait.file, builtInTrait(trait.id) ?? trait);
    for (const trait of this.traits) this.traitsByReference.getOrInsert(trait.name, trait);

    for (const action of [...assets.flatMap(({ action }) => action ?? []), ...MOUNTED_ACTIONS]) {
      if (action.id !== '') this.actionsById.getOrInsert(action.id, action);
      for (const event of actionEvents(action)) this.inputEvents.getOrInsert(event.name, { event, file: action.file });
    }
    const declarations = assets.find((asset) => asset.declarations)?.declarations;
    this.types = new Map(declarations?.types);
    this.natives = new Map(declarations?.natives);
  }

  /** By id, name or project-relative path. */
  trait(reference: string): Trait | undefined {
    const path = reference.trim().replaceAll('\\', '/').replace(/^\.\//, '');
    const found = this.traitsByReference.get(reference) ?? this.traitsByReference.get(path);
    if (found || !path.startsWith(`${MOUNTED_TRAITS_FOLDER}/`)) return found;
    return BUILT_IN_TRAITS.find(({ file }) => snakeCase(file) === snakeCase(path));
  }

  traitNames(): string[] {
    return [...BUILT_IN_TRAITS.map(({ id }) => id), ...this.traits.flatMap(({ id, name }) => [id, name])];
  }

  action(id: string): InputAction | undefined {
    return this.actionsById.get(id.toLowerCase());
  }

  inputEvent(name: string): { readonly event: EventDeclaration; readonly file: string } | undefined {
    return this.inputEvents.get(name);
  }

  inputEventNames(): string[] {
    return [...this.inputEvents.keys()];
  }

  declaredType(name: string): HandleKind | undefined {
    return this.types.get(name);
  }

  /** Takes the engine's name for it, such as `Vec3::new`. */
  declaredNative(name: string): DeclaredNative | undefined {
    if (this.natives.size === 0) return undefined;
    return declarationKeys(name)
      .map((key) => this.natives.get(key))
      .find(Boolean);
  }
}
