import type { Type } from '../../graph/types.ts';
import type { Field, NodeMetadata, NodeMetadataProvider } from './metadata.ts';

/** How a pin's type is shown. A shader's types are the same on a wire as in its source. */
export type Spelling = (type: Type) => string;
export const ON_WIRE: Spelling = (type) => type.runtime.text;
export const AS_DECLARED: Spelling = (type) => type.text;

/** The nodes that match every word: those named so first, then by category and name. */
export function searchNodes(provider: NodeMetadataProvider, words: readonly string[], spell = ON_WIRE): NodeMetadata[] {
  const wanted = words.flatMap((word) => word.toLowerCase().split(/\s+/));
  const nodes = [...provider.nodeNames()].map((name) => provider.node(name)!);
  const matches = (...texts: string[]): boolean => {
    const text = texts.join('\n').toLowerCase();
    return wanted.every((word) => text.includes(word));
  };
  const rank = ({ name }: NodeMetadata): number =>
    name.toLowerCase() === wanted.join('_') ? 0 : matches(name) ? 1 : 2;
  const order = (a: string, b: string): number => (a < b ? -1 : Number(a > b));
  return nodes
    .filter((node) => matches(node.name, node.category, node.doc, pinsText(node, spell)))
    .sort((a, b) => rank(a) - rank(b) || order(a.category, b.category) || order(a.name, b.name));
}

/** The data pins: `(a: i64, b: i64) -> i64`. */
export function pinsText({ kind, params, returns, outputs }: NodeMetadata, spell = ON_WIRE): string {
  const list = (fields: readonly Field[]): string =>
    `(${fields.map(({ name, type }) => `${name}: ${spell(type)}`).join(', ')})`;
  if (kind === 'event') return params.length > 0 ? `() -> ${list(params)}` : '()';
  if (outputs.length > 0) return `${list(params)} -> ${list(outputs)}`;
  return returns.kind === 'unit' ? list(params) : `${list(params)} -> ${spell(returns)}`;
}

export const KIND_NAMES: Readonly<Record<NodeMetadata['kind'], string>> = {
  pure: 'pure',
  fn: 'function',
  control_flow: 'flow',
  event: 'event',
};

/** What to know of a node besides its pins and its help, as sentences. */
export function notesOf(node: NodeMetadata): string[] {
  const { execOutputs, conversion, capability, deprecated, unavailable } = node;
  const sentence = (text: string): string => (/[.!?]$/.test(text) ? text : `${text}.`);
  if (unavailable !== null) return [sentence(`Unavailable: ${unavailable}`)];
  return [
    node.kind === 'control_flow' && execOutputs.length > 0 && `Exec outputs: \`${execOutputs.join('`, `')}\`.`,
    node.template === 'callback' && 'Its chains cannot wait.',
    node.fails && 'Can fail.',
    conversion && `A ${conversion.lossless ? 'lossless' : 'lossy'} conversion.`,
    capability !== null && `Needs the capability \`${capability}\`.`,
    node.differsInEngine && 'Differs in the engine.',
    deprecated !== null && sentence(`Deprecated: ${deprecated}`),
  ].filter((note) => typeof note === 'string');
}
