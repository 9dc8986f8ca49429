import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { type At, isObject, JsonFile } from '../json-file.ts';
import type { SavedField } from '../model.ts';
import { MAX_TYPE_DEPTH } from '../type-parser.ts';

const NEWEST_SCHEMA_VERSION = 1;
/** How the editor spells a place in an alias that has not been filled in. */
const UNFILLED = '?';

export interface SavedVariant {
  readonly name: string;
  readonly shape: 'unit' | 'tuple' | 'named';
  readonly fields: readonly SavedField[];
}

/** A struct, an enum or an alias, as the editor saves one. Its types are text. */
export type TypeFile = { readonly file: string; readonly name: string } & (
  | { readonly kind: 'struct' | 'enum'; readonly variants: readonly SavedVariant[] }
  | { readonly kind: 'alias'; readonly target: string }
);

/** There is no type if the file is damaged, or if it is some other JSON that happens to have such a file's name. */
export function readTypeFile(text: string, path: string): { type: TypeFile | null; diagnostics: Diagnostic[] } {
  const file = new JsonFile(text, path);
  const { root: value, diagnostics } = file;
  if (!isObject(value)) return { type: null, diagnostics };
  const root: At = { value, path: [] };
  const kind = value.typeKind;
  const isType = kind === 'struct' || kind === 'enum' || kind === 'alias';
  if (!isType || !file.supportsVersion(root, 'schemaVersion', NEWEST_SCHEMA_VERSION))
    return { type: null, diagnostics };

  const name = file.name(root, 'name') ?? '';
  let type: TypeFile;
  if (kind === 'alias') {
    type = { file: path, name, kind, target: typeText(file, { value: value.ast, path: ['ast'] }, 0) };
  } else if (kind === 'enum') {
    type = { file: path, name, kind, variants: file.objects(root, 'variants').map((each) => readVariant(file, each)) };
  } else {
    const fields = file.objects(root, 'fields').map((field) => readField(file, field));
    type = { file: path, name, kind, variants: [{ name, shape: 'named', fields }] };
  }
  return { type: diagnostics.length === 0 ? type : null, diagnostics };
}

function readField(file: JsonFile, field: At): SavedField {
  const name = file.name(field, 'name') ?? '';
  return { name, typeText: typeText(file, { value: field.value.type, path: [...field.path, 'type'] }, 0) };
}

/** A payload is absent, one type, or a list of fields. */
function readVariant(file: JsonFile, variant: At): SavedVariant {
  const name = file.name(variant, 'name') ?? '';
  const { payload } = variant.value;
  if (isObject(payload)) {
    const only = typeText(file, { value: payload, path: [...variant.path, 'payload'] }, 0);
    return { name, shape: 'tuple', fields: [{ name: '0', typeText: only }] };
  }
  const fields = file.objects(variant, 'payload').map((field) => readField(file, field));
  return { name, shape: fields.length > 0 ? 'named' : 'unit', fields };
}

/** A field's type is tagged by `kind`, and a node of an alias by `nodeKind`. */
function typeText(file: JsonFile, saved: At<unknown>, depth: number): string {
  const node = file.asObject(saved.value, saved.path);
  if (!node || depth > MAX_TYPE_DEPTH) return UNFILLED;
  const list = (key: string): string[] =>
    file.items(node.value[key], [...node.path, key]).map((part) => typeText(file, part, depth + 1));
  switch (node.value.nodeKind ?? node.value.kind) {
    case 'Primitive':
      return file.name(node, 'name') ?? UNFILLED;
    case 'Path':
      return file.name(node, 'path') ?? UNFILLED;
    case 'AliasRef':
      return file.name(node, 'alias') ?? UNFILLED;
    case 'Constructor':
      return `${file.name(node, 'name')}<${list('params').join(', ')}>`;
    case 'Tuple':
      return `(${list('elements')
        .map((element) => `${element},`)
        .join(' ')})`;
    case 'FnPointer':
      return 'fn';
    case 'None':
      return UNFILLED;
    default:
      return file.expected('a type', saved.value, saved.path) ?? UNFILLED;
  }
}
