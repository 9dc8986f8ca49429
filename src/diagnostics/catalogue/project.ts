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
  message: (name: string, files: readonly string[], isMaterial?: boolean) =>
    `More than one ${isMaterial ? 'material' : 'class'} is named \`${name}\`: ${files.map((file) => `\`${file}\``).join(' and ')}.`,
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

export const foreignOutputFolder = defineFault({
  code: 'E0308',
  pass: 'writing',
  title: "The crate's folder holds somebody's files",
  explanation:
    'The generated crate replaces files in its folder, so it is not written over a crate that it did not write.',
  help: 'Set `rust.outDir` in the config to another folder, or move the files away.',
  message: (folder: string, found: string) => `\`${folder}\` already holds \`${found}\`, which pulsar did not write.`,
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
    'A host function takes its signature from the pins of the nodes that call it. The game implements it once, so all classes must give it the same pins.',
  help: 'Replace the outdated node in the editor, so that it has the same pins as the other, in the same order.',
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
