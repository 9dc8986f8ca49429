import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { load } from '../engine/compile.ts';
import { Machine } from '../engine/machine.ts';
import { observe } from '../reference/scenario.ts';
import { caseOf, caseOfSeed, seeds } from './cases.ts';
import { type Recipe, recipes } from './generate.ts';

function compare(recipe: Recipe) {
  const found = caseOf('Random', recipe, true);
  if (!found) return;
  const { name, text, scenario } = found;
  for (const optimize of [false, true]) {
    const machine = new Machine(load(name, text, { optimize }));
    expect(observe(scenario, { [name]: machine }), `optimize: ${optimize}`).toEqual(scenario);
  }
}

// A failure is shrunk. Pass the recipe that it prints to `generateClass` to get the graph.
it.each(seeds(60))("the engine's module does what the graph interpreter does: seed %i", (seed) => {
  fc.assert(fc.property(recipes(0), compare), { examples: [[caseOfSeed(seed).recipe]], numRuns: 1 });
});
