import type { HandleKind, Type } from '../types.ts';

/* `Pulsar/types/pulsar.d.ts`, which the engine generates from its registry. What it lists is exact, but not complete. */

export const DECLARATIONS_FILE = 'Pulsar/types/pulsar.d.ts';

/** A native in the file's own spelling. */
export interface DeclaredNative {
  readonly params: readonly { readonly name: string; readonly type: string }[];
  readonly returns: string;
}

export interface NativeDeclarations {
  readonly types: readonly (readonly [name: string, kind: HandleKind])[];
  /** Each under `<namespace>.<function>`. */
  readonly natives: readonly (readonly [key: string, native: DeclaredNative])[];
}

const NAMESPACE = /^declare namespace (\w+) \{/;
const FUNCTION = /^\s+function (\w+)\((.*)\): (.+);\s*$/;
const EXACT_NAME = /^\s+readonly __pulsar_type: "(.*)";/;

/** The file is generated, one declaration to a line, so a line of any other shape declares nothing that graphs use. */
export function readNativeDeclarations(text: string): NativeDeclarations {
  const types: [string, HandleKind][] = [];
  const natives: [string, DeclaredNative][] = [];
  let namespace: string | undefined;
  let kind: HandleKind | undefined;
  let isInComment = false;
  for (const line of text.split(/\r?\n/)) {
    if (isInComment || line.trimStart().startsWith('/*')) {
      if (line.startsWith('/*')) kind = kindIn(line);
      isInComment = !line.includes('*/');
    } else if (line.startsWith('}')) {
      namespace = undefined;
      kind = undefined;
    } else if (namespace === undefined) {
      namespace = NAMESPACE.exec(line)?.[1];
      const name = EXACT_NAME.exec(line)?.[1];
      if (name !== undefined && kind) types.push([name, kind]);
    } else {
      const [, name, params = '', returns] = FUNCTION.exec(line) ?? [];
      if (returns !== undefined) natives.push([`${namespace}.${name}`, { params: readParams(params), returns }]);
    }
  }
  return { types, natives };
}

function kindIn(comment: string): HandleKind | undefined {
  if (comment.includes('A component')) return 'component';
  return comment.includes('A value type') ? 'value' : undefined;
}

/** A comma inside a type is never followed by a name and a colon. */
function readParams(list: string): DeclaredNative['params'] {
  return list.split(/, (?=\w+: )/).flatMap((param) => {
    const [name, type] = param.split(': ');
    return name && type ? { name, type } : [];
  });
}

const identifier = (name: string): string => name.replace(/\W/g, '_').replace(/^\d/, '_$&');

/** The file writes `_` after a word that TypeScript reserves. */
const spellingsOf = (name: string): string[] => [identifier(name), `${identifier(name)}_`];

export const isDeclaredAs = (name: string, declared: string): boolean => spellingsOf(name).includes(declared);

/** The keys that a native such as `Vec3::new` may be listed under. */
export function declarationKeys(native: string): string[] {
  const split = native.lastIndexOf('::');
  const owners = spellingsOf(native.slice(0, Math.max(split, 0)).replaceAll('::', '_'));
  return owners.flatMap((owner) => spellingsOf(native.slice(split + 2)).map((member) => `${owner}.${member}`));
}

const PLAIN_SPELLINGS: Partial<Record<Type['kind'], string>> = {
  unit: 'void',
  bool: 'boolean',
  int: 'int',
  float: 'number',
  string: 'string',
};

/** A run-time type as the file would write it. */
export function declaredSpelling({ kind, name, args }: Type): string {
  const inner = args.map(declaredSpelling).join(', ');
  switch (kind) {
    case 'list':
    case 'set':
      return `${inner}[]`;
    case 'map':
      return `Map<${inner}>`;
    case 'tuple':
      return `[${inner}]`;
    case 'option':
    case 'result':
      return `[boolean, ${inner}]`;
    default:
      return PLAIN_SPELLINGS[kind] ?? identifier(name);
  }
}

export function isDeclaredType(type: Type, declared: string): boolean {
  return declaredSpelling(type).replace(/_\b/g, '') === declared.replace(/_\b/g, '');
}
