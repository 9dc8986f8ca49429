import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.ts';
import { type At, isObject, JsonFile } from './json-file.ts';
import { isValueReturned, type Trait, type TraitMethod, type TraitParam } from './model.ts';

const SCHEMA_VERSION = 1;

/* The engine writes the first key of each list. A trait that is written by hand may use another. */
const PARENT_KEYS = ['supertraits', 'extends', 'superTraits', 'super_traits'];
const DEFAULT_BODY_KEYS = ['defaultBody', 'default_body', 'hasDefault', 'has_default'];

/** In an engine project, a file counts only if the engine would count it. */
export function readTrait(
  text: string,
  path: string,
  isForEngine = false,
): { trait: Trait | null; diagnostics: Diagnostic[] } {
  const file = new JsonFile(text, path);
  const root = file.root === undefined ? undefined : file.asObject(file.root, []);
  const { diagnostics } = file;
  if (!root) return { trait: null, diagnostics };
  if (isForEngine && ('schemaVersion' in root.value || 'typeKind' in root.value)) checkHeader(file, root);
  else file.supportsVersion(root, 'schemaVersion', SCHEMA_VERSION);
  const name = file.name(root, 'name' in root.value || !('display_name' in root.value) ? 'name' : 'display_name') ?? '';
  const trait = {
    id: file.optionalText(root, 'id')?.trim() || name,
    name,
    file: path,
    extends: PARENT_KEYS.flatMap((key) => file.texts(root, key)),
    methods: file.objects(root, 'methods').map((method) => readMethod(file, method)),
  };
  return { trait: hasErrors(diagnostics) ? null : trait, diagnostics };
}

/** The older form has none of these keys, and the present one needs all. */
function checkHeader(file: JsonFile, { value }: At): void {
  if (value.schemaVersion !== SCHEMA_VERSION)
    file.expected(`${SCHEMA_VERSION}`, value.schemaVersion, ['schemaVersion']);
  if (value.typeKind !== 'trait') file.expected('`"trait"`', value.typeKind, ['typeKind']);
  if (typeof value.displayName !== 'string') file.expected('text', value.displayName, ['displayName']);
  if (!('meta' in value)) file.expected('an object', undefined, ['meta']);
}

function readMethod(file: JsonFile, method: At): TraitMethod {
  const signature = 'signature' in method.value ? file.optionalObject(method, 'signature') : method;
  const isGiven = (body: unknown): boolean => (typeof body === 'string' ? body.trim() !== '' : Boolean(body));
  return {
    name: file.name(method, 'name') ?? '',
    params: file.objects(signature, 'params').map((param) => readParam(file, param)),
    returnsValue: isValueReturned(typeTextOf(signature.value.return ?? signature.value.return_type)),
    hasDefault: DEFAULT_BODY_KEYS.some((key) => isGiven(method.value[key])),
  };
}

function readParam(file: JsonFile, param: At): TraitParam {
  const key = 'type_ref' in param.value ? 'type_ref' : 'type';
  const type = param.value[key];
  const typeText = typeTextOf(type) ?? file.expected('a type', type, [...param.path, key]) ?? '?';
  const field = { name: file.name(param, 'name') ?? '', typeText };
  return isObject(type) && type.kind === 'AliasRef' ? { ...field, isAlias: true } : field;
}

/** Of the kinds `Primitive`, `Path` and `AliasRef`, or plain text. */
function typeTextOf(type: unknown): string | undefined {
  const text = isObject(type) ? (type.name ?? type.path ?? type.alias) : type;
  return typeof text === 'string' ? text : undefined;
}
