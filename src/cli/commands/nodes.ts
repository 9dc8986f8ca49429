import { type Field, type NodeMetadata, outputPins } from '../../nodes/library/metadata.ts';
import { defineCommand } from '../command.ts';

export default defineCommand({
  describe: "Search the standard nodes and the game's own, for classes and for materials",
  positionals: {
    words: { describe: 'Words to find in names, categories, pins and help (default: list every node)', variadic: true },
  },
  examples: [
    ['pulsar nodes', 'List every node'],
    ['pulsar nodes array sort', 'Show the nodes that mention both words'],
    ['pulsar nodes timer --format json', 'Print pins and types for a tool to read'],
  ],
  async run(args): Promise<number> {
    const [{ loadConfig }, { openProject }, { printDiagnostics, printJson }, { searchNodes, AS_DECLARED }] =
      await Promise.all([
        import('../../config/config.ts'),
        import('../../project/project.ts'),
        import('../report.ts'),
        import('../../nodes/library/search.ts'),
      ]);
    const { withDerivedNodes } = await import('../../nodes/library/whole-library.ts');
    const config = await loadConfig(args);
    const project = await openProject(config);
    const diagnostics = project.diagnostics.filter(({ pass }) => pass === 'reading-nodes');
    const ok = diagnostics.every(({ severity }) => severity !== 'error');
    // Listing a class's nodes means reading its file, so only the classes that are asked for are listed.
    const words = args.words.flatMap((word) => word.toLowerCase().split(/\s+|::/));
    const library = withDerivedNodes(project.nodes, {
      typeNames: project.gameNodes?.library.dataTypes.map(([name]) => name) ?? [],
      classNames: project.classes.map(({ name }) => name).filter((name) => words.includes(name.toLowerCase())),
      variablesOf: (name) => project.facts.variablesOf(name),
    });
    const nodes = searchNodes(library, args.words);
    const shaderNodes = searchNodes(project.shaderNodes, args.words, AS_DECLARED);
    if (args.format === 'json') {
      const asJson = {
        nodes: nodes.map((node) => nodeAsJson(node, rustPin)),
        shaderNodes: shaderNodes.map((node) => nodeAsJson(node, shaderPin)),
      };
      printJson({ ok, ...asJson, diagnostics });
    } else {
      const { nodeListing } = await import('../node-listing.ts');
      const names = [...library.nodeNames(), ...project.shaderNodes.nodeNames()];
      process.stdout.write(nodeListing({ nodes, shaderNodes }, args.words, names));
      await printDiagnostics(diagnostics, config.root);
    }
    return ok ? 0 : 1;
  },
});

const rustPin = ({ name, type }: Field): object => ({ name, type: type.runtime.text, rustType: type.text });
const shaderPin = ({ name, type }: Field): object => ({ name, type: type.text });

function nodeAsJson(node: NodeMetadata, pin: (field: Field) => object): object {
  const { params, returns: _returns, outputs: _outputs, conversion, rust: _rust, derived: _derived, ...rest } = node;
  return {
    ...rest,
    inputs: node.kind === 'event' ? [] : params.map(pin),
    outputs: (node.kind === 'event' ? params : outputPins(node)).map(pin),
    conversion: conversion && { ...conversion, from: conversion.from.text, to: conversion.to.text },
  };
}
