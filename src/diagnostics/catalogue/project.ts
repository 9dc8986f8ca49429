import { defineFault } from '../diagnostic.ts';
import { didYouMean } from '../near-match.ts';

export const configFailed = defineFault({
  code: 'E0301',
  pass: 'config',
  title: 'The config could not be loaded',
  explanation: 'The config is a program. It, or a file that it imports, has a syntax error or threw while it ran.',
  help: 'Mend the file at the place shown.',
  message: (reason: string) => `The config could not be loaded: ${reason}`,
});

export const unknownConfigKey = defineFault({
  code: 'E0302',
  pass: 'config',
  title: 'Unknown config key',
  explanation: 'A key that nothing reads is refused, because a misspelt setting would otherwise be silently ignored.',
  help: 'Correct or remove the key.',
  message: (key: string, suggestion: string | undefined, known: readonly string[]) =>
    `The config has no key \`${key}\`.${didYouMean(suggestion) || ` The keys here are ${known.join(', ')}.`}`,
});

export const wrongConfigValue = defineFault({
  code: 'E0303',
  pass: 'config',
  title: 'Wrong config value',
  explanation: 'A config value has the wrong type, or is not one of those that its key allows.',
  help: 'Wrap the config in `defineConfig({ … })`, and an editor shows what each key takes.',
  message: (key: string, wanted: string, found: string, suggestion: string | undefined) =>
    `${key ? `\`${key}\`` : "The config's default export"} must be ${wanted}, not ${found}.${didYouMean(suggestion)}`,
});

export const unreadableFile = defineFault({
  code: 'E0304',
  pass: 'scanning',
  title: 'A file or folder cannot be read',
  explanation: 'The system refused to read a source, so what it holds was not built.',
  help: 'Check that it exists and that you may read it, or leave it out of `sources`.',
  message: (path: string, reason: string) => `\`${path}\` cannot be read: ${reason}.`,
});

export const duplicateClass = defineFault({
  code: 'E0305',
  pass: 'scanning',
  title: 'Two classes or two materials have one name',
  explanation:
    'Events and spawns find a class by its name, which is that of its folder or file. Names that differ only in letter case clash too, because they cannot sit side by side on Windows or macOS. None of the classes is built. The same holds for materials, which the generated crate exposes by name.',
  help: 'Rename one of them.',
  message: (name: string, files: readonly string[], kind: string) =>
    `More than one ${kind} is named \`${name}\`: ${files.map((file) => `\`${file}\``).join(' and ')}.`,
});

export const graphBesideScript = defineFault({
  code: 'E0306',
  pass: 'scanning',
  title: 'A class has both a graph and a script',
  explanation:
    'A class folder holds either `graph_save.json` or `class.ts`. With both, the engine cannot tell which to run.',
  help: 'Remove one of the two, or move it to a class of its own.',
  message: (name: string) => `The class \`${name}\` has both \`graph_save.json\` and \`class.ts\`.`,
});

export const unwritableOutput = defineFault({
  code: 'E0307',
  pass: 'writing',
  title: 'An output cannot be written',
  explanation:
    'The system refused to write or remove an output. The file is as it was, and the next build tries again.',
  help: 'Make the folder writable, or free some space.',
  message: (path: string, reason: string) => `\`${path}\` cannot be written: ${reason}.`,
});

export const foreignFile = defineFault({
  code: 'E0308',
  pass: 'writing',
  title: "Somebody else's file is in an output's way",
  explanation:
    'A file is replaced only if pulsar can show that it wrote it: the `.pulsar-outputs` of its folder lists it, or it has the mark of a generated file. This one is left as it is. If the generated crate has such a file, none of the crate is written.',
  help: "Move or delete the file, or give the target another folder: `rust.outDir` in the config, or the plugin's `outDir`.",
  message: (path: string, target: string) =>
    `The \`${target}\` target would replace \`${path}\`, which pulsar did not write.`,
});

export const staleOutput = defineFault({
  code: 'E0309',
  pass: 'verifying',
  title: 'An output is stale',
  explanation: '`pulsar build --verify` found an output that a build would write, change or remove.',
  help: 'Run the same command without `--verify`, and commit the result.',
  message: (path: string, change: 'written' | 'removed') =>
    `\`${path}\` is stale: ${change === 'written' ? 'it is missing, or differs from what the graphs give' : 'nothing gives it any more'}.`,
});

