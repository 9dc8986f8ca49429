import { defineFault } from '../diagnostic.ts';
import { didYouMean } from '../near-match.ts';

const pass = 'reading';

export const invalidJson = defineFault({
  code: 'E0101',
  pass,
  title: 'The file is not valid JSON',
  explanation:
    'Saved files are JSON, after an optional header of `//` lines. A comment further down, a missing or trailing comma and an unquoted name are all syntax errors, and the editor cannot open such a file either.',
  help: 'Mend the text at this place, or restore the file from version control.',
  message: (problem: string) => `The file is not valid JSON: ${problem}.`,
});

export const emptyFile = defineFault({
  code: 'E0102',
  pass,
  title: 'The file is empty',
  explanation: 'The file holds nothing, or only its header. A save was interrupted, or is still going on.',
  help: 'Save it again from the editor, or restore it from version control.',
  message: () => 'The file is empty.',
});

export const truncatedFile = defineFault({
  code: 'E0103',
  pass,
  title: 'The file is cut short',
  explanation: 'The text ends in the middle of the JSON. A save or a copy was interrupted, or is still going on.',
  help: 'Save it again from the editor, or restore it from version control.',
  message: () => 'The file is truncated: it ends in the middle of the JSON.',
});

export const mergeConflict = defineFault({
  code: 'E0104',
  pass,
  title: 'The file has a merge conflict',
  explanation: 'Two branches changed the same lines, and git left both versions between conflict markers.',
  help: 'Keep one side with `git checkout --ours` or `--theirs`, then make the other change again in the editor.',
  message: (marker: string) =>
    `The file has an unresolved git merge conflict: the marker \`${marker}\` is still in it.`,
});

export const lfsPointer = defineFault({
  code: 'E0105',
  pass,
  title: 'The file is a Git LFS pointer',
  explanation: 'The repository stores this file with Git LFS, and the checkout holds only the pointer to it.',
  help: 'Install Git LFS and run `git lfs pull`.',
  message: () => 'The file is a Git LFS pointer: its content was not downloaded.',
});

export const wrongEncoding = defineFault({
  code: 'E0106',
  pass,
  title: 'The file is not UTF-8 text',
  explanation:
    'Files are read as UTF-8, with or without a byte order mark. Windows PowerShell and the "Unicode" choice of some text editors write UTF-16.',
  help: 'Save the file as UTF-8.',
  message: (found: string) => `The file is ${found}, not UTF-8 text.`,
});

export const unsupportedVersion = defineFault({
  code: 'E0107',
  pass,
  title: 'Unsupported format version',
  explanation: 'A format that this version does not know may mean something else, so it is refused and not guessed at.',
  help: 'Update pulsar, or save the file with an editor that writes a supported version.',
  message: (key: string, version: number, newest: number) =>
    `The file has \`${key}\` ${version}, ${version > newest ? 'which is newer than this pulsar reads' : 'which does not exist'}. The newest supported is ${newest}.`,
});

export const wrongFieldType = defineFault({
  code: 'E0108',
  pass,
  title: 'A field is missing or has the wrong type',
  explanation:
    'The file is JSON, but part of it does not have the shape that the editor saves. This comes from a merge, a script or an edit to the text.',
  help: 'Mend the field, or restore the file from version control.',
  message: (field: string, expected: string, found: string | undefined) =>
    found === undefined
      ? `${field} is missing. It must be ${expected}.`
      : `${field} must be ${expected}, but is ${found}.`,
});

export const wrongKindOfFile = defineFault({
  code: 'E0109',
  pass,
  title: 'The file holds something else',
  explanation:
    'A graph has the key `main_graph`, or `entry_graph` and `graphs`, or `nodes` and `connections`. A macro library has `subgraphs`, and a trait has `methods`.',
  help: 'Put the right file in its place, or move this one out of the sources.',
  message: (expected: string, found: string) => `The file is not ${expected}: it is ${found}.`,
});

export const nodeIdMismatch = defineFault({
  code: 'E0110',
  pass,
  title: 'A node is saved under another id',
  explanation:
    "Each key of `nodes` must equal that node's `id`, or wires could mean either. This happens when a node is copied in a text editor.",
  help: 'Make the key and the `id` the same.',
  message: (key: string, id: string) => `The node saved under \`${key}\` has the id \`${id}\`.`,
});

