import { unknownScenarioKey, unknownScenarioName } from '../../diagnostics/catalogue/scenarios.ts';
import type { JsonPath } from '../../diagnostics/diagnostic.ts';
import { nearMatch } from '../../diagnostics/near-match.ts';
import { type At, JsonFile } from '../../graph/json-file.ts';

export function child(parent: At, key: string): At<unknown> {
  return { value: Object.hasOwn(parent.value, key) ? parent.value[key] : undefined, path: [...parent.path, key] };
}

/** A scenario's text, with the checks that its parts share. Each reports what is wrong and gives undefined. */
export class ScenarioFile extends JsonFile {
  unknown(what: string, name: string, known: Iterable<string>, path: JsonPath): undefined {
    this.report(unknownScenarioName, path, what, name, nearMatch(name, known));
    return undefined;
  }

  allowKeys(object: At, owner: string, allowed: readonly string[]): void {
    for (const key of Object.keys(object.value)) {
      if (!allowed.includes(key)) {
        this.report(unknownScenarioKey, [...object.path, key], owner, key, nearMatch(key, allowed));
      }
    }
  }

  /** In the order written, which `JSON.parse` loses for keys such as `"2"`. */
  members(at: At<unknown>): [string, At<unknown>][] {
    const object = this.asObject(at.value, at.path);
    if (!object) return [];
    const members = Object.keys(object.value).map((key): [string, At<unknown>] => [key, child(object, key)]);
    if (!members.some(([key]) => /^\d+$/.test(key))) return members;
    return members.sort(([, a], [, b]) => {
      const [first, second] = [this.source.position(a.path), this.source.position(b.path)];
      return first.line - second.line || first.column - second.column;
    });
  }

  list({ value, path }: At<unknown>): At<unknown>[] | undefined {
    return Array.isArray(value) ? this.items(value, path) : this.expected('a list', value, path);
  }

  text({ value, path }: At<unknown>): string | undefined {
    return typeof value === 'string' ? value : this.expected('text', value, path);
  }

  count({ value, path }: At<unknown>): number | undefined {
    const isCount = typeof value === 'number' && Number.isSafeInteger(value) && value >= 0;
    return isCount ? value : this.expected('a whole number, 0 or more', value, path);
  }

  /** An optional number, 0 or more. */
  amount({ value, path }: At<unknown>, otherwise: number): number {
    if (typeof value === 'number' && Number.isFinite(value) && value >= 0) return value;
    return (value === undefined ? undefined : this.expected('a number, 0 or more', value, path)) ?? otherwise;
  }
}
