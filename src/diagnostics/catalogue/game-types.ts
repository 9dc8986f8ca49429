import { defineFault } from '../diagnostic.ts';
import { didYouMean } from '../near-match.ts';

/* The faults of nodes that follow from the game's own types and classes. */

export const lostPin = defineFault({
  code: 'E0031',
  pass: 'resolution',
  title: 'Pin for a field or variant that is gone',
  explanation:
    'The node was saved when its struct or enum had this field or variant. It has been renamed or removed since.',
  help: 'Replace the node, or restore the field or variant.',
  message: (node: string, pin: string, near?: string) =>
    `Node \`${node}\` has a pin \`${pin}\`, but its type has no such field or variant any more.${didYouMean(near)}`,
});

export const unknownClassMember = defineFault({
  code: 'E0032',
  pass: 'resolution',
  title: 'Unknown class, or unknown variable of a class',
  explanation:
    'A `class::get` or `class::spawn` node is named after a class or a variable that the project does not have.',
  help: 'Replace the node. `pulsar nodes <class>` lists the nodes of a class.',
  message: (what: string, near?: string) => `There is no ${what}.${didYouMean(near)}`,
});

export const uncoveredVariants = defineFault({
  code: 'W0014',
  pass: 'resolution',
  title: 'Switch does not cover its enum',
  explanation: 'The enum has gained variants since the switch was saved. For those, the switch does nothing.',
  help: 'Add an output for each new variant, or wire `Default`.',
  message: (node: string, missed: readonly string[]) =>
    `Switch \`${node}\` does not cover ${missed.map((variant) => `\`${variant}\``).join(', ')}.`,
});

export const unusableTypeFile = defineFault({
  code: 'W0202',
  pass: 'resolution',
  title: 'Type file ignored',
  explanation:
    "The name of one of the editor's structs, enums or aliases is taken, or is not one that a type can have.",
  help: 'Rename the type in the editor.',
  message: (name: string, reason: string) => `The type \`${name}\` in this file is ignored: ${reason}.`,
});
