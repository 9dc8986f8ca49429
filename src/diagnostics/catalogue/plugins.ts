import { defineFault } from '../diagnostic.ts';

export const unusablePlugin = defineFault({
  code: 'E0701',
  pass: 'plugins',
  title: 'A plugin cannot be loaded',
  explanation:
    "Each entry of the config's `plugins` names a module whose default export is a plugin, or a function from the " +
    'options to a plugin. This one is missing, threw while it loaded, or exports something else.',
  help: "Mend the plugin or its options, or take it out of the config's `plugins`.",
  message: (plugin: string, problem: string) => `The plugin \`${plugin}\` cannot be loaded: ${problem}`,
});

export const pluginFailed = defineFault({
  code: 'E0702',
  pass: 'plugins',
  title: 'A plugin failed on a class',
  explanation:
    'A hook of the plugin threw, or gave something that it may not. The class keeps its last good outputs, and the ' +
    'other classes still build.',
  help: "The fault is in the plugin, not in the graph. Tell the plugin's author.",
  message: (plugin: string, hook: string, problem: string) =>
    `The plugin \`${plugin}\` failed in its \`${hook}\` hook: ${problem}`,
});

export const pluginBrokeProgram = defineFault({
  code: 'E0703',
  pass: 'plugins',
  title: "A plugin's pass left an invalid program",
  explanation:
    'The back ends rely on rules of the IR, such as that every value has the type of its place. They are checked ' +
    'whenever a plugin has changed a program, so that no wrong code is written.',
  help: "The fault is in the plugin, not in the graph. Tell the plugin's author.",
  message: (plugin: string, problem: string) => `The plugin \`${plugin}\` left an invalid program: ${problem}`,
});
