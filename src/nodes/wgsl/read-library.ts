import { badShaderNode, badWgslCall, wgslNameTaken, wgslSyntaxError } from '../../diagnostics/catalogue/shaders.ts';
import { type Diagnostic, diagnose, type Place } from '../../diagnostics/diagnostic.ts';
import { LineMap } from '../../diagnostics/line-map.ts';
import { nearMatch } from '../../diagnostics/near-match.ts';
import { packLibrary } from '../library/library.ts';
import type { NodeMetadata } from '../library/metadata.ts';
import type { ShaderCode, ShaderLibrary, WgslDeclaration } from '../library/shader-library.ts';
import {
  inputVariable,
  PARAMETERS_STRUCT,
  PARAMETERS_VARIABLE,
  STAGES,
  type Stage,
  TEXTURE_PREFIX,
  VALUE_PREFIX,
} from '../library/shader-stages.ts';
import { FRAGMENT_ONLY, isBuiltIn, KEYWORDS, RESERVED } from './built-ins.ts';
import { type Item, type Reference, readItems, referencesIn } from './items.ts';
import { readShaderFunction } from './node-function.ts';
import { WgslError } from './tokens.ts';

export interface WgslFile {
  readonly file: string;
  readonly text: string;
}

interface Located {
  readonly item: Item;
  readonly place: (offset: number) => Place;
}

const GENERATED_NAMES = [
  PARAMETERS_STRUCT,
  PARAMETERS_VARIABLE,
  ...STAGES.flatMap(({ entry, inputs }) => [entry, ...inputs.map(({ name }) => name)]),
];

/** Reads the standard shader nodes or, given those, a game's. */
export function readShaderLibrary(
  files: readonly WgslFile[],
  standard?: ShaderLibrary,
): { library: ShaderLibrary; diagnostics: Diagnostic[] } {
  const reader = new LibraryReader(standard);
  for (const file of files) reader.add(file);
  return { library: reader.finish(), diagnostics: reader.diagnostics };
}

class LibraryReader {
  readonly diagnostics: Diagnostic[] = [];
  private readonly items = new Map<string, Located>();
  /** The standard declarations, and then those being read. */
  private readonly declarations: Map<string, WgslDeclaration>;
  private readonly nodeNames: Set<string>;
  private isCutShort = false;
  private readonly standard: ShaderLibrary | undefined;

  constructor(standard: ShaderLibrary | undefined) {
    this.standard = standard;
    this.declarations = new Map(standard?.declarations.map((declaration) => [declaration.name, declaration]));
    this.nodeNames = new Set(['reroute', ...(standard?.code.map(([name]) => name) ?? [])]);
  }

  add({ file, text }: WgslFile): void {
    const lines = new LineMap(text);
    const place = (offset: number): Place => ({ file, ...lines.position(offset) });
    try {
      for (const item of readItems(text)) {
        if (this.standard) refuseInterface(item);
        const { text: name, start } = item.name;
        const owner = this.ownerOf(name);
        if (owner) this.diagnostics.push(diagnose(wgslNameTaken, place(start), name, owner));
        else this.items.set(name, { item, place });
        const reserved = item.tokens.find((token) => token !== item.name && RESERVED.has(token.text));
        if (reserved) this.diagnostics.push(diagnose(wgslNameTaken, place(reserved.start), reserved.text, 'WGSL'));
      }
    } catch (error) {
      if (!(error instanceof WgslError)) throw error;
      this.diagnostics.push(diagnose(wgslSyntaxError, place(error.offset), error.message));
      this.isCutShort = true;
    }
  }

