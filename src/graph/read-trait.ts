import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.ts';
import { rootOfKind } from './file-kind.ts';
import { type At, isObject, JsonFile } from './json-file.ts';
import type { SavedField, Trait, TraitMethod } from './model.ts';

const NEWEST_SCHEMA_VERSION = 1;

/* No published file has a parent trait or a default body, so each likely key is read. */
const PARENT_KEYS = ['extends', 'superTraits', 'super_traits', 'supertraits'];
const DEFAULT_BODY_KEYS = ['defaultBody', 'default_body', 'hasDefault', 'has_default'];

export function readTrait(text: string, path: string): { trait: Trait | null; diagnostics: Diagnostic[] } {
  const file = new JsonFile(text, path);
  const root = rootOfKind(file, 'trait');
  const { diagnostics } = file;
  if (!root || !file.supportsVersion(root, 'schemaVersion', NEWEST_SCHEMA_VERSION)) return { trait: null, diagnostics };
  const name = file.name(root, 'name' in root.value || !('display_name' in root.value) ? 'name' : 'display_name') ?? '';
  const trait = {
    id: file.optionalText(root, 'id') || name,
    name,
    file: path,
    extends: PARENT_KEYS.flatMap((key) => file.texts(root, key)),
    methods: file.objects(root, 'methods').map((method) => readMethod(file, method)),
  };
  return { trait: hasErrors(diagnostics) ? null : trait, diagnostics };
}

function readMethod(file: JsonFile, method: At): TraitMethod {
  const signature = 'signature' in method.value ? file.optionalObject(method, 'signature') : method;
  return {
    name: file.name(method, 'name') ?? '',
    params: file.objects(signature, 'params').map((param) => readParam(file, param)),
    hasDefault: DEFAULT_BODY_KEYS.some((key) => (method.value[key] ?? false) !== false),
  };
}

function readParam(file: JsonFile, param: At): SavedField {
  const key = 'type_ref' in param.value ? 'type_ref' : 'type';
  const type = param.value[key];
  // The kinds `Primitive`, `Path` and `AliasRef`.
  const text = isObject(type) ? (type.name ?? type.path ?? type.alias) : type;
  const typeText = typeof text === 'string' ? text : file.expected('a type', type, [...param.path, key]);
  return { name: file.name(param, 'name') ?? '', typeText: typeText ?? '?' };
}
