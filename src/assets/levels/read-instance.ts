import {
  classNotRun,
  levelNamesNoClass,
  levelNamesNoObject,
  levelNamesNoVariable,
  levelPartIgnored,
} from '../../diagnostics/catalogue/levels.ts';
import { badLiteral, fractionCut } from '../../diagnostics/catalogue/passes.ts';
import { type Diagnostic, diagnose, type JsonPath } from '../../diagnostics/diagnostic.ts';
import { NameIndex } from '../../diagnostics/name-index.ts';
import { nearMatch } from '../../diagnostics/near-match.ts';
import { constantJson } from '../../emit/bytecode/constants.ts';
import { type At, isObject, JsonFile, type JsonObject } from '../../graph/json-file.ts';
import { readDefault } from '../../graph/read-literal.ts';
import { parseType } from '../../graph/type-parser.ts';
import type { DataType } from '../../nodes/library/metadata.ts';
import { readLiteral } from '../../passes/types/literals.ts';
import { ComponentReader, type ResolvedComponent } from '../components.ts';
import { type LevelEnvironment, type PlaceableClass, type PlacedInstance, withoutEmpty } from './level.ts';

/** A slot of a prefab. It has no data if no system implements its component. */
interface Slot {
  readonly ids: readonly string[];
  readonly component: string;
  readonly data: JsonObject | undefined;
}

/** Reads the classes that a level names, and the changes that its objects make to them. */
export class InstanceReader {
  /** A warning for each class that only the engine can run. They matter only where the level is run. */
  readonly omissions = new Map<string, Diagnostic>();
  private readonly slots = new Map<PlaceableClass, Slot[]>();
  private readonly dataTypes = new Map<string, DataType>();
  private classNames: NameIndex | undefined;
  private readonly file: JsonFile;
  private readonly environment: LevelEnvironment;
  private readonly components: ComponentReader;
  private readonly objects: ReadonlyMap<string, number>;

  /** `objects` has each object's place under its id and its name. */
  constructor(
    file: JsonFile,
    environment: LevelEnvironment,
    components: ComponentReader,
    objects: ReadonlyMap<string, number>,
  ) {
    this.file = file;
    this.environment = environment;
    this.components = components;
    this.objects = objects;
  }

  /** The class that the first of the references finds. `name` is for messages. A plugin's classes are not on disk. */
  findClass(
    references: readonly string[],
    name: string,
    path: JsonPath,
    isOfPlugin = false,
  ): PlaceableClass | undefined {
    const { file, environment } = this;
    const found = references
      .values()
      .map((it) => environment.findClass(it))
      .find(Boolean);
    if (typeof found === 'object') return found;
    if (found || isOfPlugin) {
      const place = (): object => ({ file: file.source.file, ...file.source.position(path) });
      this.omissions.getOrInsertComputed(name, () => diagnose(classNotRun, place(), name));
    } else {
      this.classNames ??= new NameIndex(environment.classNames());
      file.report(levelNamesNoClass, path, name, this.classNames.nearest(name));
    }
    return undefined;
  }

  /** Takes the `data` of a `ClassInstance` component. */
  instance(data: At): PlacedInstance {
    const { file } = this;
    const [id = '', name = ''] = ['class', 'class_name'].map((key) => file.optionalText(data, key)?.trim());
    // The editor saves the component before a class has been chosen for it.
    if (id === '' && name === '') return {};
    const path = [...data.path, name === '' ? 'class' : 'class_name'];
    const placed = this.findClass([id, name].filter(Boolean), name || id, path);
    if (!placed) return {};
    return {
      class: placed.name,
      ...this.variables(placed, file.optionalObject(data, 'variable_overrides')),
      prefab: this.prefab(placed, file.optionalObject(data, 'component_overrides')),
    };
  }

