import { defineFault } from '../diagnostic.ts';
import { didYouMean } from '../near-match.ts';

const LONGEST_PATH_SHOWN = 12;

function loop(ids: readonly string[]): string {
  const shown = ids.slice(0, LONGEST_PATH_SHOWN).map((id) => `\`${id}\``);
  if (ids.length > shown.length) shown.push(`(${ids.length - shown.length} more)`);
  return [...shown, shown[0]].join(' → ');
}

export const typeMismatch = defineFault({
  code: 'E0001',
  pass: 'type-checking',
  title: 'Type mismatch',
  explanation:
    'A wire joins two pins whose types differ, and no conversion applies. Wires convert between widths of one kind of number, from an int to a float, from a set to a sorted list, and from anything but a maths value or a type of the game to a String. In a material a wire converts nothing.',
  help: 'Put a node that converts the value between the two pins, or add a coercion to the config.',
  message: (pin: string, wanted: string, source: string, found: string) =>
    `Pin \`${pin}\` takes \`${wanted}\`, but its wire from \`${source}\` carries \`${found}\`.`,
});

export const unknownNode = defineFault({
  code: 'E0002',
  pass: 'resolution',
  title: 'Unknown node',
  explanation:
    'No standard node, node of the game or built-in node has this type. It may have been renamed or removed.',
  help: 'Replace the node in the editor (`pulsar nodes <word>` searches the library), or add its crate to `nodes` in the config.',
  message: (type: string, near?: string) => `There is no node \`${type}\`.${didYouMean(near)}`,
});

export const unknownVariable = defineFault({
  code: 'E0003',
  pass: 'resolution',
  title: 'Unknown variable',
  explanation: 'A Get or Set node names a variable that the class does not declare. Variables are not inherited.',
  help: 'Declare the variable, or replace the node with one for a variable that exists.',
  message: (type: string, name: string, near?: string) =>
    `Node \`${type}\` uses the variable \`${name}\`, which this class does not have.${didYouMean(near)}`,
});

export const missingNode = defineFault({
  code: 'E0004',
  pass: 'resolution',
  title: 'Wire to a missing node',
  explanation: 'A wire names a node that is not in its graph. This usually comes from a merge.',
  help: 'Restore the node, or delete the wire from `connections`.',
  message: (id: string, near?: string) =>
    `A wire is joined to the node \`${id}\`, which is not in this graph.${didYouMean(near)}`,
});

export const missingPin = defineFault({
  code: 'E0005',
  pass: 'resolution',
  title: 'Wire to a missing pin',
  explanation: 'A wire names a pin that its node does not have today. Older editors saved some nodes with other pins.',
  help: 'Add the node afresh in the editor, and wire it again.',
  message: (node: string, side: 'input' | 'output', pin: string, pins: readonly string[], near?: string) =>
    `Node ${node} has no ${side} \`${pin}\`. It has ${pins.map((id) => `\`${id}\``).join(', ') || 'none'}.${didYouMean(near)}`,
});

export const mixedWire = defineFault({
  code: 'E0006',
  pass: 'resolution',
  title: 'Exec pin wired to a data pin',
  explanation: 'An exec wire says what runs next and a data wire carries a value. One wire cannot be both.',
  help: 'Delete the wire, and join pins of the same kind.',
  message: (source: string, isExec: boolean, pin: string) =>
    `The ${isExec ? 'exec' : 'data'} output \`${source}\` is wired to the ${isExec ? 'data' : 'exec'} input \`${pin}\`.`,
});

export const badLiteral = defineFault({
  code: 'E0007',
  pass: 'type-checking',
  title: 'Value does not fit its pin',
  explanation:
    'The value typed on a pin, or as a default, cannot be read as that type. The editor saves NaN and infinity as `null`, which loses them; write them as the text `NaN` or `inf`.',
  help: 'Type a value of the right type, or wire the pin.',
  message: (subject: string, problem: string) => `${subject} ${problem}.`,
});

export const dataCycle = defineFault({
  code: 'E0008',
  pass: 'data-flow',
  title: 'Data cycle',
  explanation: 'Each of these nodes needs the result of the next, so none can be computed.',
  help: 'Remove one of the wires. To use a value from an earlier run, keep it in a variable.',
  message: (ids: readonly string[]) => `These nodes feed each other in a circle: ${loop(ids)}.`,
});

export const execCycle = defineFault({
  code: 'E0009',
  pass: 'execution-routing',
  title: 'Exec cycle',
  explanation: 'An exec wire leads back to a node that is still running.',
  help: 'Remove the wire that leads back, and repeat with a For Loop, a While Loop or a timer.',
  message: (ids: readonly string[]) => `Exec wires lead in a circle: ${loop(ids)}.`,
});

