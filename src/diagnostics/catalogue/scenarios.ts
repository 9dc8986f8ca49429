import { defineFault } from '../diagnostic.ts';
import { didYouMean } from '../near-match.ts';

const pass = 'scenarios';

export const unknownScenarioKey = defineFault({
  code: 'E0401',
  pass,
  title: 'A scenario has a key that means nothing',
  explanation: 'A misspelt key would assert nothing, and the scenario would pass for the wrong reason.',
  help: 'docs/guide/testing.md lists the keys of a scenario and of each step.',
  message: (owner: string, key: string, near: string | undefined) =>
    `${owner} has no key \`${key}\`.${didYouMean(near)}`,
});

export const unclearStep = defineFault({
  code: 'E0402',
  pass,
  title: 'A step does not do exactly one thing',
  explanation: 'The keys of a JSON object have no order, so each action and each assertion is a step of its own.',
  help: 'Give each step one action or one assertion.',
  message: (found: readonly string[]) =>
    found.length === 0
      ? 'This step does nothing.'
      : `This step has both ${found.map((key) => `\`${key}\``).join(' and ')}.`,
});

export const unknownScenarioName = defineFault({
  code: 'E0403',
  pass,
  title: 'A scenario names something that does not exist',
  explanation:
    'Classes, instances, variables, events, fields and host functions are checked against the compiled classes before the scenario runs. An instance exists from the `spawn` that names it.',
  help: 'Mend the name, or update the scenario after a rename in the editor.',
  message: (what: string, name: string, near: string | undefined) =>
    `There is no ${what} called \`${name}\`.${didYouMean(near)}`,
});

export const scenarioUsesFailedClass = defineFault({
  code: 'E0404',
  pass,
  title: 'A scenario spawns a class that has errors',
  explanation: "The class's last good outputs are not run, since the scenario would then judge old code.",
  help: "Mend the class's errors, which are listed too.",
  message: (name: string) => `The class \`${name}\` has errors, so this scenario cannot run.`,
});

export const instanceSpawnedTwice = defineFault({
  code: 'E0405',
  pass,
  title: 'Two instances of a scenario have one name',
  explanation: 'Steps reach an instance by its name, also after it has been despawned.',
  help: 'Give the later instance another name.',
  message: (name: string) => `An instance called \`${name}\` has been spawned already.`,
});
