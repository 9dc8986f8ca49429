import * as v from 'valibot';
import { DEFAULT_DT } from './scenario.ts';

/*
 * The shape of a scenario file. The reader takes the keys that it allows from here, and editors get the same shape from
 * templates/scenario.schema.json, which `npm run generate` writes. Names and values are checked by the reader, since
 * they depend on the compiled classes.
 */

function described<Schema extends v.GenericSchema>(description: string, schema: Schema): v.GenericSchema {
  return v.pipe(schema, v.description(description));
}

const text = v.string();
const texts = v.array(text);
const amount = v.pipe(v.number(), v.minValue(0));
const count = v.pipe(amount, v.integer());
const pair = v.pipe(v.array(v.number()), v.length(2));
const vector = v.optional(v.pipe(v.array(v.number()), v.length(3)));
const value = described('A value, written by its type: see docs/guide/testing.md.', v.unknown());
const values = v.record(text, value);
const fields = v.optional(described("By name. One that is left out has its type's default.", values));
const tolerance = v.optional(described('How far a float may be from the expected one.', amount));

export const INSTANCE = v.strictObject({
  class: text,
  variables: v.optional(values),
  position: vector,
  rotation_degrees: vector,
  scale: vector,
});
const spawn = described(
  'Classes by instance name. They start in this order, in the next frame.',
  v.record(text, v.union([text, INSTANCE])),
);

const answer = v.union([v.strictObject({ returns: v.optional(value) }), v.strictObject({ fails: text })]);
const stubs = described(
  'Answers by host function or async node. A list is given in turn, and its last repeats.',
  v.record(text, v.union([answer, v.pipe(v.array(answer), v.minLength(1))])),
);

/** Each kind of step: the value of the key that names it, and the further keys that it takes. */
const STEPS = {
  frames: [described('Runs this many frames.', count), { dt: v.optional(amount) }],
  publish: [
    described('Queues an event.', text),
    {
      to: v.optional(described('An instance, for its self scope.', v.union([text, v.array(v.unknown())]))),
      to_class: v.optional(text),
      fields,
    },
  ],
  call: [described('Runs an entry point or a custom event at once.', text), { on: text, fields }],
  spawn: [spawn],
  despawn: [described('Despawns an instance.', text)],
  end: [described('Runs end_play on every instance that has not had it.', v.literal(true))],
  set: [described('Writes values, by instance.variable.', values)],
  save: [described('Keeps the whole world under a name, through its saved form.', text)],
  restore: [described('Goes back to the save of this name.', text)],
  stubs: [stubs],
  input: [
    described(
      'Sets keys and axes, such as Keyboard.KeyW, which stay so until they are set again.',
      v.record(text, v.union([v.number(), v.boolean(), pair])),
    ),
  ],
  playing: [
    described(
      "The sounds that are playing: their paths, the oldest first, or each path's gain at the listener.",
      v.union([texts, v.record(text, amount)]),
    ),
    { tolerance },
  ],
  loudness: [
    described(
      "The peak of the last frame's samples, from 0 to 1: one for both sides, or left and right.",
      v.union([amount, pair]),
    ),
    { tolerance },
  ],
  expect: [described('Compares values, by instance.variable.', values), { tolerance }],
  alive: [described("Whether each instance's entity is alive.", v.record(text, v.boolean()))],
  printed: [described('The lines printed since the last such step.', texts)],
  logged: [described('The messages logged since the last such step.', texts)],
  errors: [
    described(
      "The run-time errors since the last such step: how many, or a part of each one's text.",
      v.union([count, texts]),
    ),
  ],
  called: [
    described(
      'The host functions called since the last such step: a name, or a list of the name and the arguments.',
      v.array(v.union([text, v.array(v.unknown())])),
    ),
    { tolerance },
  ],
} satisfies Record<string, [main: v.GenericSchema, further?: v.ObjectEntries]>;

export type StepKind = keyof typeof STEPS;

export function isStepKind(key: string): key is StepKind {
  return Object.hasOwn(STEPS, key);
}

export const STEP_KINDS: readonly StepKind[] = Object.keys(STEPS).filter(isStepKind);

export function stepEntries(kind: StepKind): v.ObjectEntries {
  const [main, further] = STEPS[kind];
  return { [kind]: main, ...further, description: v.optional(text) };
}

export const SCENARIO = v.strictObject({
  $schema: v.optional(text),
  description: v.optional(text),
  level: v.optional(
    described("A level to start with, from the project's root. Its objects answer to their names.", text),
  ),
  spawn: v.optional(spawn),
  dt: v.optional(described('Seconds of game time in a frame.', amount), DEFAULT_DT),
  seed: v.optional(described('The seed of random nodes.', v.union([count, v.object({ int: text })]))),
  tolerance,
  budget: v.optional(described('The loop passes and dispatches that one invocation may take without waiting.', count)),
  files: v.optional(
    described('Text by path. File nodes then work in a fresh folder that holds these.', v.record(text, text)),
  ),
  stubs: v.optional(stubs),
  steps: v.array(v.union(STEP_KINDS.map((kind) => v.strictObject(stepEntries(kind))))),
});
