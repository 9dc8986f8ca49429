import { isDeepStrictEqual } from 'node:util';
import { describe, expect, it } from 'vitest';
import { emitEngineModule } from '../../src/emit/engine/module.ts';
import { loadModules } from '../engine/checker/link.ts';
import { Machine } from '../engine/machine.ts';
import { observe } from '../reference/scenario.ts';
import { caseOfSeed, PORTABLE_KINDS, type RandomCase, seeds, shrink } from './cases.ts';
import { compileCase } from './compile.ts';

function play(found: RandomCase, optimize: boolean) {
  const texts = compileCase(found, optimize).map((program) => {
    const { text, diagnostics } = emitEngineModule(program);
    if (text === null) throw new Error(diagnostics.map(({ message }) => message).join('\n'));
    return [program.name, text];
  });
  const modules = Object.entries(loadModules(Object.fromEntries(texts)));
  return observe(found.scenario, Object.fromEntries(modules.map(([name, module]) => [name, new Machine(module)])));
}

describe.each(PORTABLE_KINDS)("the engine's module does what the graph interpreter does: %s", (kind) => {
  it.each(seeds(100))('seed %i', (seed) => {
    const found = caseOfSeed(kind, seed, true);
    // The optimiser has the more to get wrong, so only every fourth seed is also compiled without it.
    for (const optimize of seed % 4 === 0 ? [true, false] : [true]) {
      const fails = (each: RandomCase) => !isDeepStrictEqual(play(each, optimize), each.scenario);
      if (!fails(found)) continue;
      const smallest = shrink(found, fails, true);
      const hint = `optimize: ${optimize}; \`caseOf\` gives the graphs of ${JSON.stringify(smallest.recipe)}`;
      expect(play(smallest, optimize), hint).toEqual(smallest.scenario);
    }
  });
});
