import { expect, test } from 'vitest';
import { Replay, showTraced } from '../../src/view/replay/replay.ts';
import { counterTrace } from './samples.ts';

test('each stop is just after a node, and going back undoes it', () => {
  const replay = new Replay(counterTrace());
  const at = (position: number) => {
    replay.seek(position);
    return [replay.node?.node, ...[0, 1].map((instance) => replay.stateOf(instance).variables.get('count')?.value)];
  };
  expect(replay.length).toBe(10);
  expect(at(0)).toEqual(['start', 21, undefined]);
  expect(at(3)).toEqual(['store', 42, undefined]);
  expect(at(4)).toEqual(['say', 42, undefined]);
  expect(at(99)).toEqual(['say', 42, 10]);
  expect(at(2)).toEqual(['product', 21, undefined]);
  expect(replay.stateOf(0).runs.get(2)).toEqual({ stop: 2, inputs: { a: 21, b: 2 }, outputs: { result: 42 } });
  expect(replay.stateOf(0).runs.has(3)).toBe(false);
  expect(replay.output.map(({ stop }) => stop)).toEqual([4, 9]);
});

test('a run stops at the next match in either direction, or at the end', () => {
  const replay = new Replay(counterTrace());
  const stops = ([1, 1, 1, -1, -1, -1] as const).map((direction) => {
    replay.run(direction, (_, node) => node?.node === 'store');
    return replay.position;
  });
  expect(stops).toEqual([3, 8, 9, 8, 3, 0]);
});

test('an error is a stop, and a trace in which nothing ran has none', () => {
  const trace = counterTrace();
  const error = { kind: 'error', frame: 2, instance: 1, node: null, text: 'Out of budget' } as const;
  const replay = new Replay({ ...trace, steps: [...trace.steps, error] });
  replay.run(1, ({ kind }) => kind === 'error');
  expect([replay.position, replay.step, replay.node]).toEqual([10, error, undefined]);
  const empty = new Replay({ ...trace, steps: [] });
  empty.run(1, () => true);
  expect([empty.length, empty.position, empty.step]).toEqual([0, 0, undefined]);
});

test('numbers that JSON cannot hold are shown as numbers', () => {
  const value = [{ int: '9007199254740993' }, { float: 'NaN' }, { some: 'a' }];
  expect(showTraced(value)).toBe('[9007199254740993, NaN, {some: "a"}]');
});
