import { expect, test } from 'vitest';
import { compile, say } from './compile.ts';

const REFUSED = Symbol('refused');

/** `json` is spliced into the file as typed, since the spelling of a number can matter. */
function onPin(type: string, json: string) {
  const draw = (g) => g.variable('v', type).node('begin_play').next(g.set('v', 'HERE'));
  const { program } = compile(draw, { edit: (text) => text.replace('"HERE"', json) });
  return program ? (program.handlers[0]!.block[0] as { value: { value: unknown } }).value.value : REFUSED;
}

function asDefault(type: string, typed: string) {
  const edit = (text: string) => text.replace(/"default_value": null/, `"default_value": ${JSON.stringify(typed)}`);
  const { program } = compile((g) => g.variable('v', type).node('begin_play'), { edit });
  return program ? program.variables[0]!.initial : REFUSED;
}

test.each([
  ['bool', '" true "', true],
  ['bool', '1', REFUSED],
  ['bool', '""', REFUSED],
  ['i64', '3.0', 3],
  ['i64', '-0', 0],
  ['i64', '" -12 "', -12],
  ['i64', '""', 0],
  ['i64', '9007199254740993', 9007199254740993n],
  ['i64', '-9223372036854775808', -(2n ** 63n)],
  ['i64', '9.223372036854776e18', 2n ** 63n - 1n],
  ['i64', '9223372036854775808', REFUSED],
  ['i64', '1e30', REFUSED],
  ['i64', 'null', REFUSED],
  ['u8', '300', 300],
  ['f64', '-0.0', -0],
  ['f64', '"-inf"', -Infinity],
  ['f64', '"NaN"', Number.NaN],
  ['f64', '"0x10"', REFUSED],
  ['f64', 'true', REFUSED],
  ['String', '" \\"a\\" "', ' "a" '],
  ['String', '7', '7'],
  ['String', '7.0', '7.0'],
  ['String', '12345678901234567890', '12345678901234567890'],
  ['String', 'true', 'true'],
  ['String', '{"b": 1.0, "a": [null]}', '{"a":[null],"b":1.0}'],
  ['Vec3', '"(1, 2, 3)"', [1, 2, 3]],
  ['Vec3', '"(.5, +1, 02.)"', [0.5, 1, 2]],
  ['Vec3', '"1,2,3"', [1, 2, 3]],
  ['Vec2', '{"y": 2, "x": 0.1}', [Math.fround(0.1), 2]],
  ['Vec3', '[1, 2]', REFUSED],
  ['Vec3', '[1, 2, 1e300]', REFUSED],
  ['Quat', '""', [0, 0, 0, 1]],
  ['(f32, bool)', '[1.5, true]', [1.5, true]],
  ['Vec<i64>', '[1, 9007199254740993]', [1, 9007199254740993n]],
  ['Vec<i64>', '[1, "two"]', REFUSED],
  ['HashSet<String>', '["🎮", "\\uffff", "b", "b"]', ['b', '\uffff', '🎮']],
  [
    'HashMap<i64, bool>',
    '{"10": true, "9": false}',
    [
      [9, false],
      [10, true],
    ],
  ],
  ['Option<i64>', '4', [4]],
  ['Option<i64>', 'null', []],
  ['Entity', '""', null],
  ['Entity', '"the door"', REFUSED],
])('a %s pin reads %s', (type, json, value) => {
  expect(onPin(type, json)).toEqual(value);
});

test.each([
  ['i64', '12.9', 12],
  ['i64', '1e2', 100],
  ['i64', '+007', 7],
  ['i64', '', 0],
  ['i64', '9007199254740993', 9007199254740993n],
  ['i64', '"5"', 5],
  ['bool', 'TRUE', true],
  ['bool', '1', REFUSED],
  ['f32', '.5', 0.5],
  ['String', '42', '42'],
  ['String', 'True', 'True'],
  ['String', '  hi ', 'hi'],
  ['String', '"  hi "', '  hi '],
  ['Vec3', '(0, 1, 0)', [0, 1, 0]],
  ['Vec<String>', '["(a)", "b"]', ['(a)', 'b']],
  ['Vec<i64>', '[9007199254740993]', [9007199254740993n]],
  ['(i64, String)', '(1, "one")', [1, 'one']],
])('a %s variable defaults to %j', (type, typed, value) => {
  expect(asDefault(type, typed)).toEqual(value);
});

test("a macro input takes the call's literal, then the interface's default, then the inner pin's own", () => {
  const { program } = compile((g) => {
    const macro = g.macro('m', { inputs: { exec: 'exec', a: 'String', b: 'String' }, defaults: { a: 'interface' } });
    const print = (pin: string) => say(macro, 'inner').with({ message: macro.entry.out(pin) });
    macro.entry.next(print('a'), print('b'));
    g.node('begin_play').next(
      g
        .node('sequence')
        .on('Then0', g.call(macro, { a: 'call' }))
        .on('Then1', g.call(macro)),
    );
  });
  const printed = program!.handlers[0]!.block.map(
    (statement) => (statement as { args: { value: unknown }[] }).args[0]!.value,
  );
  expect(printed).toEqual(['call', 'inner', 'interface', 'inner']);
});
