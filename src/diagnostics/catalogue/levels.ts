import { defineFault } from '../diagnostic.ts';
import { didYouMean } from '../near-match.ts';

const pass = 'levels';

export const levelNamesNoClass = defineFault({
  code: 'E0520',
  pass,
  title: 'The level names a class that does not exist',
  explanation:
    'An object is found by its class id, or else by its class name. A role is found by a path into its folder.',
  help: 'Restore the class, or choose another in the editor.',
  message: (name: string, near?: string) => `The project has no class \`${name}\`.${didYouMean(near)}`,
});

export const levelNamesNoVariable = defineFault({
  code: 'E0521',
  pass,
  title: 'The level sets a variable that does not exist',
  explanation:
    'The variable was renamed or removed after the object was placed, so the value that the level gives it is lost.',
  help: 'Correct the name under `variable_overrides`, or remove the entry.',
  message: (owner: string, name: string, near?: string) =>
    `Class \`${owner}\` has no variable \`${name}\`.${didYouMean(near)}`,
});

export const levelNamesNoObject = defineFault({
  code: 'E0522',
  pass,
  title: 'The level names an object that it does not have',
  explanation:
    "A parent is given by its id, and must come before its children. A variable of type `Entity` is given an object's id or name.",
  help: 'Correct the id, or the order of the objects.',
  message: (what: string, name: string, near?: string) => `The level has no ${what} \`${name}\`.${didYouMean(near)}`,
});

export const scenarioUsesFailedLevel = defineFault({
  code: 'E0523',
  pass: 'scenario',
  title: "The scenario's level has errors",
  explanation: 'A level with errors cannot be loaded, so the scenario does not run.',
  help: "Correct the level's own errors.",
  message: (path: string) => `The level \`${path}\` has errors.`,
});

export const levelPartIgnored = defineFault({
  code: 'W0520',
  pass,
  title: 'A part of the level has no effect',
  explanation: 'It names a slot or an object that no longer exists, or gives an object a second class.',
  help: 'Remove it, or save the level again in the editor.',
  message: (reason: string) => `This is ignored, because ${reason}.`,
});

export const classNotRun = defineFault({
  code: 'W0521',
  pass,
  title: 'The level uses a class that only the engine can run',
  explanation:
    "The class is written in TypeScript, or belongs to one of the engine's plugins and is not on disk. The object is loaded without it.",
  help: "To run a plugin's class here, copy its folder into the project.",
  message: (name: string) => `\`${name}\` is not one of the project's graphs, so it does not run here.`,
});
