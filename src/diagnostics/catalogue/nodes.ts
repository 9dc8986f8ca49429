import { defineFault } from '../diagnostic.ts';

const pass = 'reading-nodes';

export const UNREADABLE_NODE_CRATE = defineFault({
  code: 'E0201',
  pass,
  title: 'Unreadable nodes crate',
  explanation:
    'Each folder in `nodes` must hold a Cargo package with a library. Its manifest says where the source starts, and which crates the generated code must depend on.',
  help: 'Point `nodes` at the folder that holds the Cargo.toml of a library crate, and check it with `cargo metadata`.',
  message: (folder: string, reason: string) => `Cannot read the nodes crate \`${folder}\`: ${reason}.`,
});

export const RUST_SYNTAX_ERROR = defineFault({
  code: 'E0202',
  pass,
  title: 'Syntax error in a nodes crate',
  explanation: 'Nodes are read from Rust source, so each file of a nodes crate has to parse.',
  help: 'Fix the Rust at this line. `cargo check` describes the fault more closely.',
  message: (found: string | null) =>
    found === null ? 'This Rust file ends too early.' : `This is not valid Rust: unexpected \`${found}\`.`,
});

export const MISSING_RUST_MODULE = defineFault({
  code: 'E0203',
  pass,
  title: 'Unreadable Rust module',
  explanation: 'A nodes crate is read by following each `mod` declaration to its file, as rustc does.',
  help: 'Create the file, or correct the declaration.',
  message: (name: string, reason: string) => `Cannot read the module \`${name}\`: ${reason}.`,
});

export const NOT_A_NODE = defineFault({
  code: 'E0204',
  pass,
  title: 'Function cannot be a node',
  explanation:
    'A node is a free, safe, synchronous function. Each of its parameters has a plain name, which becomes a pin.',
  help: 'Change the function, or remove `#[blueprint]` and call it from a function that can be a node.',
  message: (name: string, reason: string) => `\`${name}\` cannot be a node: ${reason}.`,
});

export const TYPE_CANNOT_TRAVEL = defineFault({
  code: 'E0205',
  pass,
  title: 'Type cannot travel on a wire',
  explanation:
    'Wires carry plain values, which can be copied, stored in variables and written as literals. Handles, closures and types from other crates are not among them.',
  help: "Use numbers, bool, String, Entity, the maths values, collections, tuples, Option, Result, or the crate's own structs and enums of those.",
  message: (name: string, place: string, reason: string) => `\`${name}\` cannot be a node: in ${place}, ${reason}.`,
});

export const BAD_NODE_ATTRIBUTE = defineFault({
  code: 'E0206',
  pass,
  title: 'Wrong argument in a node attribute',
  explanation: 'The arguments of `#[blueprint]` and `#[bp_import]` must be literals that agree with the function.',
  help: 'Correct the argument: docs/guide/game-nodes.md lists them.',
  message: (name: string, argument: string, reason: string) => `\`${argument}\` on \`${name}\` ${reason}.`,
});

export const MISPLACED_EXEC_OUTPUT = defineFault({
  code: 'E0207',
  pass,
  title: 'Misplaced `exec_output!`',
  explanation:
    'An `exec_output!` runs the chain wired to that pin, and a run-time error there must be able to leave the node at once. So it belongs directly in the body of a control-flow node.',
  help: 'Write `exec_output!("Label");` in a block, an `if`, a `match` or a loop of a `NodeTypes::control_flow` function.',
  message: (name: string, reason: string) => `\`exec_output!\` in \`${name}\` ${reason}.`,
});

export const NODE_NAME_CLASH = defineFault({
  code: 'E0208',
  pass,
  title: 'Two nodes or types with one name',
  explanation: 'A saved graph names a node or a type without its module, so each name must be unique in the project.',
  help: 'Rename one of them. A node can also keep its Rust name and take another with `name: "…"`.',
  message: (what: 'node' | 'type', name: string, other: string) =>
    `The ${what} \`${name}\` has the same name as ${other}.`,
});

export const IGNORED_NODE_ARGUMENT = defineFault({
  code: 'W0201',
  pass,
  title: 'Misspelt argument in a node attribute',
  explanation:
    'The engine ignores what it does not know in `#[blueprint]`, and so does `pulsar`. A word that is close to a known one is most likely a slip.',
  help: 'Correct the spelling.',
  message: (name: string, word: string, meant: string) =>
    `\`${word}\` on \`${name}\` means nothing, and is ignored. Did you mean \`${meant}\`?`,
});
