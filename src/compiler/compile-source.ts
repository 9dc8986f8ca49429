import { arrangeDiagnostics } from '../diagnostics/arrange.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { emitBytecode } from '../emit/bytecode/emit.ts';
import { emitEngineModule } from '../emit/engine/module.ts';
import { classModuleName, emitRustClass } from '../emit/rust/index.ts';
import { locateDiagnostics } from '../graph/locate.ts';
import type { EventDeclaration } from '../graph/model.ts';
import { readDocument } from '../graph/read-document.ts';
import type { Program } from '../ir/program.ts';
import type { NodeMetadataProvider } from '../nodes/metadata.ts';
import { standardNodes } from '../nodes/standard.ts';
import { type CompileOptions, DEFAULT_COMPILE_OPTIONS, type Environment } from '../passes/environment.ts';
import { compileProgram } from '../passes/pipeline.ts';

export interface CompileSourceOptions extends Partial<CompileOptions> {
  /** The class's name. */
  readonly name: string;
  /** @default 'bytecode' */
  readonly target?: 'bytecode' | 'rust' | 'engine';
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

/** The surroundings of a class that belongs to no project. */
export function standaloneEnvironment(
  nodes: NodeMetadataProvider = standardNodes,
  events: readonly EventDeclaration[] = [],
): Environment {
  return {
    nodes,
    event: (name) => events.find((event) => event.name === name),
    macro: () => undefined,
    trait: () => undefined,
    names: (kind) => (kind === 'event' ? events.map(({ name }) => name) : []),
  };
}

/** Compiles one class from the text of its graph file, with the standard nodes. Touches no file. */
export function compileSource(text: string, options: CompileSourceOptions): CompiledSource {
  const { name, target = 'bytecode', file = 'graph_save.json', events } = options;
  if (!Object.hasOwn(EMITTERS, target)) {
    throw new TypeError(`Unknown target "${target}": use one of ${Object.keys(EMITTERS).join(', ')}.`);
  }
  const reading = readDocument(text, { name, file });
  if (!reading.document) return { files: {}, diagnostics: arrangeDiagnostics(reading.diagnostics) };

  // Traits are files of a project, so there is nothing here to hold the class to.
  const document = { ...reading.document, traits: [] };
  const defaults = DEFAULT_COMPILE_OPTIONS;
  const { partial, diagnostics, graphs } = compileProgram(document, standaloneEnvironment(standardNodes, events), {
    optimize: options.optimize ?? defaults.optimize,
    trace: options.trace ?? defaults.trace,
    coercions: options.coercions ?? defaults.coercions,
    capabilities: options.capabilities ?? defaults.capabilities,
  });
  const files = partial ? EMITTERS[target](partial, diagnostics) : {};
  return {
    files,
    diagnostics: arrangeDiagnostics([...reading.diagnostics, ...locateDiagnostics(diagnostics, graphs)]),
  };
}

type Emitter = (program: Program, diagnostics: Diagnostic[]) => Record<string, string>;

const EMITTERS: Record<NonNullable<CompileSourceOptions['target']>, Emitter> = {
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
