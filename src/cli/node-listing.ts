import colors from 'picocolors';
import { didYouMean, nearMatch } from '../diagnostics/near-match.ts';
import { printable } from '../diagnostics/printable.ts';
import type { NodeMetadata, NodeMetadataProvider } from '../nodes/metadata.ts';
import { KIND_NAMES, notesOf, pinsText } from '../nodes/search.ts';

/** What `pulsar nodes` prints: a line for each node of the library, or each match with its help. */
export function nodeListing(
  nodes: readonly NodeMetadata[],
  words: readonly string[],
  all: NodeMetadataProvider,
): string {
  const query = words.join(' ');
  if (nodes.length === 0) {
    return `${printable(`No node matches \`${query}\`.${didYouMean(nearMatch(words.join('_'), all.nodeNames()))}`)}\n`;
  }
  const lines = nodes.flatMap((node, index) => {
    if (query !== '') return [heading(node, node.category), ...help(node), ''];
    const startsCategory = nodes[index - 1]?.category !== node.category;
    const title = [...(index > 0 ? [''] : []), colors.underline(printable(node.category))];
    return [...(startsCategory ? title : []), `  ${heading(node)}`];
  });
  return `${lines.join('\n').trimEnd()}\n\n${nodes.length} ${nodes.length === 1 ? 'node' : 'nodes'}\n`;
}

function heading(node: NodeMetadata, category?: string): string {
  const tags = [
    KIND_NAMES[node.kind],
    category,
    node.provider === 'game' && "the game's",
    node.unavailable !== null && 'unavailable',
    node.deprecated !== null && 'deprecated',
  ];
  const tagText = printable(tags.filter(Boolean).join(', '));
  return `${colors.bold(printable(node.name))}${printable(pinsText(node))}  ${colors.dim(tagText)}`;
}

function help(node: NodeMetadata): string[] {
  return [...node.doc.split('\n'), notesOf(node).join(' ')].filter(Boolean).map((line) => `    ${printable(line)}`);
}
