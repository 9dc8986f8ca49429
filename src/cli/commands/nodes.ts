import type { Field, NodeMetadata } from '../../nodes/metadata.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({
  describe: "Search the standard nodes and the game's own",
  positionals: {
    words: { describe: 'Words to find in names, categories, pins and help (default: list every node)', variadic: true },
  },
  examples: [
    ['pulsar nodes', 'List every node'],
    ['pulsar nodes array sort', 'Show the nodes that mention both words'],
    ['pulsar nodes timer --format json', 'Print pins and types for a tool to read'],
  ],
  async run(args): Promise<number> {
    const [{ loadConfig }, { openProject }, { printDiagnostics, printJson }, { searchNodes }] = await Promise.all([
      import('../../build/config.ts'),
      import('../../build/project.ts'),
      import('../report.ts'),
      import('../../nodes/search.ts'),
    ]);
    const config = await loadConfig(args);
    const project = await openProject(config);
    const diagnostics = project.diagnostics.filter(({ pass }) => pass === 'reading-nodes');
    const ok = diagnostics.every(({ severity }) => severity !== 'error');
    const nodes = searchNodes(project.nodes, args.words);
    if (args.format === 'json') printJson({ ok, nodes: nodes.map(nodeAsJson), diagnostics });
    else {
      const { nodeListing } = await import('../node-listing.ts');
      process.stdout.write(nodeListing(nodes, args.words, project.nodes));
      await printDiagnostics(diagnostics, config.root);
    }
    return ok ? 0 : 1;
  },
});

function nodeAsJson(node: NodeMetadata): object {
  const { params, returns, outputs, conversion, rust: _rust, ...rest } = node;
  const pins = (fields: readonly Field[]): object[] =>
    fields.map(({ name, type }) => ({ name, type: type.runtime.text, rustType: type.text }));
  const result = returns.kind === 'unit' ? [] : [{ name: 'result', type: returns }];
  return {
    ...rest,
    inputs: node.kind === 'event' ? [] : pins(params),
    outputs: pins(node.kind === 'event' ? params : [...result, ...outputs]),
    conversion: conversion && { ...conversion, from: conversion.from.text, to: conversion.to.text },
  };
}
