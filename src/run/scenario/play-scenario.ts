import type { Type } from '../../graph/types.ts';
import { Refusal, type Report, type Runner, RunnerEnded } from '../runner.ts';
import { matches, type RunnerValue, showValue } from '../values.ts';
import type { Action, Classes, Scenario } from './scenario.ts';

type Of<Kind> = Extract<Report, { kind: Kind }>;

/** Lists and values in a failure are cut here. */
const SHOWN_ITEMS = 12;
const SHOWN_CHARACTERS = 600;

/** Errors after this many are counted by node, so that a runaway class cannot fill memory. */
const STORED_ERRORS = 1000;

/** What has happened since the step that last looked at each kind of thing. */
export class Observations {
  readonly printed: string[] = [];
  readonly logged: string[] = [];
  readonly errors: Of<'error'>[] = [];
  readonly called: Of<'called'>[] = [];

  record(report: Report): void {
    if (report.kind === 'print') this.printed.push(report.text);
    else if (report.kind === 'log') this.logged.push(report.text);
    else if (report.kind === 'error') this.recordError(report);
    else if (report.kind === 'called') this.called.push(report);
  }

  private recordError(error: Of<'error'>): void {
    const isRepeat = (other: Of<'error'>): boolean => other.class === error.class && other.node === error.node;
    const earlier = this.errors.length < STORED_ERRORS ? undefined : this.errors.findLast(isRepeat);
    if (earlier) earlier.count += error.count;
    else this.errors.push({ ...error });
  }
}

export function describeError({ class: name, node, entity, frame, text, count }: Of<'error'>): string {
  const repeats = count > 1 ? ` (${count} times)` : '';
  return `${name}${node === null ? '' : `, node ${node}`} (instance ${entity}, frame ${frame}): ${text}${repeats}`;
}

export interface Failure {
  readonly text: string;
  /** The instance's name and the variable that a failed `expect` step read. */
  readonly instance?: string | undefined;
  readonly variable?: string | undefined;
  /** The run-time error that no step accounts for. */
  readonly error?: Of<'error'> | undefined;
}

/** Reports each failure as it happens. A wrong value does not stop the scenario, but a step that cannot be done does. */
export async function playScenario(
  scenario: Scenario,
  runner: Pick<Runner, 'send' | 'spawn'>,
  seen: Observations,
  classes: Classes,
  onFailure: (failure: Failure) => void,
): Promise<void> {
  for (const step of scenario.steps) {
    try {
      const problem = await play(step, runner, seen, classes);
      if (!problem) continue;
      const query = step.kind === 'expect' && step.query.do === 'get' ? step.query : undefined;
      onFailure({ text: `${step.label}: ${problem}`, instance: query?.entity ?? undefined, variable: query?.name });
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof RunnerEnded)) throw error;
      onFailure({ text: `${step.label}: ${error.message}` });
      break;
    }
  }
  for (const [index, text] of abridge(seen.errors, describeError).entries()) {
    onFailure({ text: `A run-time error that no \`errors\` step accounts for: ${text}`, error: seen.errors[index] });
  }
}

async function play(
  action: Action,
  runner: Pick<Runner, 'send' | 'spawn'>,
  seen: Observations,
  classes: Classes,
): Promise<string | undefined> {
  const show = (value: RunnerValue, type?: Type): string => {
    const text = JSON.stringify(showValue(value, type, classes.dataType));
    return text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text;
  };
  switch (action.kind) {
    case 'spawn':
      await runner.spawn(action.name, action.class);
      return undefined;
    case 'command':
      await runner.send(action.command);
      return undefined;
    case 'restore': {
      const losses = await runner.send({ do: 'restore', name: action.name });
      return Array.isArray(losses) && losses.length > 0
        ? `the save was not restored whole: ${losses.join('; ')}`
        : undefined;
    }
    case 'expect': {
      const { subject, query, type, value, tolerance } = action;
      const actual = await runner.send(query);
      if (matches(actual, value, tolerance)) return undefined;
      const margin = tolerance > 0 ? ` within ${tolerance}` : '';
      return `expected ${subject} to be ${show(value, type)}${margin}, but it is ${show(actual, type)}`;
    }
    case 'printed':
    case 'logged': {
      const actual = seen[action.kind].splice(0);
      // One print of several lines may be written either way.
      const split = (texts: readonly string[]): string[] => texts.flatMap((text) => text.split('\n'));
      return compareLists(`${action.kind} line`, split(actual), split(action.lines), Object.is, show, show);
    }
    case 'errors': {
      const [actual, { expected }] = [seen.errors.splice(0), action];
      if (typeof expected !== 'number') {
        const holds = (error: Of<'error'>, part: string): boolean => describeError(error).includes(part);
        return compareLists(
          'run-time error',
          actual,
          expected,
          holds,
          describeError,
          (part) => `one with ${show(part)}`,
        );
      }
      const total = actual.reduce((sum, { count }) => sum + count, 0);
      if (total === expected) return undefined;
      const list = abridge(actual, describeError).map((error) => `\n  ${error}`);
      return `expected ${expected} run-time error${expected === 1 ? '' : 's'}, but got ${total}${list.join('')}`;
    }
    case 'called': {
      const showCall = ({ name, args }: { name: string; args?: readonly RunnerValue[] }): string =>
        args ? `${name}(${args.map((arg) => show(arg)).join(', ')})` : name;
      return compareLists(
        'call',
        seen.called.splice(0),
        action.calls,
        (actual, { name, args }) => actual.name === name && (!args || matches(actual.args, args, action.tolerance)),
        showCall,
        showCall,
      );
    }
  }
}

/** Names the first difference. */
function compareLists<Actual, Expected>(
  noun: string,
  actual: readonly Actual[],
  expected: readonly Expected[],
  same: (actual: Actual, expected: Expected) => boolean,
  showActual: (item: Actual) => string,
  showExpected: (item: Expected) => string,
): string | undefined {
  let index = 0;
  while (index < actual.length && index < expected.length && same(actual[index]!, expected[index]!)) index++;
  if (index === actual.length && index === expected.length) return undefined;
  const wanted = index < expected.length ? showExpected(expected[index]!) : 'absent';
  const found = index < actual.length ? `it is ${showActual(actual[index]!)}` : 'there is none';
  const all = actual.length > 1 ? `. All of them:\n  ${abridge(actual, showActual).join('\n  ')}` : '';
  return `expected ${noun} ${index + 1} to be ${wanted}, but ${found}${all}`;
}

function abridge<Item>(items: readonly Item[], show: (item: Item) => string): string[] {
  const shown = items.slice(0, SHOWN_ITEMS).map((item) => show(item));
  return items.length > SHOWN_ITEMS ? [...shown, `and ${items.length - SHOWN_ITEMS} more`] : shown;
}
