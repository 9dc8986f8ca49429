import { compileOptionsOf } from '../config/config.ts';
import type { Config } from '../config/types.ts';
import type { Diagnostic, MacroCall } from '../diagnostics/diagnostic.ts';
import { classFolders, findRustSpan, MAPPED_FILE, mapRustClass } from '../emit/rust/index.ts';
import { locateDiagnostics } from '../graph/locate.ts';
import type { Origin } from '../ir/program.ts';
import { compileProgram } from '../passes/pipeline.ts';
import { projectPath } from '../platform/paths.ts';
import { openProject, type Project } from '../project/project.ts';

type CompileFlags = Parameters<typeof compileOptionsOf>[1];

/**
 * Moves what rustc says of generated code to where a person can mend it: a class's line to the node that it came from,
 * and a line of a rewritten node crate to the game's own file. Files must be relative to the project's root.
 */
export async function traceToSources(
  diagnostics: readonly Diagnostic[],
  config: Config,
  options: CompileFlags,
  crateDir: string,
): Promise<Diagnostic[]> {
  const project = await openProject(config);
  const prefix = `${projectPath(config.root, crateDir)}/`;
  const folders = [...classFolders(project.classes.map(({ name }) => name))];
  const originals = new Map(project.gameNodes?.crates.flatMap(({ sources }) => Object.entries(sources)));
  const tracers = new Map<string, Tracer>();
  return diagnostics.map((diagnostic) => {
    const inCrate = diagnostic.file?.startsWith(prefix) ? diagnostic.file.slice(prefix.length) : '';
    if (originals.has(inCrate)) return { ...diagnostic, file: originals.get(inCrate) };
    const [name, folder] = folders.find(([, folder]) => inCrate.startsWith(`${folder}/`)) ?? [];
    if (name === undefined || folder === undefined) return diagnostic;
    const tracer = tracers.getOrInsertComputed(name, () => tracerOf(project, name, options));
    return tracer(diagnostic, inCrate.slice(folder.length + 1));
  });
}

type Tracer = (diagnostic: Diagnostic, fileInClass: string) => Diagnostic;

/** Source maps are not cached: compiling the one class again is quick beside cargo. */
function tracerOf(project: Project, name: string, options: CompileFlags): Tracer {
  const { config, environment } = project;
  const { document } = project.loadClass(name);
  const program = document && compileProgram(document, environment, compileOptionsOf(config, options)).program;
  const spans = program ? mapRustClass(program) : [];
  return ({ file, line = 0, column = 0, ...rest }, fileInClass) => {
    const { origin, pin } = (fileInClass === MAPPED_FILE && findRustSpan(spans, { line, column })) || {};
    if (!document || !origin) return { ...rest, file, line, column, class: name };
    const message = `${rest.message} (in ${file}:${line}:${column})`;
    const onNode = {
      ...rest,
      message,
      class: name,
      graph: origin.graph,
      node: origin.node,
      pin: pin ?? undefined,
      calls: callsOf(origin),
    };
    const macros = [...document.macros, ...project.libraries.flatMap((library) => library.macros).reverse()];
    return locateDiagnostics([onNode], [document.main, ...macros.map(({ graph }) => graph)])[0] ?? onNode;
  };
}

function callsOf(origin: Origin): MacroCall[] | undefined {
  const calls: MacroCall[] = [];
  for (let { call } = origin; call; call = call.call) calls.unshift({ graph: call.graph, node: call.node });
  return calls.length > 0 ? calls : undefined;
}