export const duplicateId = defineFault({
  code: 'E0111',
  pass,
  title: 'An id is used twice',
  explanation:
    "Variables, macros and custom events each need an id of their own in the file, as do a node's inputs, and its outputs. A merge that keeps both sides can repeat one.",
  help: 'Remove one of the two, or give it another id.',
  message: (things: string, id: string) => `Two ${things} have the id \`${id}\`.`,
});

export const missingEntryGraph = defineFault({
  code: 'E0112',
  pass,
  title: 'The entry graph does not exist',
  explanation: "In a BlueprintDocument, `entry_graph` names the member of `graphs` that holds the class's events.",
  help: 'Set `entry_graph` to the id of the event graph.',
  message: (id: string, suggestion: string | undefined) =>
    `\`entry_graph\` is \`${id}\`, but the file has no such graph.${didYouMean(suggestion)}`,
});

export const fileTooLarge = defineFault({
  code: 'E0113',
  pass,
  title: 'The file is too large',
  explanation: 'A file may hold at most 256 MiB, which is about 200,000 nodes as the editor saves them.',
  help: 'Split the class, or move repeated parts into macros.',
  message: (bytes: number) => `The file holds ${Math.ceil(bytes / 2 ** 20)} MiB, and the limit is 256 MiB.`,
});

export const valueTooDeep = defineFault({
  code: 'E0114',
  pass,
  title: 'A value is nested too deeply',
  explanation: 'No type is nested deeply enough to hold this literal or default.',
  help: 'Type the value in again.',
  message: (limit: number) => `The value is nested more than ${limit} deep.`,
});

export const duplicateVariableName = defineFault({
  code: 'W0101',
  pass,
  title: 'Two variables have one name',
  explanation: 'Get and Set nodes find a variable by its name, so they all use the first. The second is left out.',
  help: 'Rename or delete one of them.',
  message: (name: string) => `A second variable is named \`${name}\`. Only the first is used.`,
});

export const garbledVariableType = defineFault({
  code: 'W0102',
  pass,
  title: "A variable's type was saved as a debug dump",
  explanation:
    'Some editor versions wrote a dump that contains `TypeInfo` to `vars_save.json` in place of the type. The editor reads such a variable as a String, and so does pulsar.',
  help: "Choose the variable's type again in the editor, and save.",
  message: (name: string) => `The type of variable \`${name}\` was not saved properly, so it is a String.`,
});

export const unknownPrefabVariable = defineFault({
  code: 'W0103',
  pass,
  title: 'The prefab sets a variable that does not exist',
  explanation: '`variable_defaults` in `prefab.json` keeps its entry when the variable is renamed or deleted.',
  help: 'Rename or remove the entry.',
  message: (name: string, suggestion: string | undefined) =>
    `The prefab gives a default for \`${name}\`, which is not a variable of this class.${didYouMean(suggestion)}`,
});

export const reservedNodeId = defineFault({
  code: 'W0104',
  pass,
  title: 'A node has the id `__proto__`',
  explanation:
    'The node compiles like any other. But JavaScript gives that key a meaning of its own, so scripts and tools that copy the graph can drop the node without a word.',
  help: 'Give the node another id, in its wires too.',
  message: () => 'The node id `__proto__` is special in JavaScript, and other tools may lose this node.',
});

export const conflictingLiterals = defineFault({
  code: 'W0105',
  pass,
  title: 'A pin has two different saved values',
  explanation:
    "Graphy saves each literal in `properties` and in `typed_properties`. It documents the second as overriding the first, and pulsar follows that, but the engine's own compiler reads only the first.",
  help: 'Make the two values the same, or remove one.',
  message: (pin: string) =>
    `\`${pin}\` has one value in \`properties\` and another in \`typed_properties\`. The second is used.`,
});

export const damagedText = defineFault({
  code: 'W0106',
  pass,
  title: 'Some text in the file is not UTF-8',
  explanation:
    'Bytes that are not UTF-8 are read as the replacement character, U+FFFD. This happens to accented letters when a text editor saves the file in an older encoding such as Windows-1252.',
  help: 'Type the text in again, and save the file as UTF-8.',
  message: () => 'A character here could not be read as UTF-8, and has become `\uFFFD`.',
});
