import type { NodeMetadata, NodeMetadataProvider } from './metadata.ts';
import { AS_DECLARED, KIND_NAMES, notesOf, pinsText, searchNodes } from './search.ts';
import type { ShaderNodeProvider } from './shader-library.ts';
import { systemOf } from './systems.ts';

const INTRODUCTION = `# Node reference

<!-- Written by npm run generate from runtime/core/src/nodes. -->

These are the standard nodes and the engine's natives. \`pulsar nodes <word>\` searches them, together with
[a game's own](../guide/game-nodes.md), and \`--format json\` gives the same facts to a tool.

| Notation | Meaning |
|---|---|
| \`(a: i64) -> f64\` | The input pin \`a\`, and the output pin \`result\`. Types are those on the wire; \`T\` is inferred. |
| \`-> (present: bool, value: T)\` | Output pins with these names. \`result\` holds them all as one value. |
| pure | No exec pins. It is evaluated for each exec node that needs it. |
| function | Has the exec pins \`exec\` and \`exec_out\`. |
| flow | Has \`exec\`, and the exec outputs that are listed. |
| event | Starts a chain at \`Body\`. |
| Can fail | Some inputs are a run-time error, which ends the invocation. |
| Needs the capability | A compile error until \`capabilities\` in the config allows it. |
| Differs in the engine | The engine's node of this name is a placeholder, or gives other results. |
| Unavailable | Always a compile error. |`;

const SYSTEMS_INTRODUCTION = `# The systems' nodes

<!-- Written by npm run generate from runtime/core/src/nodes. -->

These exist in a project that has [their system](../guide/systems.md) on. The notation is that of the
[node reference](nodes.md). An unwired \`self\` is the object's own component, and a node fails if that is missing. The
editor's nodes for a component's properties and methods are these too.`;

/** The text of docs/reference/nodes.md. */
export function referenceMarkdown(provider: NodeMetadataProvider): string {
  return pageOf(INTRODUCTION, searchNodes(provider, []));
}

/** The text of docs/reference/system-nodes.md. */
export function systemReferenceMarkdown(provider: NodeMetadataProvider): string {
  return pageOf(SYSTEMS_INTRODUCTION, searchNodes(provider, []).filter(systemOf));
}

function pageOf(introduction: string, nodes: readonly NodeMetadata[]): string {
  const categories = new Map<string, string[]>();
  for (const node of nodes) {
    categories.set(node.category, [...(categories.get(node.category) ?? []), row(node)]);
  }
  const anchor = (title: string): string =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-');
  const contents = [...categories.keys()].map((category) => `[${category}](#${anchor(category)})`).join(' · ');
  const sections = [...categories].map(([category, rows]) =>
    [`## ${category}`, '', '| Node | Kind | Pins | Does |', '|---|---|---|---|', ...rows].join('\n'),
  );
  return `${[introduction, contents, ...sections].join('\n\n')}\n`;
}

/** The list of nodes at the end of docs/reference/shaders.md. */
export function shaderReferenceMarkdown(provider: ShaderNodeProvider): string {
  const nodes = searchNodes(provider, []);
  const shaderRow = (node: NodeMetadata): string => {
    const { stage, defaults } = provider.code(node.name);
    const unset = node.params.flatMap(({ name }, index) =>
      defaults[index] ? `\`${name}\` is \`${defaults[index]}\`` : [],
    );
    const doc = unset.length > 0 ? `${node.doc} Unset, ${unset.join(', ')}.` : node.doc;
    return row({ ...node, doc }, stage ?? 'both', pinsText(node, AS_DECLARED));
  };
  const sections = [...new Set(nodes.map(({ category }) => category))].map((title) => {
    const rows = nodes.filter(({ category }) => category === title).map(shaderRow);
    return [`### ${title}`, '', '| Node | Stage | Pins | Does |', '|---|---|---|---|', ...rows].join('\n');
  });
  return `${sections.join('\n\n')}\n`;
}

function row(node: NodeMetadata, kind = KIND_NAMES[node.kind], pins = pinsText(node)): string {
  const does = [node.doc.replace(/\s*\n\s*/g, ' '), ...notesOf(node)].join(' ').trim();
  const cells = [`\`${node.name}\``, kind, `\`${pins}\``, does];
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}
