import { stringify } from 'smol-toml';
import { unusableTypeFile } from '../../diagnostics/catalogue/game-types.ts';
import { type Diagnostic, diagnose } from '../../diagnostics/diagnostic.ts';
import type { TypeFile } from '../../graph/engine/read-type-file.ts';
import { isFreeTypeName, parseType } from '../../graph/type-parser.ts';
import { findInType, makeType, type Type } from '../../graph/types.ts';
import { EDITOR_TYPES_CRATE, type NodeCrate, type NodeLibrary, openLibrary, packLibrary } from '../library/library.ts';
import type { DataType, DataVariant, NodeMetadataProvider } from '../library/metadata.ts';
import { derivableTraits, wireImpls } from './data-impls.ts';
import { isUnsized, RustSpeller, rustName, wireProblem } from './wire-types.ts';

/*
 * The editor's struct, enum and alias files. The structs and enums become one more crate beside the game's own, so that
 * all that follows treats both alike.
 */

const DIRECTORY = 'nodes/editor-types';
const PACKAGE = 'editor-types-pulsar';
const IDENTIFIER = /^(?!(?:_|self|Self|crate|super)$)[\p{XID_Start}_]\p{XID_Continue}*$/u;
const KEY_KINDS: readonly Type['kind'][] = ['bool', 'int', 'string', 'entity', 'tuple'];

export interface GameTypes {
  readonly library: NodeLibrary;
  readonly crates: readonly NodeCrate[];
}

