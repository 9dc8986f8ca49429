import {
  listOf,
  makeType,
  TEXTURE,
  type Type,
  type TypeKind,
  tupleOf,
  UNIT,
  VALUE_TYPE_LENGTHS,
  WILDCARD,
} from './types.ts';

export const MAX_TYPE_DEPTH = 64;

/** What a bare name means where the type is written. Any other capitalised name is a component. */
export interface TypeScope {
  /** The generic parameters of the function being read. Without this, a lone capital letter is a wildcard. */
  readonly generics?: readonly string[];
  /** The game's own structs and enums. */
  readonly isDataType?: (name: string) => boolean;
  /** The type that a name stands for, or why it cannot be used. */
  readonly alias?: (name: string) => Type | string | undefined;
  /** The engine's value types, other than the maths ones. */
  readonly isEngineValue?: (name: string) => boolean;
}

/** Reads a type in Rust's syntax or one of the editor's aliases. Gives the reason, as text, if it is not a type. */
export function parseType(text: string, scope: TypeScope = {}): Type | string {
  const parser = new TypeParser(text, scope);
  const type = parser.type(0);
  return parser.finish() ?? type;
}

/** Whether a bare name has no built-in meaning, so that one of the game's types could have it. */
export function isFreeTypeName(name: string): boolean {
  const type = parseType(name);
  return (
    typeof type === 'object' &&
    type.name === name &&
    name !== 'Transform' &&
    type !== TEXTURE &&
    ['component', 'opaque'].includes(type.kind)
  );
}

const ALIASES = new Map([
  ['string', 'String'],
  ['number', 'f64'],
  ['boolean', 'bool'],
  ['vector2', '(f32, f32)'],
  ['vector3', '(f32, f32, f32)'],
  ['color', '(f32, f32, f32, f32)'],
  ['object', 'dyn Any'],
  ['any', '?'],
]);

const CONSTRUCTORS = new Map<string, [kind: TypeKind, arity: number]>([
  ['Vec', ['list', 1]],
  ['HashMap', ['map', 2]],
  ['BTreeMap', ['map', 2]],
  ['HashSet', ['set', 1]],
  ['BTreeSet', ['set', 1]],
  ['Option', ['option', 1]],
  ['Result', ['result', 2]],
  ['Box', ['pointer', 1]],
  ['Arc', ['pointer', 1]],
  ['Rc', ['pointer', 1]],
]);

const TOKEN = /'\w+|::|[\p{L}\p{N}_]+|\S/gu;
const NAME = /^[\p{L}_]/u;

class TypeParser {
  private readonly tokens: string[];
  private position = 0;
  private problem: string | undefined;
  private readonly scope: TypeScope;

  constructor(text: string, scope: TypeScope) {
    this.scope = scope;
    this.tokens = (text.match(TOKEN) ?? []).filter((token) => !token.startsWith("'"));
  }

  finish(): string | undefined {
    if (this.position < this.tokens.length) this.expected('the end');
    return this.problem;
  }

  type(depth: number): Type {
    if (depth > MAX_TYPE_DEPTH) return this.fail(`it is nested more than ${MAX_TYPE_DEPTH} deep`);
    if (this.eat('?') || this.eat('_')) return WILDCARD;
    if (this.eat('!')) return makeType('opaque', '!');
    if (this.eat('&')) return makeType('pointer', this.eat('mut') ? '&mut' : '&', [this.type(depth + 1)]);
    if (this.eat('(')) return this.tuple(depth);
    if (this.eat('[')) return this.sliceOrArray(depth);
    if (this.eat('dyn')) return makeType('opaque', `dyn ${this.path()}`);
    const name = this.path();
    const args = this.eat('<') ? this.list('>', depth) : [];
    return args.length > 0 ? this.applied(name, args) : this.named(name);
  }

  private tuple(depth: number): Type {
    const parts = this.list(')', depth);
    if (parts.length === 0) return UNIT;
    return parts.length === 1 && this.tokens[this.position - 2] !== ',' ? parts[0]! : tupleOf(parts);
  }

  private sliceOrArray(depth: number): Type {
    const element = this.type(depth + 1);
    const length = this.eat(';') ? (this.tokens[this.position++] ?? '') : undefined;
    if (length !== undefined && !/^\d+$/.test(length)) return this.fail('an array length must be a number');
    if (!this.eat(']')) return this.expected('`]`');
    return length === undefined ? makeType('list', '[]', [element]) : makeType('array', length, [element]);
  }

  private list(close: string, depth: number): Type[] {
    const items: Type[] = [];
    while (!this.problem && !this.eat(close)) {
      items.push(this.type(depth + 1));
      if (!this.eat(',') && this.tokens[this.position] !== close) this.expected(`\`,\` or \`${close}\``);
    }
    return items;
  }

  /** Only a path's last segment names the type: `pulsar_scenedb::Entity` is `Entity`. */
  private path(): string {
    let name = '';
    do {
      name = this.tokens[this.position] ?? '';
      if (!NAME.test(name)) return this.expected('a type').name;
      this.position++;
    } while (this.eat('::'));
    return name;
  }

  private applied(name: string, args: Type[]): Type {
    if (name === 'array' && args.length === 1) return listOf(args[0]!);
    const known = CONSTRUCTORS.get(name);
    if (!known) return makeType('opaque', name, args);
    const [kind, arity] = known;
    if (args.length !== arity) return this.fail(`\`${name}\` takes ${arity} type argument${arity > 1 ? 's' : ''}`);
    return makeType(kind, name, args);
  }

  private named(name: string): Type {
    if (this.scope.generics?.includes(name)) return makeType('generic', name);
    if (/^[iu](8|16|32|64|128|size)$/.test(name)) return makeType('int', name);
    if (name === 'f32' || name === 'f64') return makeType('float', name);
    if (name === 'String' || name === 'str') return makeType('string', name);
    if (name === 'bool') return makeType('bool', name);
    if (name === 'Entity') return makeType('entity', name);
    if (this.scope.isDataType?.(name)) return makeType('data', name);
    const target = this.scope.alias?.(name);
    if (target !== undefined) return typeof target === 'string' ? this.fail(target) : target;
    if (name === TEXTURE.name) return TEXTURE;
    if (VALUE_TYPE_LENGTHS.has(name)) return makeType('value', name);
    if (/^([A-Z_]|wildcard)$/.test(name)) return WILDCARD;
    const alias = ALIASES.get(name.toLowerCase());
    if (alias) return new TypeParser(alias, {}).type(0);
    const known = CONSTRUCTORS.get(name);
    if (known) return makeType(known[0], name, new Array<Type>(known[1]).fill(WILDCARD));
    if (!/^[A-Z]\w*$/.test(name)) return makeType('opaque', name);
    return makeType('component', name, [], this.scope.isEngineValue?.(name));
  }

  private eat(token: string): boolean {
    if (this.tokens[this.position] !== token) return false;
    this.position++;
    return true;
  }

  private expected(what: string): Type {
    const found = this.tokens[this.position];
    return this.fail(`expected ${what}, found ${found === undefined ? 'the end' : `\`${found}\``}`);
  }

  private fail(problem: string): Type {
    this.problem ??= problem;
    this.position = this.tokens.length;
    return WILDCARD;
  }
}