  finish(): ShaderLibrary {
    const own = [...this.items].map(([name, located]) => {
      const { text, tokens, fields } = located.item;
      const declaration = { name, text, uses: this.resolve(referencesIn(tokens, fields), located) };
      this.declarations.set(name, declaration);
      return { declaration, located };
    });
    const nodes: NodeMetadata[] = [];
    const code: [string, ShaderCode][] = [];
    for (const {
      declaration: { name, uses },
      located,
    } of own) {
      const place = located.place(located.item.name.start);
      if (this.reach(uses).has(name)) {
        this.diagnostics.push(diagnose(badWgslCall, place, name, 'recursive'));
      }
      const read = this.readNode(located);
      if (!read) continue;
      if (this.nodeNames.has(read.node.name)) {
        this.diagnostics.push(diagnose(wgslNameTaken, place, read.node.name, 'another node'));
        continue;
      }
      this.nodeNames.add(read.node.name);
      nodes.push(read.node);
      code.push([read.node.name, read.code]);
    }
    // Any node may depend on a broken declaration. Making them all unavailable keeps each material's last good shaders.
    const unavailable = this.diagnostics[0] ? `mend the errors in \`${this.diagnostics[0].file}\` first` : null;
    const usable = nodes.map((node) => ({ ...node, unavailable }));
    const declarations = own.map(({ declaration }) => declaration);
    return {
      metadata: packLibrary(this.provider, usable, []),
      code,
      declarations: this.standard ? declarations.sort((a, b) => (a.name < b.name ? -1 : 1)) : declarations,
    };
  }

  private get provider(): 'standard' | 'game' {
    return this.standard ? 'game' : 'standard';
  }

  private ownerOf(name: string): string | undefined {
    const earlier = this.items.get(name);
    if (earlier) return `a declaration in \`${earlier.place(0).file}\``;
    if (isBuiltIn(name) || KEYWORDS.has(name) || RESERVED.has(name) || name.startsWith('__')) return 'WGSL';
    if (this.declarations.has(name)) return 'the standard shader nodes';
    const isGenerated =
      GENERATED_NAMES.includes(name) || name.startsWith(VALUE_PREFIX) || name.startsWith(TEXTURE_PREFIX);
    return isGenerated ? 'the generated code' : undefined;
  }

  /** The names that matter to a shader: declarations to copy, and built-ins that tie it to a stage. */
  private resolve(references: readonly Reference[], { place }: Located): string[] {
    const uses = new Set<string>();
    for (const { name, isCall } of references) {
      const { text, start } = name;
      if (this.items.has(text) || this.declarations.has(text) || FRAGMENT_ONLY.has(text)) uses.add(text);
      else if (isCall && !isBuiltIn(text) && !this.isCutShort && this.ownerOf(text) === undefined) {
        const near = nearMatch(text, [...this.items.keys(), ...this.declarations.keys()]);
        this.diagnostics.push(diagnose(badWgslCall, place(start), text, 'unknown', near));
      }
    }
    return [...uses];
  }

  private reach(names: readonly string[]): Set<string> {
    const reached = new Set(names);
    for (const name of reached) for (const used of this.declarations.get(name)?.uses ?? []) reached.add(used);
    return reached;
  }

  private readNode(located: Located): { node: NodeMetadata; code: ShaderCode } | undefined {
    const { item, place } = located;
    const name = item.name.text;
    try {
      const read = readShaderFunction(item, this.provider, (wanted) => this.items.get(wanted)?.item);
      if (!read) return undefined;
      const reached = this.reach([name, ...this.resolve(read.references, located)]);
      const [stage = null, other] = stagesOf(reached);
      if (other)
        throw new WgslError(item.name.start, 'it uses what only the vertex stage has, and the fragment stage too');
      const needs = [...reached].filter((used) => this.declarations.has(used));
      return {
        node: read.node,
        code: { function: name, needs, stage, defaults: read.defaults, parameter: read.parameter },
      };
    } catch (error) {
      if (!(error instanceof WgslError)) throw error;
      this.diagnostics.push(diagnose(badShaderNode, place(error.offset), name, error.message));
      return undefined;
    }
  }
}

/** Bindings and entry points are the compiler's to lay out. */
function refuseInterface({ keyword, name, tokens }: Item): void {
  const start = tokens.slice(0, 3).map(({ text }) => text);
  if (keyword === 'var' && start.join('') !== 'var<private') {
    throw new WgslError(name.start, 'only `var<private>` is allowed here; take a texture as a parameter');
  }
  if (start[0] === '@' && ['vertex', 'fragment', 'compute'].includes(start[1] ?? '')) {
    throw new WgslError(name.start, 'an entry point is not allowed here');
  }
}

function stagesOf(reached: ReadonlySet<string>): Stage[] {
  const needsFragments = [...FRAGMENT_ONLY].some((name) => reached.has(name));
  return STAGES.filter(
    ({ stage, output, inputs }) =>
      (stage === 'fragment' && needsFragments) ||
      reached.has(output) ||
      inputs.some((input) => reached.has(inputVariable(input))),
  ).map(({ stage }) => stage);
}
