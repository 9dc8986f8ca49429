import { standaloneEnvironment } from '../../src/compiler/compile-source.ts';
import { declaredEvents } from '../../src/graph/model.ts';
import { readDocument } from '../../src/graph/read-document.ts';
import { verifyProgram } from '../../src/ir/verify.ts';
import { DEFAULT_COMPILE_OPTIONS } from '../../src/passes/environment.ts';
import { compileProgram } from '../../src/passes/pipeline.ts';
import type { RandomCase } from './cases.ts';
import { GAME_NODES } from './game-types.ts';

/** The verified IR of each class of a case. */
export function compileCase({ classes }: RandomCase, optimize: boolean) {
  const documents = Object.entries(classes).map(([name, text]) => readDocument(text, { name, file: name }).document!);
  const events = documents.flatMap(declaredEvents);
  const environment = standaloneEnvironment(GAME_NODES, events);
  return documents.map((document) => {
    const { program, diagnostics } = compileProgram(document, environment, { ...DEFAULT_COMPILE_OPTIONS, optimize });
    if (!program)
      throw new Error(diagnostics.flatMap((each) => (each.severity === 'error' ? each.message : [])).join('\n'));
    verifyProgram(program);
    return program;
  });
}