export const unknownMacro = defineFault({
  code: 'E0010',
  pass: 'expansion',
  title: 'Unknown macro',
  explanation: 'Neither the class nor any macro library has a macro with this id.',
  help: 'Restore the macro, or check that `libraries` in the config covers its file.',
  message: (id: string, near?: string) => `There is no macro \`${id}\`.${didYouMean(near)}`,
});

export const recursiveMacro = defineFault({
  code: 'E0011',
  pass: 'expansion',
  title: 'Recursive macro',
  explanation: 'A macro is copied to where it is called, so it cannot contain a call to itself.',
  help: 'Use a custom event, which may dispatch itself.',
  message: (ids: readonly string[]) => `A macro calls itself: ${loop(ids)}.`,
});

export const expansionLimit = defineFault({
  code: 'E0012',
  pass: 'expansion',
  title: 'Class too large',
  explanation: 'A class may have 1,000,000 nodes once its macros are copied in, and macros may nest 256 deep.',
  help: 'Turn a macro that is called many times into a custom event, which is not copied.',
  message: (problem: string) => `With its macros copied in, this class ${problem}.`,
});

export const nodeIdClash = defineFault({
  code: 'E0013',
  pass: 'expansion',
  title: 'Node id clash',
  explanation: 'A node inside a macro gets the id `<call id>__<its id>`, and another node already has that id.',
  help: 'Delete one of the two nodes and add it again, so that it gets a new id.',
  message: (id: string) => `Once macros are copied in, two nodes have the id \`${id}\`.`,
});

export const badType = defineFault({
  code: 'E0014',
  pass: 'type-checking',
  title: 'Unusable type',
  explanation: 'A variable, an event field or a pin has a type that cannot be read, or that a graph cannot hold.',
  help: "Choose another type in the editor. For a type of the game's own, add its crate to `nodes` in the config.",
  message: (subject: string, type: string, problem: string) => `${subject} has the type \`${type}\`: ${problem}.`,
});

export const uninferredType = defineFault({
  code: 'E0015',
  pass: 'type-checking',
  title: 'Type cannot be inferred',
  explanation: 'A generic node takes its type from the wires on either side of it, and these do not settle it.',
  help: 'Wire an input or an output of the node to something whose type is known.',
  message: (node: string, problem: string) => `The type of node ${node} ${problem}.`,
});

export const emptyReroute = defineFault({
  code: 'E0016',
  pass: 'data-flow',
  title: 'Reroute with no input',
  explanation: 'A node reads from a reroute that nothing is wired into.',
  help: 'Wire a value into the reroute, or delete it.',
  message: (id: string) => `Reroute \`${id}\` is read, but nothing is wired into it.`,
});

export const unknownEvent = defineFault({
  code: 'E0017',
  pass: 'resolution',
  title: 'Unknown event',
  explanation: 'An event is built in, or is `<Class>.<name>` for a custom event that some class declares.',
  help: 'Declare the event in its class, or replace the node with one for its new name.',
  message: (name: string, near?: string) => `There is no event \`${name}\`.${didYouMean(near)}`,
});

export const badSetting = defineFault({
  code: 'E0018',
  pass: 'resolution',
  title: 'Bad node setting',
  explanation: 'A setting of the node, such as `scope`, `event_uid` or `stable_id`, is missing or has no such value.',
  help: "Correct it in the node's properties, or add the node afresh.",
  message: (node: string, setting: string, problem: string) => `The \`${setting}\` of node ${node} ${problem}.`,
});

export const missingHandler = defineFault({
  code: 'E0019',
  pass: 'resolution',
  title: 'Dispatch with no handler',
  explanation: 'A dispatch node calls a custom event of its own class, and the graph has no node for that event.',
  help: 'Add the custom event to the graph, or delete the dispatch.',
  message: (uid: string, near?: string) => `No custom event node handles \`${uid}\`.${didYouMean(near)}`,
});

export const parameterMismatch = defineFault({
  code: 'E0020',
  pass: 'resolution',
  title: 'Event parameters differ',
  explanation: "A dispatch, or a second node for the same event, was saved before the event's parameters changed.",
  help: 'Add the node afresh, so that it gets the current pins.',
  message: (node: string, found: string, wanted: string) =>
    `Node ${node} has (${found}), but the event has (${wanted}).`,
});

export const foreignParameter = defineFault({
  code: 'E0021',
  pass: 'data-flow',
  title: "Another event's parameter",
  explanation: 'A parameter of an event exists only while that event runs, and another event can reach this node.',
  help: 'Store the parameter in a variable, and read that.',
  message: (pin: string, event: string) => `\`${pin}\` of event ${event} is read by a node that another event runs.`,
});

