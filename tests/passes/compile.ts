import { standaloneEnvironment } from '../../src/compiler/compile-source.ts';
import { readDocument } from '../../src/graph/read-document.ts';
import { printProgram } from '../../src/ir/print.ts';
import { GraphBuilder } from '../../src/nodes/builder/graph-builder.ts';
import type { NodeMetadata, NodeMetadataProvider } from '../../src/nodes/library/metadata.ts';
import { standardNodes } from '../../src/nodes/library/standard.ts';
import { type CompileOptions, DEFAULT_COMPILE_OPTIONS, type Environment } from '../../src/passes/environment.ts';
import { compileProgram } from '../../src/passes/pipeline.ts';
import { VERIFY_PASSES } from '../support/verify-passes.ts';

export interface Setup extends Partial<CompileOptions> {
  environment?: Partial<Environment>;
  traits?: string[];
  /** Changes the saved file, for what the builder cannot or will not write. */
  edit?: (text: string) => string;
}

export type Draw = (g: GraphBuilder) => unknown;

/** Draws a class, compiles it, and verifies the IR, which must be sound even beside errors. */
export function compile(draw: Draw, { environment, traits, edit = (text) => text, ...options }: Setup = {}) {
  const g = new GraphBuilder('Test', { nodes: environment?.nodes, traits });
  draw(g);
  const reading = readDocument(edit(g.save()), { name: 'Test', file: 'graph_save.json' });
  if (!reading.document) throw new Error(reading.diagnostics[0]!.message);
  const surroundings = { ...standaloneEnvironment(), ...environment };
  const result = compileProgram(
    reading.document,
    surroundings,
    { ...DEFAULT_COMPILE_OPTIONS, ...options },
    VERIFY_PASSES,
  );
  return result;
}

/** The code of a class that has no errors, a trimmed line at a time, without declarations or origins. */
export function codeOf(draw: Draw, setup?: Setup) {
  const { program, diagnostics } = compile(draw, setup);
  if (!program) throw new Error(diagnostics.map(({ message }) => message).join('\n'));
  return printProgram(program)
    .split('\n')
    .map((line) => line.replace(/ +; [^"]*$/, '').trim())
    .filter((line) => line !== '' && !/^(class|var|on) /.test(line));
}

/** The statements of a class whose only handler is `begin_play`. */
export const bodyOf = (draw: Draw, setup?: Setup) => codeOf(draw, setup).slice(1, -1);

export const say = (g: Pick<GraphBuilder, 'node'>, message: Parameters<GraphBuilder['set']>[1]) =>
  g.node('println', { message });

/** The standard nodes, and nodes of a game that are like `println` but for the given changes. */
export function withGameNodes(...changes: (Partial<NodeMetadata> & { name: string })[]): NodeMetadataProvider {
  const own = new Map(
    changes.map((change): [string, NodeMetadata] => [
      change.name,
      { ...standardNodes.node('println')!, provider: 'game', effects: 'unknown', params: [], ...change },
    ]),
  );
  return {
    node: (name) => own.get(name) ?? standardNodes.node(name),
    dataType: () => undefined,
    nodeNames: () => [...standardNodes.nodeNames(), ...own.keys()],
  };
}
