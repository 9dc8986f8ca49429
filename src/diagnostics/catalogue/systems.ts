import { defineFault } from '../diagnostic.ts';
import { didYouMean } from '../near-match.ts';

export const missingAsset = defineFault({
  code: 'E0901',
  pass: 'assets',
  title: 'A component names a file that does not exist',
  explanation:
    "A component's input map or sound is given by its path from the project's root, and the project has no such file. Letter case counts, as it does on the machines that the game may run on.",
  help: 'Correct the path, or restore the file.',
  message: (kind: string, name: string, near?: string) => `There is no ${kind} \`${name}\`.${didYouMean(near)}`,
});

export const eventNotInEngine = defineFault({
  code: 'E0902',
  pass: 'engine-module',
  title: 'The engine does not have this event',
  explanation: "The event is published by this runtime's systems. The engine has nothing like it.",
  help: 'Remove the node, or build the class for the `bytecode` or `rust` target only.',
  message: (name: string) => `The engine never publishes \`${name}\`.`,
});

export const skippedInputItem = defineFault({
  code: 'W0901',
  pass: 'assets',
  title: 'Part of an input map or action is skipped',
  explanation:
    'The engine skips an entry whose key or action it does not know, and a modifier or trigger that it cannot read. So does the `input` system.',
  help: 'Correct it or remove it.',
  message: (what: string, reason: string) => `This ${what} is skipped. ${reason}`,
});

export const unusedComponentKey = defineFault({
  code: 'W0902',
  pass: 'assets',
  title: "A key of a component's data is probably misspelt",
  explanation: 'The component has no such property, but has one of almost the same name. The key is ignored.',
  help: 'Correct the key.',
  message: (component: string, key: string, near: string) => `\`${component}\` has no \`${key}\`.${didYouMean(near)}`,
});

export const colliderWithoutShape = defineFault({
  code: 'W0903',
  pass: 'assets',
  title: 'A collider has no geometry',
  explanation:
    'The engine makes a hull or a mesh from what it draws for the object. The `physics` system has no meshes, so without points of its own the collider touches nothing.',
  help: 'Give its `data` the key `vertices`, and for a mesh `triangles`, or use another shape.',
  message: (shape: string) => `This \`${shape}\` collider has no points, and so touches nothing.`,
});

export const stepNeedsSystem = defineFault({
  code: 'E0903',
  pass: 'scenarios',
  title: 'The step needs a system that is off',
  explanation: 'The step `input` needs the `input` system, and `playing` and `loudness` need `audio`.',
  help: 'Add the system to `systems` in the config.',
  message: (step: string, system: string) => `The step \`${step}\` needs \`${system}\` in the config's \`systems\`.`,
});