export const hostFunctionConflict = defineFault({
  code: 'E0310',
  pass: 'linking',
  title: 'Two classes disagree about a host function',
  explanation:
    'A host function takes its signature from the pins of the nodes that call it. The game implements it once, so all classes must give it the same pins, in any order. The classes that differ from the commonest signature keep their last good outputs. If none is the commonest, all do.',
  help: 'Replace the outdated node in the editor, so that it has the same pins as the other.',
  message: (name: string, signature: string, otherClass: string, otherSignature: string) =>
    `\`${name}\` is \`${signature}\` here, but \`${otherSignature}\` in the class \`${otherClass}\`.`,
});

export const cargoFailed = defineFault({
  code: 'E0311',
  pass: 'cargo',
  title: 'Cargo failed',
  explanation:
    "Cargo or rustc reported an error. One in a class's generated code is shown on the node that the code came from.",
  help: "If the error is on a node of the game's own, check that node's Rust function.",
  message: (report: string) => report,
});

export const compilerCrashed = defineFault({
  code: 'E0312',
  pass: 'compiling',
  title: 'The compiler crashed',
  explanation: 'The compiler ran out of memory or met a fault of its own on this class. The other classes were built.',
  help: "If the class is huge, raise Node's `--max-old-space-size`. Otherwise please report this, with the class's file.",
  message: (name: string, reason: string) => `The compiler crashed on the class \`${name}\`: ${reason}`,
});

export const heldOutput = defineFault({
  code: 'E0313',
  pass: 'writing',
  title: 'Another program holds an output open',
  explanation:
    'Windows does not let a file be replaced or removed while a program has it open, or while it is read-only. The file is as it was, and the other outputs were written. The watcher keeps trying.',
  help: 'Close the file in the other program, and build again.',
  message: (path: string) => `\`${path}\` cannot be replaced: another program holds it open, or it is read-only.`,
});

export const unsettledBuild = defineFault({
  code: 'E0314',
  pass: 'compiling',
  title: 'The project kept changing during the build',
  explanation:
    'A class is compiled again when something that it uses changes during a build. That happened so many times that the build gave up, so its outputs may not match the files.',
  help: 'Build again once nothing is writing to the project.',
  message: (name: string) => `\`${name}\` is not up to date, because what it uses kept changing during the build.`,
});

export const symlinkLoop = defineFault({
  code: 'W0301',
  pass: 'scanning',
  title: 'A symbolic link makes a loop',
  explanation:
    'The link leads back to itself or to a folder that holds it, so the search for sources does not follow it.',
  help: 'Remove the link, or point it elsewhere.',
  message: (path: string) => `The symbolic link \`${path}\` makes a loop, and was not followed.`,
});

export const rustcWarning = defineFault({
  code: 'W0302',
  pass: 'cargo',
  title: 'A warning from rustc',
  explanation: 'Rustc gave a warning while cargo built the game.',
  help: 'Mend the Rust code at the place shown.',
  message: (report: string) => report,
});

export const hiddenAssetIds = defineFault({
  code: 'W0303',
  pass: 'scanning',
  title: "Git ignores the engine's asset ids",
  explanation:
    "`.pulsar/` is the engine's folder. It holds the ids of assets, which cannot be rebuilt, and the project's settings. Earlier versions of `pulsar init` hid it from git, so a fresh clone would lack them.",
  help: 'Remove the line that ignores `.pulsar/`, and commit `.pulsar/asset_ids.json` and `.pulsar/project/`.',
  message: (path: string) => `Git ignores \`${path}\`, which the engine cannot rebuild.`,
});

export const unusedThing = defineFault({
  code: 'W0310',
  pass: 'unused',
  title: 'Something is never used',
  explanation:
    "Only `pulsar check --unused` reports this. No node that can run, no scenario, no level and none of the game's Rust reads the variable, or reaches the event, macro or class. A name that a graph computes at run time is not seen.",
  help: 'Delete it, or use it.',
  message: (noun: string, name: string) =>
    `Nothing ${noun === 'variable' ? 'reads' : 'reaches'} the ${noun} \`${name}\`.`,
});
