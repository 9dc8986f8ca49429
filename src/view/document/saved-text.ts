import type { JsonPath } from '../../diagnostics/diagnostic.ts';
import type {
  GraphDescription,
  GraphNode,
  GraphSource,
  InterfacePin,
  Json,
  Macro,
  SavedDefault,
  SavedField,
  TraitMethod,
} from '../../graph/model.ts';
import { EXEC_TYPE_TEXT, savedTypeText } from '../../graph/pins.ts';
import { parseType } from '../../graph/type-parser.ts';
import { type Type, WILDCARD } from '../../graph/types.ts';
import { propertyOf, readLiteral } from '../../passes/types/literals.ts';

/* Types and values as people read them. Spellings that mean the same give the same text, so a diff can compare it. */

export function typeOf(text: string): Type {
  const type = parseType(text);
  return typeof type === 'string' ? WILDCARD : type;
}

export function typeText(saved: string): string {
  if (saved === EXEC_TYPE_TEXT) return 'exec';
  const type = parseType(saved);
  return typeof type === 'string' ? saved : type.text;
}

export function fieldsText(fields: readonly SavedField[]): string {
  return `(${fields.map((field) => `${field.name}: ${typeText(field.typeText)}`).join(', ')})`;
}

export function methodText({ params, hasDefault }: TraitMethod): string {
  return fieldsText(params) + (hasDefault ? ' with a default' : '');
}

export function interfaceText({ inputs, outputs }: Macro): string {
  const list = (pins: readonly InterfacePin[]): string =>
    pins.map((pin) => `${pin.id}: ${declarationText(pin)}`).join(', ');
  return `(${list(inputs)}) gives (${list(outputs)})`;
}

/** `i64 = 100`, or the type alone if there is no default. */
export function declarationText(declared: { typeText: string; defaultValue: SavedDefault | undefined }): string {
  const { defaultValue } = declared;
  return typeText(declared.typeText) + (defaultValue ? ` = ${valueText(defaultValue, declared.typeText)}` : '');
}

/** A literal or a setting of a node. */
export function propertyText(graph: GraphDescription, node: GraphNode, name: string): string | undefined {
  const saved = propertyOf(graph, node, name);
  const pin = node.inputs.find(({ id }) => id === name);
  return saved && valueText(saved, pin ? savedTypeText(pin) : '?');
}

/** Properties that only repeat what the node's type says. */
export function isRedundantProperty({ node_type, properties }: GraphNode, name: string): boolean {
  return (name === 'event_uid' || name === 'macro_id') && node_type.endsWith(`:${properties[name]}`);
}

export function valueText(saved: SavedDefault, savedType: string): string {
  const type = typeOf(savedType).runtime;
  if (['bool', 'int', 'float', 'string'].includes(type.kind) && saved.value !== null) {
    const { value, problem, cut } = readLiteral(saved, type, () => undefined);
    if (problem === undefined && cut === undefined) {
      if (type.kind === 'string') return JSON.stringify(value);
      const text = Object.is(value, -0) ? '-0' : String(value);
      return type.kind === 'float' && /^-?\d+$/.test(text) ? `${text}.0` : text;
    }
  }
  const { value, typedAsText, source, path } = saved;
  return typedAsText && typeof value === 'string' ? typedText(value) : jsonText(value, source, path);
}

/** JSON typed into the editor's box, spaced as `jsonText` would. Its digits are kept, so it is not parsed. */
function typedText(text: string): string {
  return text.replace(/("(?:[^"\\]|\\.)*")|\s*([,:])\s*|\s*([[\]{}])\s*|(?<=\d)\.0+\b/g, (_, quoted, comma, bracket) =>
    comma ? `${comma} ` : (quoted ?? bracket ?? ''),
  );
}

function jsonText(value: Json, source: GraphSource, path: JsonPath): string {
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    return source.numberText(path) ?? String(value);
  }
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map((item, at) => jsonText(item, source, [...path, at])).join(', ')}]`;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${entries.map(([key, item]) => `${JSON.stringify(key)}: ${jsonText(item, source, [...path, key])}`).join(', ')}}`;
}
