import { describe, expect, test } from 'vitest';
import { BOOL, INT } from '../../src/graph/types.ts';
import { printProgram } from '../../src/ir/print.ts';
import { bodyOf, codeOf, compile, type Draw, say, withGameNodes } from './compile.ts';

describe('merges', () => {
  test('one that every arm ends in runs after the branch', () => {
    const draw: Draw = (g) => {
      const after = say(g, 'after');
      const choice = g.variable('c', 'bool').node('branch', { condition: g.get('c') });
      g.node('begin_play').next(choice.on('True', say(g, 'yes'), after).on('False', after));
    };
    expect(bodyOf(draw)).toEqual(['if $c {', 'call println("yes")', '}', 'call println("after")']);
  });

  test('one that two events reach is one routine, with one piece of state', () => {
    const draw: Draw = (g) => {
      const once = g.node('do_once').on('Then', say(g, 'once'));
      g.node('begin_play').next(once);
      g.node('on_tick').next(once);
    };
    const code = codeOf(draw);
    expect(code.filter((line) => line === 'gosub routine0')).toHaveLength(2);
    expect(code.filter((line) => line.includes('println'))).toHaveLength(1);
    expect(compile(draw).program!.variables.map(({ id }) => id)).toEqual(['bp-state:do_once:n1']);
  });
});

describe('generics', () => {
  test('a fraction among whole literals makes a list of floats', () => {
    const { diagnostics, program } = compile((g) => {
      const first = g.node('array_push', { array: g.node('array_new'), item: 1 });
      const second = g.node('array_push', { array: first, item: 2.5 });
      g.node('begin_play').next(first, second, say(g, second));
    });
    expect(diagnostics).toEqual([]);
    expect(printProgram(program!)).toContain('2.5');
  });

  const typesIn = (draw: Draw) =>
    bodyOf(draw, { optimize: false }).flatMap((line) => /^%\d+: (.*?) =/.exec(line)?.[1] ?? []);

  test('are inferred backwards from the pin that a value goes to', () => {
    const draw: Draw = (g) => {
      const push = g.variable('list', 'Vec<f32>').node('array_push', { array: g.node('array_new'), item: 1 });
      g.node('begin_play').next(push, g.set('list', push.out('result')));
    };
    expect(typesIn(draw)).toEqual(['Vec<f64>']);
  });

  test('let an item convert to the type of its list', () => {
    const draw: Draw = (g) => {
      g.variable('names', 'Vec<String>').variable('ids', 'Vec<i64>');
      const item = g.node('array_first', { array: g.get('ids') }).out('value');
      g.node('begin_play').next(g.node('array_push', { array: g.get('names'), item }));
    };
    expect(bodyOf(draw, { optimize: false })).toEqual([
      'limit items($names) + 1',
      '%0: Vec<String> = array_push($names, (array_first($ids).1 as String))',
    ]);
  });

  test('prefer a literal to a String pin, which takes anything', () => {
    const draw: Draw = (g) => {
      const push = g.node('array_push', { array: g.node('array_new'), item: 5 });
      g.node('begin_play').next(push, say(g, g.node('array_last', { array: push.out('result') }).out('value')));
    };
    expect(typesIn(draw)).toEqual(['Vec<i64>']);
  });
});

test("a game's conversion node is a coercion", () => {
  const conversion = { from: INT, to: BOOL, lossless: true };
  const nodes = withGameNodes({
    name: 'truthy',
    kind: 'pure',
    params: [{ name: 'n', type: INT }],
    returns: BOOL,
    conversion,
  });
  const draw: Draw = (g) =>
    g
      .variable('n', 'i64')
      .node('begin_play')
      .next(g.node('print_bool', { value: g.get('n') }));
  expect(bodyOf(draw, { environment: { nodes } })).toEqual(['%0: bool = call truthy($n)', 'call print_bool(%0)']);
});

test('the strict setting keeps the lossless conversions', () => {
  const draw: Draw = (g) => {
    g.variable('small', 'i16').variable('wide', 'i64').variable('real', 'f32');
    g.node('begin_play').next(
      g.set('wide', g.get('small')),
      g.set('real', g.get('small')),
      g.set('small', g.get('wide')).named('x'),
    );
  };
  const { diagnostics } = compile(draw, { coercions: { strict: 'error', custom: [] } });
  expect(diagnostics.map(({ node }) => node)).toEqual(['x']);
});

test('older spellings of nodes and pins resolve', () => {
  const draw: Draw = (g) => {
    const sum = g
      .custom('math.add', { inputs: { sum_a: 'i64', _b: 'i64' }, outputs: { sum_result: 'i64' } })
      .named('sum');
    const loop = g.custom('for_loop', {
      inputs: { exec: 'exec', count: 'i64' },
      outputs: { loop_body: 'exec', completed: 'exec', index: 'i64' },
    });
    const choice = g.custom('if_else', { inputs: { exec: 'exec', condition: 'bool' }, outputs: { else: 'exec' } });
    sum.with({
      sum_a: g.custom('make_literal_int', { inputs: { value: 'i64' }, outputs: { result: 'i64' } }, { value: 2 }),
      _b: 3,
    });
    loop
      .with({ count: sum })
      .on('loop_body', say(g, loop.out('index')))
      .on('completed', choice.on('else', say(g, 'no')));
    g.custom('on_destroy', { outputs: { Body: 'exec' } }).next(loop);
  };
  expect(codeOf(draw)).toEqual([
    'handler end_play() {',
    'for %0 below 5 {',
    'call println((%0 as String))',
    '}',
    'call println("no")',
    '}',
  ]);
});

test('component nodes become typed host calls on the own component', () => {
  const { program } = compile((g) => {
    const power = g.host('comp_get_prop::Light::power', { returns: 'f32', pure: true });
    g.node('begin_play').next(g.host('comp_set_prop::Light::range', { params: { value: 'Any' } }, { value: power }));
  });
  const signatures = program!.nodes.map(({ name, params, returns }) => [
    name,
    params.map(({ type }) => type.text),
    returns.text,
  ]);
  expect(signatures).toEqual([
    ['native::Light::get_power', ['Light'], 'f64'],
    ['native::Light::set_range', ['Light', 'f64'], '()'],
  ]);
});

test('code stays linear when every link of a long pure chain is read after a write', () => {
  const sizeOf = (links: number) => {
    const { program } = compile((g) => {
      let value = g.variable('n', 'i64').get('n');
      let last = g.node('begin_play');
      for (let link = 0; link < links; link++) {
        value = g.node('add', { a: value, b: link });
        last = last.next(g.set('n', value));
      }
    });
    return printProgram(program!).length;
  };
  expect(sizeOf(1600) / sizeOf(400)).toBeLessThan(5);
});
