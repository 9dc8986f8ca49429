import { levelNamesNoObject, levelPartIgnored } from '../../diagnostics/catalogue/levels.ts';
import { missingAsset } from '../../diagnostics/catalogue/systems.ts';
import { type Diagnostic, diagnose, hasErrors } from '../../diagnostics/diagnostic.ts';
import { nearMatch } from '../../diagnostics/near-match.ts';
import { classNameIn } from '../../graph/engine/class-paths.ts';
import { type At, JsonFile } from '../../graph/json-file.ts';
import { assetName, ComponentReader, type ResolvedComponent } from '../components.ts';
import { flag, readProperties, vector } from '../properties.ts';
import {
  type LevelEnvironment,
  type LevelObject,
  type PlacedInstance,
  type ResolvedLevel,
  ROLES,
  type Role,
  withoutEmpty,
} from './level.ts';
import { composePoses, IDENTITY, type Pose, type Triple } from './poses.ts';
import { InstanceReader } from './read-instance.ts';

const CLASS_INSTANCE = 'ClassInstance';
const TRIPLE = vector(3);

export interface ReadLevel {
  /** Null after an error. */
  readonly level: ResolvedLevel | null;
  readonly diagnostics: readonly Diagnostic[];
  /** Warnings of what only the engine can run. */
  readonly omissions: readonly Diagnostic[];
}

/** Reads a `*.level`, checks it against its project, and resolves it to what the runtime loads. */
export function readLevel(text: string, path: string, environment: LevelEnvironment): ReadLevel {
  const file = new JsonFile(text, path);
  const { diagnostics } = file;
  const root = file.root === undefined ? undefined : file.asObject(file.root, []);
  if (!root) return { level: null, diagnostics, omissions: [] };
  const reader = new LevelReader(file, root, environment);
  const level = { ...reader.settings(), objects: reader.objects() };
  reader.checkReferences();
  return {
    level: hasErrors(diagnostics) ? null : level,
    diagnostics,
    omissions: [...reader.instances.omissions.values()],
  };
}

class LevelReader {
  readonly instances: InstanceReader;
  private readonly components: ComponentReader;
  private readonly saved: readonly At[];
  private readonly file: JsonFile;
  private readonly root: At;
  private readonly environment: LevelEnvironment;

  constructor(file: JsonFile, root: At, environment: LevelEnvironment) {
    this.file = file;
    this.root = root;
    this.environment = environment;
    this.saved = file.objects(root, 'objects');
    this.components = new ComponentReader(file, environment.systems);
    const places = new Map<string, number>();
    for (const key of ['id', 'name']) {
      for (const [at, { value }] of this.saved.entries()) places.getOrInsert(String(value[key]), at);
    }
    this.instances = new InstanceReader(file, environment, this.components, places);
  }

  settings(): Omit<ResolvedLevel, 'objects'> {
    const { file } = this;
    const settings = file.optionalObject(this.root, 'world_settings');
    const roles: Partial<Record<Role, string>> = {};
    for (const role of ROLES) {
      const key = `${role}_blueprint`;
      const path = assetName(file.optionalText(settings, key)?.trim() ?? '');
      if (path === '') continue;
      const name = classNameIn(path);
      roles[role] = this.instances.findClass([name], name, [...settings.path, key], path.startsWith('plugins/'))?.name;
    }
    const { physics_enabled: hasPhysics } = readProperties(file, settings, { physics_enabled: flag });
    return {
      ...roles,
      gravity: this.triple(settings, 'gravity'),
      physics_enabled: hasPhysics === false ? false : undefined,
      player_start: this.triple(settings, 'player_start'),
      player_components: this.playerInput(settings),
    };
  }

