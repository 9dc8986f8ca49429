import { defineFault } from '../diagnostic.ts';
import { didYouMean } from '../near-match.ts';

export const missingTrait = defineFault({
  code: 'E0510',
  pass: 'traits',
  title: 'No trait has this id',
  explanation:
    "The class, or a trait that it implements, names a trait that is neither one of the engine's nor in a `*.trait.json` of the project.",
  help: "Restore the trait's file, or remove the trait from the class.",
  message: (reference: string, near?: string) => `Trait \`${reference}\` was not found.${didYouMean(near)}`,
});

export const traitEventField = defineFault({
  code: 'E0511',
  pass: 'engine-module',
  title: 'The engine cannot call this trait method',
  explanation:
    'The engine calls a trait method through an event, whose fields are booleans, integers, floats, strings or entities.',
  help: 'Pass the value in several parameters of those types.',
  message: (event: string, field: string, type: string) =>
    `The engine cannot call \`${event}\`, because the trait gives its parameter \`${field}\` the type \`${type}\`.`,
});

export const contradictsDeclaration = defineFault({
  code: 'E0512',
  pass: 'type-checking',
  title: "The node's pins are not the engine's",
  explanation:
    "`Pulsar/types/pulsar.d.ts` lists this function with other types than those saved on the node's pins. The engine rejects a class that imports a function with the wrong signature.",
  help: 'Place the node again in the editor. If it is the file that is out of date, compile the project in the editor, or delete the file.',
  message: (name: string, saved: string, declared: string) =>
    `\`${name}\` is saved as \`${saved}\`, but Pulsar/types/pulsar.d.ts declares \`${declared}\`.`,
});

export const capabilityNotListed = defineFault({
  code: 'E0513',
  pass: 'resolution',
  title: "Capability not allowed by the engine's project",
  explanation:
    '`scripting.allowed_capabilities` in `Pulsar/project.json` is a list, and the engine rejects a class that needs a capability outside it.',
  help: 'If graphs may do this, add the capability to that list.',
  message: (type: string, capability: string) =>
    `Node \`${type}\` needs the \`${capability}\` capability, which \`allowed_capabilities\` in Pulsar/project.json does not list.`,
});

export const traitUnmetByPath = defineFault({
  code: 'W0510',
  pass: 'traits',
  title: 'Trait method not implemented, in a class that names its traits by path',
  explanation:
    'The engine is lenient with a class that was saved before traits had ids. This becomes an error once the editor saves the ids.',
  help: 'Add the custom event or correct its parameters, or remove the trait from the class.',
  message: (problem: string) => problem,
});

export const assetIgnored = defineFault({
  code: 'W0511',
  pass: 'reading',
  title: 'A trait or an input action is ignored',
  explanation:
    'The engine passes over a trait or an input action that it cannot read, and so does the build. A class that needs it has an error of its own.',
  help: 'Mend the file, or delete it.',
  message: (reason: string) => `This file is ignored. ${reason}`,
});

export const copyOfBuiltInTrait = defineFault({
  code: 'W0512',
  pass: 'reading',
  title: "A trait has the id of one of the engine's",
  explanation: 'Older projects hold copies of the built-in traits. The engine uses its own.',
  help: 'Delete the file.',
  message: (id: string) => `\`${id}\` is built into the engine, so this copy is ignored.`,
});

export const renamedPins = defineFault({
  code: 'W0513',
  pass: 'type-checking',
  title: "The node's pins have other names than the engine's",
  explanation:
    "`Pulsar/types/pulsar.d.ts` gives this function's parameters the same types but other names. The pins are passed in their saved order.",
  help: 'Place the node again in the editor.',
  message: (name: string, saved: string, declared: string) =>
    `\`${name}\` is saved as \`${saved}\`, but Pulsar/types/pulsar.d.ts declares \`${declared}\`.`,
});

export const replacedSlotId = defineFault({
  code: 'W0514',
  pass: 'resolution',
  title: 'The node names a slot by an id that the engine replaces',
  explanation:
    "When the engine loads a prefab, it replaces each slot id that is not a UUID, and records the change under `slot_aliases` in `class.json`. This build follows that record. The editor's compiler does not, and leaves the reference empty.",
  help: 'Open the class in the editor, and drag the component into the graph again.',
  message: (id: string, now: string | undefined) =>
    now === undefined
      ? `Slot id \`${id}\` is not a UUID, so the engine will replace it, and this reference stays empty until the next build.`
      : `Slot \`${id}\` is now \`${now}\`. The editor's own compiler will leave this reference empty.`,
});

export const overInstructionBudget = defineFault({
  code: 'W0515',
  pass: 'engine-module',
  title: 'The loop passes the instruction budget of a shipped game',
  explanation:
    'A shipped game ends an event that runs too many instructions without a wait. The editor allows more, so the fault would first show after packaging.',
  help: 'Spread the work over several frames, or raise `scripting.shipping.instruction_budget` or `scripting.class_budgets` in `Pulsar/project.json`.',
  message: (instructions: string, budget: string) =>
    `By the end of this loop at least ${instructions} instructions have run without a wait, and a shipped game allows ${budget}.`,
});
