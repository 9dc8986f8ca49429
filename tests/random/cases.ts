import { observe, type Scenario } from '../reference/scenario.ts';
import { World } from '../reference/world.ts';
import { Dice } from './dice.ts';
import { classes } from './generators/classes.ts';
import { flow } from './generators/flow.ts';
import { formulas } from './generators/formulas.ts';
import { types } from './generators/types.ts';
import { worlds } from './generators/worlds.ts';
import { GraphInterpreter, TooMuchWork } from './interpret.ts';
import { type Recipe, rollRecipe } from './recipe.ts';

const GENERATORS = { Flow: flow, Formulas: formulas, World: worlds, Types: types, Classes: classes };
const ATTEMPTS = 40;

export type Kind = keyof typeof GENERATORS;

/** `PULSAR_KINDS=World,Flow` runs only those generators. */
export const KINDS = (process.env.PULSAR_KINDS?.split(',') ?? Object.keys(GENERATORS)) as Kind[];

/** The kinds that need no project around them. An engine module cannot say what the others do. */
export const PORTABLE_KINDS = KINDS.filter((kind) => kind !== 'Classes');

/** `PULSAR_SEEDS=2000` runs that many seeds, from `PULSAR_FIRST_SEED` or 1. */
export function seeds(usual: number) {
  const first = Number(process.env.PULSAR_FIRST_SEED ?? 1);
  return Array.from({ length: Number(process.env.PULSAR_SEEDS ?? usual) }, (_, at) => first + at);
}

export interface RandomCase {
  kind: Kind;
  name: string;
  recipe: Recipe;
  /** The text of each class, by name. */
  classes: Record<string, string>;
  /** Holds the graph interpreter's results. */
  scenario: Scenario;
  seen: Set<string>;
}

/** Null if the graphs do too much work. */
export function caseOf(kind: Kind, name: string, recipe: Recipe, inEngine = false): RandomCase | null {
  const { classes: texts, script } = GENERATORS[kind].generate(name, recipe);
  const scripts = Object.entries(texts).map(
    ([each, text]) => [each, new GraphInterpreter(each, text, inEngine)] as const,
  );
  const byName = Object.fromEntries(scripts);
  const world = new World(byName);
  try {
    const scenario = observe(script, byName, world);
    const seen = scripts.reduce((all, [, { seen }]) => all.union(seen), world.seen);
    return { kind, name, recipe, classes: texts, scenario, seen };
  } catch (error) {
    if (error instanceof TooMuchWork) return null;
    throw error;
  }
}

export function caseOfSeed(kind: Kind, seed: number, inEngine = false) {
  // Neighbouring states of the dice give overlapping runs of numbers, so the seed is mixed first.
  const dice = new Dice(new Dice(seed).below(2 ** 32));
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const found = caseOf(kind, `${kind}${seed}`, rollRecipe(GENERATORS[kind], dice), inEngine);
    if (found) return found;
  }
  throw new Error(`every graph of ${kind} seed ${seed} does too much work`);
}

/** Leaves out one gene after another, for as long as the case still fails. */
export function shrink(failing: RandomCase, fails: (smaller: RandomCase) => boolean, inEngine = false) {
  let smallest = failing;
  for (let list = 0; list <= failing.recipe.parts.length; list++) {
    for (let at = [failing.recipe.main, ...failing.recipe.parts][list].length - 1; at >= 0; at--) {
      const { layout, main, parts } = smallest.recipe;
      const [shorter, ...rest] = [main, ...parts].map((genes, each) =>
        each === list ? genes.toSpliced(at, 1) : genes,
      );
      const smaller = caseOf(failing.kind, failing.name, { layout, main: shorter, parts: rest }, inEngine);
      if (smaller && fails(smaller)) smallest = smaller;
    }
  }
  return smallest;
}

/** The scenario, and then once more all that follows its `save`. */
export function withRestore(scenario: Scenario): Scenario {
  const at = scenario.steps.findIndex(({ save }) => save);
  return {
    ...scenario,
    steps: [...scenario.steps, { restore: scenario.steps[at].save }, ...scenario.steps.slice(at + 1)],
  };
}
