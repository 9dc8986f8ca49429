import type { Origin } from '../../ir/program.ts';
import type { NodeMetadata } from '../../nodes/library/metadata.ts';

const KEYWORDS: ReadonlySet<string> = new Set(
  `abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen if impl
  in let loop macro match mod move mut override priv pub ref return self static struct super trait true try type typeof
  unsafe unsized use virtual where while yield`.split(/\s+/),
);

/** Type names that a class's files use unqualified, and that its struct would therefore hide. */
const TYPES_IN_USE: ReadonlySet<string> = new Set(
  `Self H Box Clone Debug Default Err None Ok Option Result Some String Vec BTreeMap BTreeSet
  Actor At Boundary ClassInfo Component Context Dynamic Entity Fallible Fault Flow Frame GameHost Phase Scope Stack ToText
  Value VariableKind Vars Wait Vec2 Vec3 Vec4 DVec3 Quat Mat4`.split(/\s+/),
);

/** The methods of the runtime's `Host`, beside which one of `GameHost` would be ambiguous. */
const HOST_METHODS: ReadonlySet<string> = new Set(
  `spawn_entity despawn_entity is_alive pose set_pose set_parent children find_by_name find_by_stable_id game_instance request
  set_name add_component spawn_class published print log report report_repeats wall_clock file_root file_scratch
  call_function stub_task trace trace_variables trace_wait`.split(/\s+/),
);

/** The modules that a class's files can see, which would hide a game's crate of the same name. */
const MODULES_IN_USE = /^(events|instances|logic|nodes|vars)::/;

/** Windows cannot make a folder of these names. */
const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)$/;

/** Keeps paths, and the file names that rustc derives from them, within every system's limit. */
const MAX_NAME_LENGTH = 64;

/** Lower-case ASCII words. Accents are dropped, and other scripts are spelt by code point. */
function wordsOf(text: string): string[] {
  const ascii = text
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[^\0-\x7f]/gu, (character) => ` u${character.codePointAt(0)?.toString(16)} `);
  const spaced = ascii.replace(/([a-z\d])([A-Z])/g, '$1 $2').replace(/([A-Z])([A-Z][a-z])/g, '$1 $2');
  return (
    spaced
      .slice(0, MAX_NAME_LENGTH)
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  );
}

/** Pin names and node types repeat in every class, so each is worked out once. */
const snakeNames = new Map<string, string>();
const MAX_REMEMBERED_NAMES = 8192;

/** A snake-case identifier, which may still be a keyword. */
export function snakeCase(text: string): string {
  let name = snakeNames.get(text);
  if (name === undefined) {
    name = wordsOf(text).join('_') || 'unnamed';
    if (/^\d/.test(name)) name = `n${name}`;
    if (snakeNames.size === MAX_REMEMBERED_NAMES) snakeNames.clear();
    snakeNames.set(text, name);
  }
  return name;
}

export function pascalCase(snake: string): string {
  let name = '';
  for (const word of snake.split('_')) name += word.charAt(0).toUpperCase() + word.slice(1);
  return name;
}

export function identifier(text: string): string {
  const name = snakeCase(text);
  return KEYWORDS.has(name) ? `${name}_` : name;
}

/** FNV-1a. It is for names that must be the same on every machine, and not for telling contents apart. */
export function nameHash(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/**
 * What tells one node's fields, frames and methods from another's. It follows from the node's id and from no count, so
 * an edit to one handler renames nothing in the others. A long id, such as a UUID, is shortened to a hash.
 */
export function nodeTag({ id }: Origin): string {
  return /^[a-z][a-z\d]{0,11}$/.test(id) ? id : `n${(nameHash(id) >>> 8).toString(16)}`;
}

/** Hands out names that differ from each other, by numbering those that come later. */
export class NameTable {
  /** For each name in use, the last number that a later claim of it tried. */
  private readonly taken = new Map<string, number>();
  private readonly separator;

  constructor(reserved: readonly string[] = [], separator = '_') {
    this.separator = separator;
    for (const name of reserved) this.taken.set(name, 1);
  }

  claim(wanted: string): string {
    let number = this.taken.get(wanted);
    let name = wanted;
    if (number !== undefined) {
      const stem = wanted.endsWith('_') ? wanted : wanted + this.separator;
      do name = stem + ++number;
      while (this.taken.has(name));
      this.taken.set(wanted, number);
    }
    this.taken.set(name, 1);
    return name;
  }
}

export function classStructName(className: string): string {
  const isTypeName = className.length <= MAX_NAME_LENGTH && /^[A-Z][A-Za-z\d]*$/.test(className);
  const name = isTypeName ? className : pascalCase(snakeCase(className));
  return TYPES_IN_USE.has(name) ? `${name}Class` : name;
}

/** The class's module and folder, unless another class wants the same: see `classFolders`. */
export function classModuleName(className: string): string {
  const name = identifier(className);
  return DEVICE_NAME.test(name) ? `${name}_` : name;
}

/** The method of `GameHost` for a host function: `native::RigidBody::get_mass` is `rigid_body_get_mass`. */
export function hostMethodName(node: NodeMetadata): string {
  const name = identifier(node.name.replace(/^native::/, ''));
  return HOST_METHODS.has(name) ? `${name}_` : name;
}

/** The path of a node or a type of the game's, from any of a class's files. */
export function gamePath(path: string): string {
  return MODULES_IN_USE.test(path) ? `::${path}` : path;
}

/** A field or a variant of a game's type, which its source may spell as a raw identifier. */
export function gameName(name: string): string {
  return KEYWORDS.has(name) ? `r#${name}` : name;
}
