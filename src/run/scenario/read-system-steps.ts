import { type ComponentKind, componentsOf } from '../../assets/components.ts';
import { KEY_AXES } from '../../assets/keys.ts';
import { number, vector } from '../../assets/properties.ts';
import { stepNeedsSystem } from '../../diagnostics/catalogue/systems.ts';
import type { At } from '../../graph/json-file.ts';
import { FLOAT, listOf, makeType, STRING } from '../../graph/types.ts';
import { compareBytes } from '../../ir/constants.ts';
import type { SystemName } from '../../nodes/library/systems.ts';
import type { Command } from '../runner.ts';
import { floatValue } from '../values.ts';
import type { Action, Classes, Expectation, Subject } from './scenario.ts';
import type { ScenarioFile } from './scenario-file.ts';

const PAIR = vector(2);
const FLOATS = listOf(FLOAT);

/** Reads the steps that drive the systems or look at them. */
export class SystemStepReader {
  private readonly components: ReadonlyMap<string, ComponentKind>;
  private readonly file: ScenarioFile;
  private readonly classes: Classes;

  constructor(file: ScenarioFile, classes: Classes) {
    this.file = file;
    this.classes = classes;
    this.components = componentsOf(classes.systems?.enabled ?? []);
  }

  /** `key` is `<Component>.<property>`, of the instance's first component of that type. */
  subject(entity: string, key: string): Subject | undefined {
    const [component = '', name = '', ...rest] = key.split('.');
    const type = rest.length === 0 && this.components.get(component)?.properties[name]?.type;
    if (!type) return undefined;
    const place = { entity, component, name };
    return {
      type,
      query: { do: 'get_property', ...place },
      write: (value): Command => ({ do: 'set_property', ...place, value }),
    };
  }

  propertyNames(): string[] {
    return [...this.components].flatMap(([name, { properties }]) =>
      Object.keys(properties).map((it) => `${name}.${it}`),
    );
  }

  input(at: At<unknown>): Action[] {
    if (!this.needs('input', 'input', at)) return [];
    return this.file.members(at).flatMap(([key, { value, path }]): Action | [] => {
      const axes = KEY_AXES.get(key);
      if (axes === undefined) return this.file.unknown('key', key, KEY_AXES.keys(), path) ?? [];
      // A plain 0 also lets go of a stick.
      const isSound =
        axes === 1 ? number.accepts(value) || typeof value === 'boolean' : PAIR.accepts(value) || value === 0;
      if (!isSound) return this.file.expected(axes === 1 ? 'a number or a boolean' : '`[x, y]`', value, path) ?? [];
      const [x = 0, y = 0] = [value].flat().map(Number);
      return { kind: 'command', command: { do: 'input', key, x, y } };
    });
  }

  /** A list gives each sound's path, the oldest first. An object gives each path its gain. */
  playing(at: At<unknown>, tolerance: number): Expectation[] {
    if (!this.needs('playing', 'audio', at)) return [];
    const { file } = this;
    const expectation = { kind: 'expect', subject: 'the sounds that are playing', tolerance } as const;
    if (Array.isArray(at.value)) {
      const value = file.items(at.value, at.path).map((item) => this.sound(file.text(item), item));
      return [{ ...expectation, query: { do: 'playing' }, type: listOf(STRING), value }];
    }
    const gains = file.members(at).sort(([a], [b]) => compareBytes(a, b));
    const map = gains.map(([path, gain]) => [this.sound(path, gain), floatValue(file.amount(gain, 0))] as const);
    return [
      { ...expectation, query: { do: 'gains' }, type: makeType('map', 'BTreeMap', [STRING, FLOAT]), value: { map } },
    ];
  }

  loudness({ value, path }: At<unknown>, tolerance: number): Expectation[] {
    if (!this.needs('loudness', 'audio', { value, path })) return [];
    const peaks = typeof value === 'number' ? [value, value] : value;
    if (!PAIR.accepts(peaks)) return this.file.expected('a number or `[left, right]`', value, path) ?? [];
    const subject = 'the loudness on the left and the right';
    const expected = [peaks].flat().map((peak) => floatValue(Number(peak)));
    return [{ kind: 'expect', subject, query: { do: 'loudness' }, type: FLOATS, value: expected, tolerance }];
  }

  private sound(path: string | undefined, at: At<unknown>): string {
    const known = this.classes.systems?.names.sound ?? [];
    if (path !== undefined && !known.includes(path)) this.file.unknown('sound', path, known, at.path);
    return path ?? '';
  }

  private needs(step: string, system: SystemName, { path }: At<unknown>): boolean {
    const isOn = this.classes.systems?.enabled.includes(system) ?? false;
    if (!isOn) this.file.report(stepNeedsSystem, path, step, system);
    return isOn;
  }
}