  private variables(placed: PlaceableClass, overrides: At): PlacedInstance {
    const { file } = this;
    const variables: [string, unknown][] = [];
    const references: [string, number][] = [];
    for (const key of Object.keys(overrides.value).sort()) {
      const declared = placed.read()?.variables;
      if (!declared) break;
      const path = [...overrides.path, key];
      const variable = declared.find(({ name }) => name === key) ?? declared.find(({ id }) => id === key);
      if (!variable) {
        file.report(
          levelNamesNoVariable,
          path,
          placed.name,
          key,
          nearMatch(
            key,
            declared.map(({ name }) => name),
          ),
        );
        continue;
      }
      const type = parseType(variable.typeText, { isDataType: (name) => this.dataType(name) !== undefined });
      const saved = readDefault(file, overrides, key, false);
      // A type that is not sound is reported with the class, and a handle has no saved form.
      if (!saved || typeof type === 'string' || type.open || type.kind === 'component') continue;
      if (type.kind === 'entity') {
        if (typeof saved.value !== 'string' || saved.value === '') continue;
        const object = this.objects.get(saved.value);
        if (object !== undefined) references.push([variable.name, object]);
        else file.report(levelNamesNoObject, path, 'object', saved.value, nearMatch(saved.value, this.objects.keys()));
        continue;
      }
      const { value, problem, cut } = readLiteral(saved, type.runtime, this.dataType);
      const subject = `Variable \`${variable.name}\``;
      if (problem) file.report(badLiteral, path, subject, problem);
      else if (cut !== undefined) file.report(fractionCut, path, subject, cut);
      const json = constantJson(type.runtime, value, [...this.dataTypes.values()]);
      variables.push([variable.name, JSON.parse(json, keepingDigits)]);
    }
    return withoutEmpty({ variables, references });
  }

  private readonly dataType = (name: string): DataType | undefined => {
    const found = this.environment.dataType(name);
    if (found) this.dataTypes.set(name, found);
    return found;
  };

  /** Undefined if the level leaves the systems' components as the prefab has them. */
  private prefab(placed: PlaceableClass, overrides: At): ResolvedComponent[] | undefined {
    const { file } = this;
    const changed = new Map<Slot, JsonObject | 'removed'>();
    for (const key of Object.keys(overrides.value)) {
      if (!placed.read()) break;
      const slot = this.slotsOf(placed).find(({ ids }) => ids.includes(key.trim()));
      const patch = file.optionalObject(overrides, key);
      if (!slot) file.report(levelPartIgnored, patch.path, `the prefab of \`${placed.name}\` has no such slot`);
      else if (slot.data && patch.value.__removed === true) changed.set(slot, 'removed');
      else if (slot.data) changed.set(slot, { ...slot.data, ...this.components.data(slot.component, patch) });
    }
    if (changed.size === 0) return undefined;
    const components: ResolvedComponent[] = [];
    for (const [at, slot] of this.slotsOf(placed).entries()) {
      const data = changed.get(slot) ?? slot.data;
      // Graphs reach a slot by its place among those of its type, so the later ones must keep theirs.
      const isLastOfType = this.slotsOf(placed).findLastIndex(({ component }) => component === slot.component) === at;
      if (typeof data === 'object') components.push({ [slot.component]: data });
      else if (data === 'removed' && !isLastOfType) components.push({ [slot.component]: { enabled: false } });
    }
    return components;
  }

  private slotsOf(placed: PlaceableClass): Slot[] {
    return this.slots.getOrInsertComputed(placed, () => {
      const { slots = [], prefab = '{}' } = placed.read() ?? {};
      // The prefab's own faults are reported with its class.
      const file = new JsonFile(prefab, '');
      const saved = isObject(file.root) ? file.objects({ value: file.root, path: [] }, 'components') : [];
      const reader = new ComponentReader(file, this.environment.systems);
      return slots.map(({ id, aliases, component }, at) => {
        const slot = saved[at];
        return { ids: [id, ...aliases], component, data: slot && reader.slot(slot)?.[component] };
      });
    });
  }
}

/** An int may have more digits than a JavaScript number holds. */
function keepingDigits(_: string, value: unknown, { source = '' }: { source?: string } = {}): unknown {
  return typeof value === 'number' && !Number.isSafeInteger(value) ? JSON.rawJSON(source) : value;
}