  objects(): LevelObject[] {
    const { file, root } = this;
    const [major = 0, minor = 0] = String(root.value.version).split('.').map(Number);
    const isRelative = major > 2 || (major === 2 && minor >= 2);
    const replacements = file.optionalObject(root, 'components');
    const ids = new Set<string>();
    const earlier = new Map<string, { readonly at: number; readonly pose: Pose }>();
    const objects = this.saved.map((object, at): LevelObject => {
      const id = file.name(object, 'id') ?? '';
      if (id !== '') file.claimId(ids, id, 'objects', [...object.path, 'id']);
      const { name } = object.value;
      if (typeof name !== 'string') file.expected('text', name, [...object.path, 'name']);
      if (!('object_type' in object.value)) file.expected('a value', undefined, [...object.path, 'object_type']);

      const parentId = file.optionalText(object, 'parent') || undefined;
      const parent = parentId === undefined ? undefined : earlier.get(parentId);
      if (parentId !== undefined && !parent) {
        file.report(levelNamesNoObject, [...object.path, 'parent'], 'earlier object with the id', parentId);
      }
      const local = this.pose('transform' in object.value ? file.optionalObject(object, 'transform') : object);
      const pose = parent && isRelative ? composePoses(parent.pose, local) : local;
      earlier.set(id, { at, pose });
      const slots = Object.hasOwn(replacements.value, id)
        ? file.objects(replacements, id)
        : file.objects(object, 'component_instances');
      return { id, name: String(name), parent: parent?.at, ...withoutIdentity(pose), ...this.contents(slots) };
    });
    for (const id of Object.keys(replacements.value).filter((key) => !ids.has(key))) {
      file.report(levelPartIgnored, [...replacements.path, id], 'no object has this id');
    }
    return objects;
  }

  /** Reports each sound and input map that the level's components name in vain. */
  checkReferences(): void {
    const { environment, file } = this;
    for (const { kind, name, place } of this.components.references) {
      if (environment.hasAsset(kind, name)) continue;
      file.diagnostics.push(diagnose(missingAsset, place, kind, name, nearMatch(name, environment.assetNames(kind))));
    }
  }

  private contents(slots: readonly At[]): Partial<LevelObject> {
    const { file } = this;
    const components: ResolvedComponent[] = [];
    const forHost: [string, string][] = [];
    let instance: PlacedInstance | undefined;
    for (const slot of slots) {
      const name = file.name(slot, 'class_name');
      const resolved = this.components.slot(slot);
      if (resolved) components.push(resolved);
      else if (name === undefined || slot.value.enabled === false) continue;
      else if (name !== CLASS_INSTANCE) forHost.push([name, JSON.stringify(slot.value.data ?? {})]);
      else if (instance) file.report(levelPartIgnored, slot.path, 'an object runs only its first class here');
      else instance = this.instances.instance(file.optionalObject(slot, 'data'));
    }
    return { ...instance, ...withoutEmpty({ components, for_host: forHost }) };
  }

  private playerInput(settings: At): ResolvedComponent[] | undefined {
    const { file } = this;
    const key = 'player_input_mapping';
    const name = assetName(file.optionalText(settings, key)?.trim() ?? '');
    if (name === '' || !this.environment.systems.includes('input')) return undefined;
    const place = { file: file.source.file, ...file.source.position([...settings.path, key]) };
    this.components.references.push({ kind: 'mapping', name, place });
    return [{ PlayerInputComponent: { mapping: name } }];
  }

  private pose(transform: At): Pose {
    return {
      position: this.triple(transform, 'position') ?? IDENTITY.position,
      rotation: this.triple(transform, 'rotation') ?? IDENTITY.rotation,
      scale: this.triple(transform, 'scale') ?? IDENTITY.scale,
    };
  }

  private triple({ value, path }: At, key: string): Triple | undefined {
    const saved = value[key] ?? undefined;
    return saved === undefined || isTriple(saved) ? saved : this.file.expected(TRIPLE.wanted, saved, [...path, key]);
  }
}

const isTriple = (value: unknown): value is Triple => TRIPLE.accepts(value);

function withoutIdentity({ position, rotation, scale }: Pose): Partial<Pose> {
  const unless = (usual: number, triple: Triple): Triple | undefined =>
    triple.every((part) => part === usual) ? undefined : triple;
  return { position: unless(0, position), rotation: unless(0, rotation), scale: unless(1, scale) };
}
