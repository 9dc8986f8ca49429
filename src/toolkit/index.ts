/* The pieces of the compiler itself, for plugins and for tools of your own. See docs/reference/library.md. */

export { standaloneEnvironment } from '../compiler/compile-source.ts';
export type { Diagnostic, Place, Severity } from '../diagnostics/diagnostic.ts';
export { bytecodeGenerator } from '../emit/bytecode/generator.ts';
export type { CodeGenerator, GeneratedCode } from '../emit/code-generator.ts';
export { engineGenerator } from '../emit/engine/generator.ts';
export { rustGenerator } from '../emit/rust/generator.ts';
export { locateDiagnostics } from '../graph/locate.ts';
export type * from '../graph/model.ts';
export { readDocument } from '../graph/read-document.ts';
export { readLibrary } from '../graph/read-library.ts';
export { parseType, type TypeScope } from '../graph/type-parser.ts';
export { BOOL, ENTITY, FLOAT, INT, listOf, STRING, type Type, type TypeKind, tupleOf, UNIT } from '../graph/types.ts';
export {
  assign,
  branch,
  convert,
  literal,
  makeLocal,
  operation,
  readLocal,
  readVariable,
  store,
} from '../ir/construct.ts';
export { printConstant, printProgram } from '../ir/print.ts';
export type * from '../ir/program.ts';
export { verifyProgram } from '../ir/verify.ts';
export {
  argumentsOf,
  blocksOf,
  bodiesOf,
  forEachExpression,
  forEachStatement,
  operandsOf,
  replaceOperand,
  replaceStatements,
  resultsOf,
} from '../ir/walk.ts';
export {
  type DraftGraph,
  type DraftMacro,
  type DraftNode,
  type DraftOutput,
  GraphBuilder,
  type GraphBuilderOptions,
  type ProjectLibrary,
} from '../nodes/builder/graph-builder.ts';
export type * from '../nodes/library/metadata.ts';
export { standardNodes } from '../nodes/library/standard.ts';
export { type Analysis, analyzeGraph } from '../passes/analyze.ts';
export { ClassContext } from '../passes/class-context.ts';
export { type CompileOptions, DEFAULT_COMPILE_OPTIONS, type Environment } from '../passes/environment.ts';
export { SubGraphExpander } from '../passes/expand/expand-macros.ts';
export type { FlatGraph, FlatNode, Wire } from '../passes/flat-graph.ts';
export { DataResolver } from '../passes/flow/resolve-data-flow.ts';
export { ExecutionRouting } from '../passes/flow/route-execution.ts';
export { type Compilation, compileProgram } from '../passes/pipeline.ts';
export { connectWires } from '../passes/resolve/connect-wires.ts';
export { resolveNodes } from '../passes/resolve/resolve-nodes.ts';
export { resolveVariables } from '../passes/resolve/resolve-variables.ts';
export { TypeChecker } from '../passes/types/check-types.ts';
export { type Coercion, CoercionRegistry } from '../passes/types/coercions.ts';