export const unavailableNode = defineFault({
  code: 'E0022',
  pass: 'resolution',
  title: 'Node cannot be used',
  explanation: 'The editor offers the node, or once did, but it cannot run in a game.',
  help: 'Replace the node as the message says.',
  message: (type: string, advice: string) => `Node \`${type}\` cannot be used: ${advice}.`,
});

export const capabilityDenied = defineFault({
  code: 'E0023',
  pass: 'resolution',
  title: 'Capability not allowed',
  explanation:
    'Nodes that reach files, processes, the network or the environment are off until the project allows them.',
  help: 'If graphs may do this, add the capability to `capabilities` in the config.',
  message: (type: string, capability: string) => `Node \`${type}\` needs the \`${capability}\` capability.`,
});

export const hostConflict = defineFault({
  code: 'E0024',
  pass: 'type-checking',
  title: 'Host function used with two signatures',
  explanation: 'A host function takes its signature from the pins of its nodes, and two in this class disagree.',
  help: 'Add the out-of-date node afresh.',
  message: (name: string, found: string, other: string, wanted: string) =>
    `\`${name}\` is ${found} here, but ${wanted} at node \`${other}\`.`,
});

export const traitUnmet = defineFault({
  code: 'E0025',
  pass: 'traits',
  title: 'Trait method not implemented',
  explanation:
    'A class needs a custom event, a macro or an event node, with matching parameters, for each method of its traits that has no default.',
  help: 'Add the custom event or correct its parameters, or remove the trait from the class.',
  message: (trait: string, method: string, found?: string) =>
    `Trait \`${trait}\` needs the event \`${method}\`, ${found === undefined ? 'which this class does not handle' : `but this class's takes ${found}`}.`,
});

export const waitUnderCallback = defineFault({
  code: 'E0026',
  pass: 'lowering',
  title: "Wait beneath a game's flow node",
  explanation:
    'A Rust function that goes on after `exec_output!` is still running while its output runs, and cannot be suspended.',
  help: 'Move the wait out from under the node, or make the function fire one output as its last step.',
  message: (node: string) => `A chain from node ${node} reaches a wait, but that node cannot be suspended.`,
});

export const coercionRefused = defineFault({
  code: 'E0027',
  pass: 'type-checking',
  title: 'Conversion refused by the strict setting',
  explanation: 'With `coercions.strict` set to `error`, a wire may only convert without loss.',
  help: 'Convert the value with a node, or give both pins one type.',
  message: (pin: string, from: string, to: string) =>
    `The wire into \`${pin}\` converts \`${from}\` to \`${to}\`, which is not a lossless conversion.`,
});

export const badCoercion = defineFault({
  code: 'E0028',
  pass: 'type-checking',
  title: 'Bad coercion in the config',
  explanation: 'A coercion names a pure node that takes one input of its `from` type and gives its `to` type.',
  help: 'Correct the entry in `coercions`.',
  message: (from: string, to: string, problem: string) => `The coercion from \`${from}\` to \`${to}\` ${problem}.`,
});

export const staleLiteral = defineFault({
  code: 'E0029',
  pass: 'resolution',
  title: 'Value on an input that is gone',
  explanation:
    'A node was saved with a value typed on an input that its Rust function, macro, event or shader function no longer has. The input was probably renamed, and the new one would get a default in place of the value.',
  help: 'Add the node afresh in the editor, and type the value again.',
  message: (node: string, pin: string, near?: string) =>
    `Node ${node} has a value on the input \`${pin}\`, which no longer exists.${didYouMean(near)}`,
});

export const unknownName = defineFault({
  code: 'E0030',
  pass: 'resolution',
  title: 'Name of something that does not exist',
  explanation:
    'The text on a pin names a class, a trait, an event, or a function of this class, and there is none of that name. The node would fail, or wait for ever.',
  help: 'Correct the name. If the game supplies it at run time, give this code a lower level under `diagnostics` in the config.',
  message: (pin: string, kind: string, name: string, near?: string) =>
    `Pin \`${pin}\` names the ${kind} \`${name}\`, which does not exist.${didYouMean(near)}`,
});

export const unreachableFault = defineFault({
  code: 'W0001',
  pass: 'execution-routing',
  title: 'Fault in a node that never runs',
  explanation: 'No event reaches the node, so it is left out of the build. The fault becomes an error once one does.',
  help: 'Mend the node or delete it.',
  message: (message: string) => `${message} No event reaches it, so it is left out.`,
});

export const deprecatedNode = defineFault({
  code: 'W0002',
  pass: 'resolution',
  title: 'Deprecated node',
  explanation: 'The node still works, but its author means to remove it.',
  help: 'Replace the node.',
  message: (type: string, note: string) => `Node \`${type}\` is deprecated${note ? `: ${note}` : '.'}`,
});