/** Adds the editor's types to what the game's crates declare. A type that cannot be used is refused only when it is. */
export function addEditorTypes(game: GameTypes, files: readonly TypeFile[]): GameTypes & { diagnostics: Diagnostic[] } {
  const types = new EditorTypes(openLibrary(game.library), files);
  const outcomes = [...types.files.keys()].sort().map((name) => [name, types.resolve(name)] as const);
  const declared = [...types.declared.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
  const dataTypes = [...game.library.dataTypes, ...packLibrary('game', [], declared).dataTypes];
  const aliases = outcomes.flatMap(([name, outcome]): NonNullable<NodeLibrary['aliases']> => {
    if (typeof outcome === 'string') return [[name, { problem: outcome }]];
    return outcome.text === name ? [] : [[name, outcome.text]];
  });
  return {
    library: { ...game.library, dataTypes: dataTypes.sort(([a], [b]) => (a < b ? -1 : 1)), aliases },
    crates: declared.length > 0 ? [...game.crates, crateOf(declared, types.dataType, game.crates)] : game.crates,
    diagnostics: types.diagnostics,
  };
}

/** `player_data` is the type `PlayerData`. */
function typeNameOf({ name }: TypeFile): string {
  return name.replace(/(?:^|[\s_-]+)(.?)/gu, (_, first: string) => first.toUpperCase());
}

class EditorTypes {
  /** By the type's name, and by the name in the file if that differs. */
  readonly files = new Map<string, TypeFile>();
  readonly declared = new Map<string, DataType>();
  readonly diagnostics: Diagnostic[] = [];
  /** Each file's type, or why a graph cannot use it. */
  private readonly outcomes = new Map<TypeFile, Type | string>();
  private readonly game: NodeMetadataProvider;

  constructor(game: NodeMetadataProvider, files: readonly TypeFile[]) {
    this.game = game;
    for (const file of files) {
      const name = typeNameOf(file);
      const reason = this.whyNameIsTaken(name);
      if (reason === undefined) {
        this.files.set(name, file);
        if (isFreeTypeName(file.name)) this.files.getOrInsert(file.name, file);
      } else {
        this.diagnostics.push(diagnose(unusableTypeFile, { file: file.file, line: 1, column: 1 }, name, reason));
      }
    }
  }

  readonly dataType = (name: string): DataType => {
    const found = this.declared.get(name) ?? this.game.dataType(name);
    if (!found) throw new Error(`The type ${name} has not been read.`);
    return found;
  };

  resolve(name: string): Type | string {
    const file = this.files.get(name);
    if (!file) return `there is no type \`${name}\``;
    if (!this.outcomes.has(file)) {
      // A field that leads back here finds this outcome, which ends the recursion.
      this.outcomes.set(file, `\`${typeNameOf(file)}\` holds a value of its own type`);
      this.outcomes.set(file, file.kind === 'alias' ? this.typeOf(file.target, file.file) : this.declareType(file));
    }
    return this.outcomes.get(file) ?? '';
  }

  private whyNameIsTaken(name: string): string | undefined {
    const other = this.files.get(name);
    if (other) return `\`${other.file}\` declares it too`;
    if (this.game.dataType(name)) return 'a crate of the game declares it too';
    const isFree = isFreeTypeName(name) && IDENTIFIER.test(name);
    return isFree ? undefined : 'a type of the game cannot have that name';
  }

  private declareType(file: TypeFile & { kind: 'struct' | 'enum' }): Type | string {
    const name = typeNameOf(file);
    if (file.variants.length === 0) return `\`${file.file}\` has no variants`;
    const variants: DataVariant[] = [];
    for (const saved of file.variants) {
      const variantName = file.kind === 'struct' ? name : saved.name;
      const names = saved.shape === 'named' ? saved.fields.map((field) => field.name) : [];
      const badField = names.find((field, at) => !IDENTIFIER.test(field) || names.indexOf(field) < at);
      const isBad = !IDENTIFIER.test(variantName) || variants.some((other) => other.name === variantName);
      const bad = isBad ? variantName : badField;
      if (bad !== undefined) return `\`${bad}\` in \`${file.file}\` is used twice, or is not a name in Rust`;
      const fields = [];
      for (const field of saved.fields) {
        const type = this.typeOf(field.typeText, `field \`${field.name}\` in \`${file.file}\``);
        if (typeof type === 'string') return type;
        fields.push({ name: field.name, type });
      }
      variants.push({ name: variantName, shape: saved.shape, fields });
    }
    const isCopy = variants.every(({ fields }) => fields.every(({ type }) => this.isCopy(type)));
    const rustPath = `${EDITOR_TYPES_CRATE}::${name}`;
    this.declared.set(name, { name, kind: file.kind, rustPath, variants, defaultVariant: 0, isCopy });
    return makeType('data', name);
  }

  private typeOf(text: string, where: string): Type | string {
    const type = parseType(text, {
      isDataType: (name) => this.game.dataType(name) !== undefined,
      alias: (name) => (this.files.has(name) ? this.resolve(name) : undefined),
    });
    if (typeof type === 'string') return `${type} (${where})`;
    const problem = whyUnusable(type);
    return problem === undefined ? type : `${problem} (${where})`;
  }

  private isCopy({ kind, name, args }: Type): boolean {
    if (kind === 'data') return this.dataType(name).isCopy === true;
    return !['string', 'list', 'map', 'set', 'pointer'].includes(kind) && args.every((arg) => this.isCopy(arg));
  }
}

function whyUnusable(type: Type): string | undefined {
  if (type.open) return 'a part of its type has not been filled in';
  const unknown = findInType(
    type,
    (part) => (part.kind === 'component' && part.name !== 'Transform') || isUnsized(part),
  );
  if (unknown) return `there is no type \`${unknown.text}\``;
  const hasBadKey = ({ kind, args: [key] }: Type): boolean =>
    (kind === 'map' || kind === 'set') && !!key && !!findInType(key, (part) => !KEY_KINDS.includes(part.kind));
  const badMap = findInType(type, hasBadKey);
  return badMap ? `\`${badMap.text}\` has keys that cannot be ordered` : wireProblem(type, false, () => undefined);
}

function crateOf(
  types: readonly DataType[],
  dataType: (name: string) => DataType,
  others: readonly NodeCrate[],
): NodeCrate {
  const speller = new RustSpeller(EDITOR_TYPES_CRATE, dataType);
  const items = types.flatMap((data) => {
    const traits = [...derivableTraits(data, dataType), ...(data.isCopy ? ['Copy'] : [])];
    return [
      `#[derive(${traits.join(', ')})]\n${declarationText(data, speller)}`,
      ...Object.values(wireImpls(data, speller)),
    ];
  });
  const source = `//! The editor's structs and enums. Generated by pulsar: the next build overwrites any edit.

#![allow(warnings, clippy::all)]

${items.join('\n\n')}
`;
  const used = others.filter(({ libName }) => source.includes(`${libName}::`));
  const manifest = {
    package: { name: PACKAGE, version: '0.1.0', edition: '2024', publish: false },
    lib: { name: EDITOR_TYPES_CRATE, test: false, doctest: false },
    dependencies: {
      'pulsar-runtime': { path: '../../runtime' },
      ...Object.fromEntries(
        used.map((crate) => [crate.libName, { package: crate.package, path: `../../${crate.directory}` }]),
      ),
    },
  };
  const files = {
    [`${DIRECTORY}/Cargo.toml`]: `${stringify(manifest).trimEnd()}\n`,
    [`${DIRECTORY}/src/lib.rs`]: source,
  };
  return { package: PACKAGE, libName: EDITOR_TYPES_CRATE, directory: DIRECTORY, files, sources: {} };
}

function declarationText({ name, kind, variants }: DataType, speller: RustSpeller): string {
  const named = ({ fields }: DataVariant): string[] =>
    fields.map((field) => `${rustName(field.name)}: ${speller.type(field.type)}`);
  const spell = (variant: DataVariant): string => {
    const head = rustName(variant.name);
    if (variant.shape === 'tuple') return `${head}(${variant.fields.map(({ type }) => speller.type(type)).join(', ')})`;
    return variant.shape === 'named' ? `${head} { ${named(variant).join(', ')} }` : head;
  };
  const lines = kind === 'struct' ? variants.flatMap(named).map((field) => `pub ${field}`) : variants.map(spell);
  return `pub ${kind} ${name} {\n${lines.map((line) => `    ${line},\n`).join('')}}`;
}
