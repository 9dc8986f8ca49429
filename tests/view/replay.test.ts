import { expect, test } from 'vitest';
import type { Trace, TraceStep } from '../../src/run/trace-format.ts';
import { parseTrace } from '../../src/view/replay/parse-trace.ts';
import { Replay, showTraced } from '../../src/view/replay/replay.ts';
import { counterTrace } from './samples.ts';

const withSteps = (steps: TraceStep[], more: Partial<Trace> = {}) =>
  new Replay({ ...counterTrace(), steps: [...counterTrace().steps, ...steps], ...more });

const countsAt = (replay: Replay, stop: number) =>
  [0, 1].map((instance) => replay.variablesAt(replay.stops[stop]!, instance)[0]?.last.value);

test('each stop is just after a node, and shows nothing that came later', () => {
  const replay = withSteps([{ kind: 'variables', frame: 2, instance: 1, values: { count: 99 } }]);
  expect(replay.stops.map(({ node }) => node?.node).slice(0, 5)).toEqual(['start', 'read', 'product', 'store', 'say']);
  expect([0, 2, 3, 4, 9].map((stop) => countsAt(replay, stop))).toEqual([
    [21, undefined],
    [21, undefined],
    [42, undefined],
    [42, undefined],
    [42, 10],
  ]);
  expect(replay.runsAt(replay.stops[2]!, 0).at(-1)).toMatchObject({
    node: { node: 'product' },
    inputs: { a: 21, b: 2 },
    outputs: { result: 42 },
  });
  expect(replay.output).toMatchObject([
    { stop: 4, instance: 0 },
    { stop: 9, instance: 1 },
  ]);
  expect(replay.variablesAt(replay.stops[9]!, 1)).toMatchObject([
    { last: { stop: 8 }, previous: { stop: 5, value: 5 } },
  ]);
});

test('a replay opens at its first failure, on the node that last wrote the variable', () => {
  const failure = { text: 'Wrong', after: counterTrace().steps.length, frame: 2, instance: 'first', variable: 'count' };
  const replay = withSteps([], { failures: [failure] });
  expect(replay.stops[replay.opening]).toMatchObject({
    index: 10,
    kind: 'failure',
    instance: 0,
    node: { node: 'store' },
  });
});

test('an error is one stop, also if it fails the scenario, and a trace in which nothing ran has none', () => {
  const error = { kind: 'error', frame: 2, instance: 1, node: null, text: 'Out of budget' } as const;
  const failures = [{ text: 'Unaccounted for', after: counterTrace().steps.length + 1, frame: 2 }];
  for (const replay of [withSteps([error]), withSteps([error], { failures })]) {
    expect(replay.stops.slice(replay.opening)).toMatchObject([{ index: 10, kind: 'error', node: undefined }]);
  }
  expect(new Replay({ ...counterTrace(), steps: [] }).stops).toEqual([]);
});

test('a trace is read as people save it, and refused if it is cut off', () => {
  const text = JSON.stringify(counterTrace(), null, 2);
  expect(parseTrace(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual(counterTrace());
  expect(parseTrace(text.slice(0, 200))).toContain('cut short');
});

test('numbers that JSON cannot hold are shown as numbers', () => {
  const value = [{ int: '9007199254740993' }, { float: 'NaN' }, { some: 'a' }];
  expect(showTraced(value)).toBe('[9007199254740993, NaN, {some: "a"}]');
});
