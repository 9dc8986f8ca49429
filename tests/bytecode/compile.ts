import { standaloneEnvironment } from '../../src/compiler/compile-source.ts';
import { readDocument } from '../../src/graph/read-document.ts';
import type { NodeMetadataProvider } from '../../src/nodes/library/metadata.ts';
import { DEFAULT_COMPILE_OPTIONS } from '../../src/passes/environment.ts';
import { compileProgram } from '../../src/passes/pipeline.ts';
import { VERIFY_PASSES } from '../support/verify-passes.ts';

export function programOf(graph: { name: string; save(): string }, options = {}, nodes?: NodeMetadataProvider) {
  const { document } = readDocument(graph.save(), { name: graph.name, file: 'graph_save.json' });
  const compiled = compileProgram(
    document!,
    standaloneEnvironment(nodes),
    { ...DEFAULT_COMPILE_OPTIONS, ...options },
    VERIFY_PASSES,
  );
  if (!compiled.program) throw new Error(compiled.diagnostics.map(({ message }) => message).join('\n'));
  return compiled.program;
}
