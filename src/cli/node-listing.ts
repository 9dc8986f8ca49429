import colors from 'picocolors';
import { didYouMean, nearMatch } from '../diagnostics/near-match.ts';
import { printable } from '../diagnostics/printable.ts';
import type { NodeMetadata } from '../nodes/library/metadata.ts';
import { AS_DECLARED, KIND_NAMES, notesOf, ON_WIRE, pinsText } from '../nodes/library/search.ts';

export interface Found {
  readonly nodes: readonly NodeMetadata[];
  readonly shaderNodes: readonly NodeMetadata[];
}

/** What `pulsar nodes` prints: a line for each node of the libraries, or each match with its help. */
export function nodeListing(found: Found, words: readonly string[], allNames: Iterable<string>): string {
  const query = words.join(' ');
  const total = found.nodes.length + found.shaderNodes.length;
  if (total === 0) {
    return `${printable(`No node matches \`${query}\`.${didYouMean(nearMatch(words.join('_'), allNames))}`)}\n`;
  }
  const section = (nodes: readonly NodeMetadata[], isShader: boolean): string[] =>
    nodes.flatMap((node, index) => {
      if (query !== '') return describeNode(node, isShader);
      const startsCategory = nodes[index - 1]?.category !== node.category;
      const title = ['', colors.underline(printable(`${isShader ? 'Shader: ' : ''}${node.category}`))];
      return [...(startsCategory ? title : []), `  ${heading(node, isShader)}`];
    });
  const lines = [...section(found.nodes, false), ...section(found.shaderNodes, true)];
  return `${lines.join('\n').trim()}\n\n${total} ${total === 1 ? 'node' : 'nodes'}\n`;
}

export function describeNode(node: NodeMetadata, isShader: boolean): string[] {
  return [heading(node, isShader, node.category), ...help(node), ''];
}

function heading(node: NodeMetadata, isShader: boolean, category?: string): string {
  const tags = [
    isShader ? 'shader' : KIND_NAMES[node.kind],
    category,
    node.provider === 'game' && "the game's",
    node.unavailable !== null && 'unavailable',
    node.deprecated !== null && 'deprecated',
  ];
  const tagText = printable(tags.filter(Boolean).join(', '));
  const pins = pinsText(node, isShader ? AS_DECLARED : ON_WIRE);
  return `${colors.bold(printable(node.name))}${printable(pins)}  ${colors.dim(tagText)}`;
}

function help(node: NodeMetadata): string[] {
  return [...node.doc.split('\n'), notesOf(node).join(' ')].filter(Boolean).map((line) => `    ${printable(line)}`);
}
