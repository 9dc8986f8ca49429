import { defineFault } from '../diagnostic.ts';

const pass = 'engine-module';

export const NO_ENGINE_NATIVE = defineFault({
  code: 'E0501',
  pass,
  title: 'The engine cannot call this node',
  explanation:
    'The engine binds a Rust node only if it is not generic, has at most six inputs, uses plain values and collections, and fires at most one exec output. One import that it cannot link makes it reject the whole class.',
  help: 'Change the node to fit, or build this class for the `bytecode` or `rust` target.',
  message: (node: string, reason: string) => `The engine cannot call \`${node}\`: ${reason}.`,
});

export const NO_ENGINE_TYPE = defineFault({
  code: 'E0502',
  pass,
  title: 'The engine has no such type',
  explanation:
    "The engine's scripts cannot hold a map whose keys are not booleans, integers or strings, nor a struct or an enum with an array of fixed length in it.",
  help: 'Use tuples, lists and maps of plain values, or build this class for the `bytecode` or `rust` target.',
  message: (type: string, variable: string | null) =>
    `The engine's scripts cannot hold a \`${type}\`${variable === null ? '' : `, which the variable \`${variable}\` needs`}.`,
});

export const ENGINE_EVENT_FIELD = defineFault({
  code: 'E0503',
  pass,
  title: 'The engine cannot deliver this event',
  explanation: "The fields of the engine's events are booleans, integers, floats, strings or entities.",
  help: 'Pass the value in several fields of those types.',
  message: (event: string, field: string, type: string) =>
    `The engine cannot deliver \`${event}\`, because its field \`${field}\` is a \`${type}\`.`,
});

export const ENGINE_NAME_CLASH = defineFault({
  code: 'E0504',
  pass,
  title: 'A name is used twice in the module',
  explanation:
    'The engine rejects a module in which two variables, events or fields of an event share a name, or two variables an id. The hidden variables for flow state and components start with `__`, and count too.',
  help: 'Rename one of them.',
  message: (what: string, name: string) => `The engine's module would have two ${what} \`${name}\`.`,
});

export const ENGINE_MODULE_TOO_LARGE = defineFault({
  code: 'E0505',
  pass,
  title: 'The class is too large for the engine',
  explanation:
    'An event may keep at most 65,536 values at once. Also, a module holds one copy of a chain for each event that is wired into it, and its size is limited.',
  help: 'Move part of the logic into a custom event, and call that.',
  message: (event: string, limit: string) => `The event \`${event}\` takes the engine's module past ${limit}.`,
});

export const SHARED_CLASS_ID = defineFault({
  code: 'E0506',
  pass,
  title: 'Two classes have one id',
  explanation:
    'The engine stores each module under its class id, so one would overwrite the other. This happens when a class folder is copied.',
  help: "Delete `class_id` from the copy's `class.json`; the next build gives it a new one.",
  message: (id: string, other: string) => `The class id \`${id}\` is also that of \`${other}\`.`,
});

export const DIFFERS_IN_ENGINE = defineFault({
  code: 'W0501',
  pass,
  title: 'The node behaves differently in the engine',
  explanation:
    "The module calls the engine's own version of each node. Some of those are placeholders, so the game will not do what `pulsar run` and `pulsar test` show.",
  help: "Do not rely on this node's result in the engine.",
  message: (node: string) => `The engine's \`${node}\` is a placeholder, or does not do what it does here.`,
});

export const GAME_NODE_IN_ENGINE = defineFault({
  code: 'W0502',
  pass,
  title: "A game's own node must be compiled into the engine",
  explanation: 'The module imports the node by name. An engine that lacks it rejects the whole class.',
  help: "Build the engine with the node's crate and the `script-natives` feature, then turn this warning off under `diagnostics` in the config.",
  message: (node: string) => `\`${node}\` is one of the game's own nodes, which a stock engine does not have.`,
});

export const ENGINE_EVENT_LOCAL_ONLY = defineFault({
  code: 'W0503',
  pass,
  title: 'The event is not declared to the engine',
  explanation:
    "The fields of the engine's events are booleans, integers, floats, strings or entities. A custom event with another field can still be called within its class, but other objects cannot send it.",
  help: 'If other objects need the event, pass the value in several fields of those types.',
  message: (event: string, field: string, type: string) =>
    `In the engine only this class can call \`${event}\`, because its field \`${field}\` is a \`${type}\`.`,
});

export const BEYOND_THE_EDITOR = defineFault({
  code: 'W0504',
  pass,
  title: "The editor's own compiler would refuse this",
  explanation:
    'The module that `pulsar` wrote is sound. But the editor compiles each class again before Play, and its compiler knows only its own nodes and types.',
  help: 'Run the game with the modules that `pulsar` builds, or keep to what the editor offers in this class.',
  message: (what: string) => `The editor's own compiler would refuse ${what}, and it compiles again before Play.`,
});

export const inexactFieldInEngine = defineFault({
  code: 'W0505',
  pass,
  title: 'The engine keeps a field wider than its type',
  explanation:
    'A module holds a struct or an enum as a tuple of 64-bit numbers. A number that is too large for its field is a run-time error in `pulsar run`, but the engine keeps it.',
  help: 'Declare the field as `i64` or `f64`, or keep its values in range.',
  message: (node: string, type: string) => `In the engine, \`${node}\` does not hold its input to a \`${type}\`.`,
});