export const noEntryPoint = defineFault({
  code: 'W0003',
  pass: 'execution-routing',
  title: 'Class with no event',
  explanation: 'Everything in a graph runs from an event node.',
  help: 'Add an event, such as Begin Play.',
  message: (name: string) => `Class \`${name}\` has no event node, so nothing in it runs.`,
});

export const neverFired = defineFault({
  code: 'W0004',
  pass: 'execution-routing',
  title: 'Handler that nothing fires',
  explanation: 'No node dispatches or schedules this handler, and no published event can reach it.',
  help: 'Dispatch it, declare it as an event of the class, correct its scope, or delete it.',
  message: (node: string, reason: string, near?: string) =>
    `Nothing fires event ${node}: ${reason}.${didYouMean(near)}`,
});

export const severalWires = defineFault({
  code: 'W0005',
  pass: 'data-flow',
  title: 'Several wires into one input',
  explanation: 'A data input has one value. The wire that was saved last gives it.',
  help: 'Delete the other wires. To choose between values, use a Select node.',
  message: (pin: string, ignored: string) =>
    `Pin \`${pin}\` has several wires; the one from \`${ignored}\` is ignored.`,
});

export const outputNotReady = defineFault({
  code: 'W0006',
  pass: 'data-flow',
  title: 'Output may be read before its node has run',
  explanation: "Until a node with exec pins has run in the current event, its outputs hold their types' defaults.",
  help: 'Run that node first on every path, or keep its output in a variable.',
  message: (node: string) => `This may read the output of node ${node} before it has run, and get a default value.`,
});

export const fractionCut = defineFault({
  code: 'W0007',
  pass: 'type-checking',
  title: 'Fraction on an int pin',
  explanation: 'The pin holds whole numbers, so the fraction is cut off.',
  help: 'Type a whole number, or use a node that works on floats.',
  message: (subject: string, value: number) => `${subject} is an int, so ${value} is cut to ${Math.trunc(value) + 0}.`,
});

export const randomReadTwice = defineFault({
  code: 'W0008',
  pass: 'data-flow',
  title: 'Random value read by several nodes',
  explanation: 'A node without exec pins runs again for each exec node that reads it, so each gets another value.',
  help: 'For one value, store it in a variable and read that.',
  message: (node: string) => `Node ${node} is read by several exec nodes, and gives each a different value.`,
});

export const barePlaceholder = defineFault({
  code: 'W0009',
  pass: 'type-checking',
  title: 'Bare {} in a format',
  explanation: '`print_formatted` fills in `{0}`, `{1}` and `{2}` only. A bare `{}` is printed as it stands.',
  help: 'Write `{0}`, `{1}` or `{2}`.',
  message: () => 'The format holds `{}`, which is printed as it stands.',
});

export const lossyCoercion = defineFault({
  code: 'W0010',
  pass: 'type-checking',
  title: 'Lossy conversion',
  explanation:
    "The wire uses a lossy coercion of the project's, or `coercions.strict` is `warning` and it is not a lossless one.",
  help: 'Convert the value with a node, or give both pins one type.',
  message: coercionRefused.message,
});

export const suspectHostFunction = defineFault({
  code: 'W0011',
  pass: 'resolution',
  title: 'Host function named like a known node',
  explanation:
    'A native that no library declares becomes a function that the game must implement. This one may be a typo.',
  help: 'Replace the node if it is misspelt.',
  message: (name: string, near: string) =>
    `\`${name}\` is not known, so the game must implement it.${didYouMean(near)}`,
});

export const unknownTrait = defineFault({
  code: 'W0012',
  pass: 'traits',
  title: 'Unknown trait',
  explanation: 'The class says that it implements a trait, but no `*.trait.json` in the project has that path.',
  help: "Restore the trait's file, or remove the trait from the class.",
  message: (reference: string, near?: string) =>
    `Trait \`${reference}\` was not found, so the class is not checked against it.${didYouMean(near)}`,
});

export const sentBeforeStart = defineFault({
  code: 'W0013',
  pass: 'lowering',
  title: 'Event sent to an instance that has just been spawned',
  explanation:
    'An instance starts in the frame after the one that spawned it, and hears nothing that was sent before then. The engine does the same.',
  help: "Put `native::wait::next_tick` between the spawn and the send, or set the new instance's variables with `class::spawn`.",
  message: (spawn: string) =>
    `This event never arrives: node \`${spawn}\` spawned its target in the same frame, with no wait between.`,
});

export const blocksEveryFrame = defineFault({
  code: 'W0020',
  pass: 'lowering',
  title: 'A tick can reach a node that blocks the game',
  explanation:
    'The node stops the whole game until its request, command or file is done. Its waiting twin holds up only its own chain.',
  help: 'Use the node that the message names, or move the work out of the tick.',
  message: (node: string, twin: string) =>
    `${node} freezes the frame until it has finished, and a tick can reach it. \`${twin}\` waits instead.`,
});
