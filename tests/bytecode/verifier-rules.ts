// biome-ignore lint/suspicious/noExplicitAny: the point is to write what the format does not allow.
type Json = any;

const [N, FLAG, TEXT, TEMPORARY, CONSTANT, PARAM, FLOAT, OPTION] = [0, 8, 16, 24, 32, 40, 48, 56];
const ONE = [1, 0, 0, 0, 0, 0, 0, 0];

const variable = (name: string, data_type: string, offset: number, default_value: number[]) => {
  const size = default_value.length;
  return { name, id: name, data_type, size, align: size, offset, default_value };
};

const call = (node_type: string, input_offsets: number[], output_offset: number) => ({
  Call: { fn_ptr: 0, node_type, input_offsets, output_offset, has_output: true, type_slot_offsets: [] },
});

const setTemporary = { InitBytes: { offset: TEMPORARY, bytes: ONE } };

/** Adds 1 to `n` in each tick. It has a slot of each role. */
export function soundFile(): Json {
  return {
    version: 1,
    pulsar_format: 2,
    source_class: 'Sound',
    arena_size: 1024,
    variables: [
      variable('n', 'i64', N, Array(8).fill(0)),
      variable('flag', 'bool', FLAG, [0]),
      { ...variable('text', 'String', TEXT, Array(8).fill(0)), initial: 'hello' },
    ],
    types: ['i64', 'String', 'f64', 'Option<i64>'],
    temporaries: [TEMPORARY, 0],
    constants: [[CONSTANT, 1, 'constant']],
    scopes: [{ locals: [PARAM, 0, FLOAT, 2], defaulted: [OPTION, 3] }],
    data_types: {},
    node_pins: {},
    events: [],
    layout: [],
    kept: [],
    subscriptions: [],
    event_programs: {
      tick: { name: 'tick', scope: 0, params: [], instructions: [{ Gosub: 0 }, 'Return'] },
      on_hit: { name: 'on_hit', scope: 0, params: [PARAM], instructions: [] },
    },
    routines: [[setTemporary, call('add', [N, TEMPORARY], N)]],
  };
}

const set = (path: string, value: unknown) => (file: Json) => {
  const keys = path.split('.');
  const last = keys.pop()!;
  keys.reduce((inner, key) => inner[key], file)[last] = value;
};

const code = (...instructions: unknown[]) => set('event_programs.tick.instructions', instructions);
const publish = (channel: string, input_offsets: number[]) => ({ Publish: { event: 'E', channel, input_offsets } });
const callback = (node_type: string, labels: number[]) => ({
  Callback: { node_type, input_offsets: [TEXT], output_offset: 0, has_output: false, labels },
});

