import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { verifyProgram } from '../../src/ir/verify.ts';
import { type DraftNode, GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import { load, play } from '../engine/compile.ts';
import { Machine } from '../engine/machine.ts';
import { observe } from '../reference/scenario.ts';
import { hasShared, readShared } from '../support/shared.ts';
import { bodyOf, compile, say } from './compile.ts';

type Formula = 'x' | 'y' | 'kept' | number | readonly ['add' | 'subtract', Formula, Formula];

const SOURCES = { x: 5, y: 10, kept: 116 };
const { formula } = fc.letrec<{ formula: Formula }>((tie) => ({
  formula: fc.oneof({ maxDepth: 3 }, fc.constantFrom('x', 'y', 'kept', 1, 100), {
    arbitrary: fc.tuple(fc.constantFrom('add', 'subtract'), tie('formula'), tie('formula')),
    weight: 3,
  }),
}));

function evaluate(formula: Formula): number {
  if (typeof formula !== 'object') return typeof formula === 'number' ? formula : SOURCES[formula];
  const [operator, a, b] = formula;
  return operator === 'add' ? evaluate(a) + evaluate(b) : evaluate(a) - evaluate(b);
}

test('formulas that are pasted many times keep their values', async () => {
  for (let seed = 1; seed <= 25; seed++) {
    const formulas = await fc.sample(formula, { seed, numRuns: 40 });
    const pasted = await fc.sample(fc.constantFrom(...formulas), { seed, numRuns: 120 });
    const g = new GraphBuilder('Pasted').variable('x', 'i64', 5).variable('y', 'i64', 10).variable('kept', 'i64');
    // Each source is an exec node's output, so that it is a local which only the formulas read.
    const setter = (name: string, value: DraftNode) =>
      g.custom(
        `set_${name}`,
        { inputs: { exec: 'exec', value: 'i64' }, outputs: { exec_out: 'exec', value: 'i64' } },
        { value },
      );
    const kept = setter('kept', g.node('add', { a: g.get('x'), b: 111 }));
    const draw = (part: Formula): DraftNode | number => {
      if (typeof part === 'object') return g.node(part[0], { a: draw(part[1]), b: draw(part[2]) });
      return part === 'kept' ? kept : typeof part === 'number' ? part : g.get(part);
    };
    const stores = pasted.map((part, index) => g.variable(`out${index}`, 'i64').set(`out${index}`, draw(part)));
    g.node('begin_play').next(kept, ...stores);
    const { get } = play(g);
    expect(pasted.map((_, index) => Number(get(`out${index}`)))).toEqual(pasted.map(evaluate));
  }
});

test.skipIf(!hasShared)('PastedFormulas meets its scenario', () => {
  const folder = 'faults/valid/PastedFormulas.class';
  const scenario = JSON.parse(readShared(`${folder}/PastedFormulas.test.json`));
  const machine = new Machine(load('PastedFormulas', readShared(`${folder}/graph_save.json`)));
  expect(observe(scenario, { PastedFormulas: machine }).steps).toEqual(scenario.steps);
});

describe('a local that is never set', () => {
  const timerRead = (start: (g: GraphBuilder, timer: DraftNode) => DraftNode[]) => (g: GraphBuilder) => {
    const timer = g.node('native::timer::set');
    const sequence = g.node('sequence').on('Then0', ...start(g, timer));
    g.node('begin_play').next(sequence.on('Then1', g.node('for_loop', { count: timer.out('result') })));
  };

  test('is refused by the verifier', () => {
    const { program } = compile(timerRead((_, timer) => [timer]));
    program!.handlers[0]!.block.shift();
    expect(() => verifyProgram(program!)).toThrow('a local is read, but never set');
  });

  test.each<[string, Parameters<typeof timerRead>[0]]>([
    ['never runs', () => []],
    ['is in a branch that is never taken', (g, timer) => [g.node('branch').on('True', timer)]],
    [
      'is in a routine that only such a branch calls',
      (g, timer) => [g.node('branch').on('True', g.node('sequence').on('Then0', timer).on('Then1', timer))],
    ],
  ])('becomes its default if its node %s', (_, start) => {
    expect(bodyOf(timerRead(start)).join(' ')).toMatch(/^(for %0 below 0 \{ \})?$/);
  });
});

test('a value that only a dropped branch read is dropped, wherever it was set', () => {
  const lines = bodyOf((g) => {
    g.variable('flag', 'bool');
    const timer = g.node('native::timer::set');
    const sequence = g.node('sequence').on('Then0', g.node('branch', { condition: g.get('flag') }).on('True', timer));
    g.node('begin_play').next(sequence.on('Then1', g.node('branch').on('True', say(g, timer.out('result')))));
  });
  expect(lines).toEqual(['if $flag {', 'call native::timer::set(0, false)', '}']);
});
