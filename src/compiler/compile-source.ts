import { arrangeDiagnostics } from '../diagnostics/arrange.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { emitBytecode } from '../emit/bytecode/emit.ts';
import { emitEngineModule } from '../emit/engine/module.ts';
import { classModuleName, emitRustClass } from '../emit/rust/index.ts';
import { wgslFiles } from '../emit/wgsl/emit.ts';
import { AssetIndex } from '../graph/engine/asset-index.ts';
import { locateDiagnostics } from '../graph/locate.ts';
import type { BlueprintDocument, EventDeclaration, GraphDescription } from '../graph/model.ts';
import { readDocument } from '../graph/read-document.ts';
import type { Program } from '../ir/program.ts';
import type { NodeMetadataProvider } from '../nodes/library/metadata.ts';
import { standardNodes } from '../nodes/library/standard.ts';
import { standardShaderNodes } from '../nodes/library/standard-shaders.ts';
import { type CompileOptions, DEFAULT_COMPILE_OPTIONS, type Environment } from '../passes/environment.ts';
import { compileMaterial } from '../passes/material/pipeline.ts';
import { compileProgram } from '../passes/pipeline.ts';

type ClassTarget = 'bytecode' | 'rust' | 'engine';

export interface CompileSourceOptions extends Partial<CompileOptions> {
  /** The name of the class or the material. */
  readonly name: string;
  /**
   * `wgsl` is for a material, and the others for a class.
   * @default 'bytecode'
   */
  readonly target?: ClassTarget | 'wgsl';
  /** The path that diagnostics show. */
  readonly file?: string;
  /** Events of other classes that this one sends or hears. */
  readonly events?: readonly EventDeclaration[];
}

export interface CompiledSource {
  /** By path. With errors, these hold whatever could still be compiled: fit for a preview, not for running. */
  readonly files: Record<string, string>;
  readonly diagnostics: Diagnostic[];
}

/** What the engine adds to every project. */
const MOUNTED = new AssetIndex([]);

/** The surroundings of a class that belongs to no project. */
export function standaloneEnvironment(
  nodes: NodeMetadataProvider = standardNodes,
  events: readonly EventDeclaration[] = [],
): Environment {
  return {
    nodes,
    event: (name) => events.find((event) => event.name === name) ?? MOUNTED.inputEvent(name)?.event,
    macro: () => undefined,
    trait: (reference) => MOUNTED.trait(reference),
    action: (id) => MOUNTED.action(id),
    declaredNative: () => undefined,
    declaredType: () => undefined,
    typeUsage: () => undefined,
    names: (kind) => (kind === 'event' ? events.map(({ name }) => name) : []),
  };
}

/** Compiles one class or material from the text of its graph file, with the standard nodes. Touches no file. */
export function compileSource(text: string, options: CompileSourceOptions): CompiledSource {
  const {
    name,
    target = 'bytecode',
    file = target === 'wgsl' ? 'shader_graph_save.json' : 'graph_save.json',
  } = options;
  if (target !== 'wgsl' && !Object.hasOwn(EMITTERS, target)) {
    throw new TypeError(`Unknown target "${target}": use one of ${Object.keys(EMITTERS).join(', ')}, wgsl.`);
  }
  const reading = readDocument(text, { name, file });
  if (!reading.document) return { files: {}, diagnostics: arrangeDiagnostics(reading.diagnostics) };

  const { files, diagnostics, graphs } =
    target === 'wgsl' ? compileShaders(reading.document) : compileClass(reading.document, target, options);
  return {
    files,
    diagnostics: arrangeDiagnostics([...reading.diagnostics, ...locateDiagnostics(diagnostics, graphs)]),
  };
}

type Unlocated = CompiledSource & { readonly graphs: readonly GraphDescription[] };

function compileShaders(document: BlueprintDocument): Unlocated {
  const { partial, diagnostics, graphs } = compileMaterial(document, standaloneEnvironment(), standardShaderNodes);
  const files = Object.entries(wgslFiles(partial)).map(([file, text]) => [`.build/${file}`, text]);
  return { files: Object.fromEntries(files), diagnostics, graphs };
}

function compileClass(document: BlueprintDocument, target: ClassTarget, options: CompileSourceOptions): Unlocated {
  const defaults = DEFAULT_COMPILE_OPTIONS;
  const environment = standaloneEnvironment(standardNodes, options.events);
  // Other traits are files of a project, so there is nothing here to hold the class to.
  const traits = document.traits.filter((reference) => MOUNTED.trait(reference));
  const { partial, diagnostics, graphs } = compileProgram({ ...document, traits }, environment, {
    optimize: options.optimize ?? defaults.optimize,
    trace: options.trace ?? defaults.trace,
    coercions: options.coercions ?? defaults.coercions,
    capabilities: options.capabilities ?? defaults.capabilities,
  });
  return { files: partial ? EMITTERS[target](partial, diagnostics) : {}, diagnostics, graphs };
}

type Emitter = (program: Program, diagnostics: Diagnostic[]) => Record<string, string>;

const EMITTERS: Record<ClassTarget, Emitter> = {
  bytecode: (program) => ({ 'events/.build/bytecode.json': emitBytecode(program) }),
  rust: (program) => {
    const folder = classModuleName(program.name);
    const files = Object.entries(emitRustClass(program).files);
    return Object.fromEntries(files.map(([path, text]) => [`${folder}/${path}`, text]));
  },
  engine: (program, diagnostics): Record<string, string> => {
    const module = emitEngineModule(program);
    for (const diagnostic of module.diagnostics) diagnostics.push(diagnostic);
    return module.text === null ? {} : { 'module.json': module.text };
  },
};