/** How to break the sound file, or other text to load, and what the refusal must say. */
export const BROKEN_FILES: Record<string, [damage: (file: Json) => unknown, message: string]> = {
  'the text is cut short': [(file) => JSON.stringify(file).slice(0, -9), 'the file is not JSON'],
  'arrays nest without end': [() => '['.repeat(1e6), 'the file is not JSON'],
  'the format is newer': [set('pulsar_format', 3), 'the file is in format 3, and this VM reads format 2'],
  'the editor wrote it': [set('pulsar_format', undefined), '`pulsar` did not write it'],
  'the version is not 1': [set('version', 2), '`version` is not 1'],
  'a key is missing': [set('variables.1.offset', undefined), 'variables[1]: `offset` is missing'],
  'a slot is outside the arena': [set('arena_size', 60), 'offset 56 lies outside the arena of 60 bytes'],
  'slots overlap': [set('variables.1.offset', 4), 'offset 4 overlaps'],
  'a slot is misaligned': [set('temporaries', [100, 0]), 'offset 100 is not aligned'],
  'a size is wrong': [set('variables.0.size', 4), 'a slot of type i64 has size 8'],
  'a type is malformed': [set('types.1', 'Vec<i64'), '"Vec<i64" is not a type'],
  'a type nests too deep': [set('types.1', `${'Vec<'.repeat(1e5)}i64${'>'.repeat(1e5)}`), 'is not a type'],
  'a type is not listed': [set('temporaries', [TEMPORARY, 9]), 'there is no type 9'],
  'a default has another type': [set('variables.2.initial', 7), 'expected a string'],
  "a game's type is unknown": [set('data_types', { Gem: 'Gem()' }), 'the game has no type `Gem`'],
  "a game's type has changed": [set('data_types', { Element: 'Fire()' }), '`Fire()` in the class but `Fire() | Ice('],
  "a node's pins have changed": [
    set('node_pins', { wrap: '(other)' }),
    '`wrap` has the pins `(other)` in the class but `(',
  ],
  'a kept value is a variable': [set('kept', [['n1.result', N]]), 'the slot at offset 0 is not a local'],
  'a layout has an unknown entry': [set('layout', [['pause', 'n1']]), 'layout[0]: expected an entry of a layout'],
  'a scope is unknown': [set('event_programs.tick.scope', 1), 'there is no scope 1'],
  'a parameter is not a local': [set('event_programs.on_hit.params', [N]), 'is not a local of scope 0'],
  'tick takes an int': [set('event_programs.tick.params', [PARAM]), '`tick` takes one f64'],
  'two programs share a name': [set('event_programs.on_hit.name', 'tick'), 'two programs are named "tick"'],
  'a subscription has no program': [
    set('subscriptions', [{ event: 'E', program: 'x', scope: 'self' }]),
    'no program "x"',
  ],
  'an instruction is unknown': [code('Halt'), 'program "tick": instruction 0 (Halt): there is no such instruction'],
  'an instruction has two keys': [code({ Jump: 0, Label: 0 }), 'an object with one key'],
  'an offset is no slot': [code(call('add', [N, 4], N)), 'no slot starts at offset 4'],
  'an offset is negative': [code(call('add', [N, -8], N)), 'expected an index'],
  'bytes are too few': [code({ InitBytes: { offset: N, bytes: [1] } }), '1 bytes are not a value of type i64'],
  'bytes forge a handle': [code({ InitBytes: { offset: TEXT, bytes: ONE } }), 'not a value of type String'],
  'a byte is too large': [code({ InitBytes: { offset: FLAG, bytes: [256] } }), 'expected a byte'],
  'a handle is copied as bytes': [
    code({ LoadVar: { source_offset: CONSTANT, output_offset: TEXT, size: 8 } }),
    'not a value of type String',
  ],
  'a copy changes type': [
    code({ StoreVar: { input_offset: N, target_offset: FLOAT, size: 8 } }),
    'expected a slot of type f64, but it is i64',
  ],
  'a constant is written': [code({ Clone: { input_offset: TEXT, output_offset: CONSTANT } }), 'is a constant'],
  'a temporary is read first': [code(call('add', [N, TEMPORARY], N)), 'holds no value'],
  'a temporary is overwritten': [code(setTemporary, setTemporary), 'still holds a value'],
  'a temporary outlives its run': [code(setTemporary, { Gosub: 0 }), 'a temporary still holds a value'],
  'a label is missing': [code({ Jump: 3 }), 'label 3 is not defined'],
  'a label is repeated': [code({ Label: 3 }, { Label: 3 }), 'label 3 is defined twice'],
  'a condition is an int': [code({ JumpIf: { condition_offset: N, true_label: 0, false_label: 0 } }), 'type bool'],
  'a node is unknown': [code(call('warp', [], N)), 'the game was built without the node "warp"'],
  'a node lacks an input': [
    code(call('add', [N], N)),
    '`add` is (i64, i64) -> i64 in the game, but the class calls it as (i64) -> i64',
  ],
  'a node is given another type': [code(call('add', [N, N], FLOAT)), 'calls it as (i64, i64) -> f64'],
  'a generic has two types': [code(call('wrap', [FLOAT], OPTION)), '`wrap` is (T) -> Option<T> in the game'],
  'a callback is called plainly': [code(call('each_letter', [TEXT], N)), 'needs `Callback`'],
  'a callback lacks an output': [code(callback('each_letter', [0])), 'does not run 1 outputs'],
  'a routine is unknown': [code({ Gosub: 1 }), 'there is no routine 1'],
  'a routine recurses': [set('routines', [[{ Gosub: 0 }]]), 'a routine may only call those after it'],
  'a dispatch has no program': [code({ Dispatch: { program: 'x', input_offsets: [] } }), 'there is no program "x"'],
  'a dispatch has wrong arguments': [
    code({ Dispatch: { program: 'on_hit', input_offsets: [TEXT] } }),
    '"on_hit" takes (i64), but is given (String)',
  ],
  'a wait is given an int for seconds': [code({ Wait: { until: 'seconds', input_offset: N } }), 'type f64'],
  'an event is sent to a string': [code(publish('send', [TEXT])), 'type Entity'],
  'a conversion does not exist': [code({ Convert: { input_offset: FLOAT, output_offset: N } }), 'from f64 to i64'],
  'a part does not exist': [code({ Part: { index: 2, input_offset: OPTION, output_offset: N } }), 'has no part 2'],
  'an operator does not exist': [
    code({ Operate: { operator: 'add', input_offsets: [TEXT, TEXT], output_offset: TEXT } }),
    'there is no operator "add" on String',
  ],
  'a trace lacks a pin': [code({ Trace: { phase: 'enter', pins: [], input_offsets: [N], node: 'n' } }), '0 pins'],
  'a busy range does not end': [code({ BeginBusy: { offset: FLAG } }), 'has no `EndBusy`'],
  'a busy range does not begin': [code('EndBusy'), 'there is no `BeginBusy`'],
};
