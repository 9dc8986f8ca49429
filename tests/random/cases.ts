import * as fc from 'fast-check';
import { observe, type Scenario } from '../reference/scenario.ts';
import { VARIABLES } from './data-wires.ts';
import { generateClass, type Recipe, recipes } from './generate.ts';
import { GraphInterpreter, TooMuchWork } from './interpret.ts';

/** `PULSAR_SEEDS=2000` runs that many seeds, from `PULSAR_FIRST_SEED` or 1. */
export function seeds(usual: number) {
  const first = Number(process.env.PULSAR_FIRST_SEED ?? 1);
  return Array.from({ length: Number(process.env.PULSAR_SEEDS ?? usual) }, (_, at) => first + at);
}

function script(name: string): Scenario {
  const paths = ['p', 'q'].flatMap((instance) =>
    ['fuel', ...Object.keys(VARIABLES)].map((each) => `${instance}.${each}`),
  );
  const look = [{ printed: [] }, { errors: 0 }, { expect: Object.fromEntries(paths.map((path) => [path, null])) }];
  return {
    spawn: { p: name, q: name },
    // Exact in binary, so that no deadline depends on rounding.
    dt: 0.125,
    steps: [
      { frames: 1 },
      ...look,
      { set: { 'q.a': 1, 'q.c': 12, 'q.flag': false, 'q.numbers': [4, 1, 3], 'q.words': ['b', 'a'], 'q.fuel': 5 } },
      { call: 'count', on: 'p', fields: { n: 2 } },
      { call: 'say', on: 'q', fields: { word: 'option1', loud: true } },
      { publish: `${name}.ping`, fields: { n: 5 } },
      { publish: `${name}.poke`, to: 'q' },
      { frames: 2 },
      ...look,
      { set: { 'p.other_flag': true, 'p.b': -1, 'p.ratio': 60.5, 'p.fuel': 4 } },
      { call: 'count', on: 'q', fields: { n: -9 } },
      { call: 'poke', on: 'p' },
      { frames: 4 },
      { end: true },
      ...look,
    ],
  };
}

export interface RandomCase {
  name: string;
  recipe: Recipe;
  text: string;
  /** Holds the graph interpreter's results. */
  scenario: Scenario;
  seen: Set<string>;
}

/** Null if the graph does too much work. */
export function caseOf(name: string, recipe: Recipe, inEngine = false): RandomCase | null {
  const text = generateClass(name, recipe);
  const interpreter = new GraphInterpreter(name, text, inEngine);
  try {
    return { name, recipe, text, scenario: observe(script(name), { [name]: interpreter }), seen: interpreter.seen };
  } catch (error) {
    if (error instanceof TooMuchWork) return null;
    throw error;
  }
}

export function caseOfSeed(seed: number) {
  for (const recipe of fc.sample(recipes(0.5), { seed, numRuns: 20, unbiased: true })) {
    const found = caseOf(`Random${seed}`, recipe);
    if (found) return found;
  }
  throw new Error(`every graph of seed ${seed} does too much work`);
}
