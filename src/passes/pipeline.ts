import { noEntryPoint } from '../diagnostics/catalogue/passes.ts';
import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.ts';
import type { BlueprintDocument, GraphDescription } from '../graph/model.ts';
import type { Program } from '../ir/program.ts';
import { checkCallbacks, checkOutputs } from './check-program.ts';
import { checkTraits } from './check-traits.ts';
import { TypeChecker } from './check-types.ts';
import { ClassContext } from './class-context.ts';
import { projectCoercions } from './coercions.ts';
import { connectWires } from './connect-wires.ts';
import type { CompileOptions, Environment } from './environment.ts';
import { SubGraphExpander } from './expand-macros.ts';
import { linkBodies } from './link-bodies.ts';
import { lower } from './lower/lower.ts';
import { foldConstants } from './optimise/fold-constants.ts';
import { markMoves } from './optimise/mark-moves.ts';
import { removeDeadCode } from './optimise/remove-dead-code.ts';
import { shareValues } from './optimise/share-values.ts';
import { placeLocals } from './place-locals.ts';
import { declareHostFunctions } from './resolve-components.ts';
import { DataResolver } from './resolve-data-flow.ts';
import { resolveNodes } from './resolve-nodes.ts';
import { resolveVariables } from './resolve-variables.ts';
import { ExecutionRouting } from './route-execution.ts';
import { splitLongBodies } from './split-long-bodies.ts';

export interface Compilation {
  /** Null if there are errors. */
  readonly program: Program | null;
  /** For a preview: the program less whatever was reported. Null only if no sound program could be made. */
  readonly partial: Program | null;
  /** By graph, node and pin. `locateDiagnostics` adds lines, given `graphs`. */
  readonly diagnostics: Diagnostic[];
  /** The class's graph, then the macros that it reaches. */
  readonly graphs: readonly GraphDescription[];
}

export interface PipelineHooks {
  /** Sees the IR after lowering and after each later pass, by the names in `IR_PASS_NAMES`. */
  afterPass?(name: string, program: Program): void;
}

interface IrPass {
  readonly name: string;
  readonly run: (program: Program) => void;
  readonly optimises: boolean;
}

const IR_PASSES: readonly IrPass[] = [
  { name: 'fold-constants', run: foldConstants, optimises: true },
  { name: 'share-values', run: shareValues, optimises: true },
  { name: 'remove-dead-code', run: removeDeadCode, optimises: true },
  // Splitting makes some locals shared, so it comes after the passes that rely on them being plain temporaries.
  { name: 'split-long-bodies', run: splitLongBodies, optimises: false },
  { name: 'link-bodies', run: linkBodies, optimises: false },
  { name: 'place-locals', run: placeLocals, optimises: false },
  { name: 'mark-moves', run: markMoves, optimises: true },
];

export const IR_PASS_NAMES: readonly string[] = ['lower', ...IR_PASSES.map(({ name }) => name)];

/** Runs every pass over one class. Each goes on after an error, so that one run reports them all. */
export function compileProgram(
  document: BlueprintDocument,
  environment: Environment,
  options: CompileOptions,
  hooks: PipelineHooks = {},
): Compilation {
  const context = new ClassContext(document, environment, options);
  const { findings } = context;

  const graph = new SubGraphExpander(context).expand();
  const variables = resolveVariables(context);
  const events = resolveNodes(context, graph, variables);
  connectWires(graph, findings);

  // Reachability comes before types: it decides which faults are errors, and which host functions the game needs.
  const entries = [...events.entryPoints.flatMap(({ nodes }) => nodes), ...events.brokenEntries];
  const routing = new ExecutionRouting(findings);
  routing.route(entries, graph.nodes);
  const dataFlow = new DataResolver(findings);
  dataFlow.resolve(routing.order, graph.nodes);
  new TypeChecker(context, projectCoercions(context)).check(graph);
  declareHostFunctions(context, graph.nodes);

  if (!graph.refused) {
    const place = { file: document.main.source.file, graph: document.main.id };
    if (entries.length === 0) findings.always(place, noEntryPoint, document.name);
    events.warnOfHandlersNeverFired(graph.nodes);
    if (events.brokenEntries.length === 0) checkTraits(context, events.entryPoints);
  }

  const { program, doubtfulReads, hasCallbacks } = lower(context, variables.list, events, dataFlow.pureOrder);
  if (hasCallbacks || doubtfulReads.size > 0) linkBodies(program);
  if (doubtfulReads.size > 0) checkOutputs(program, doubtfulReads, findings);
  const isSound = !hasCallbacks || checkCallbacks(program, findings);
  hooks.afterPass?.('lower', program);

  const optimises = options.optimize && !options.trace;
  for (const pass of IR_PASSES) {
    if (optimises || !pass.optimises) pass.run(program);
    hooks.afterPass?.(pass.name, program);
  }

  const diagnostics = findings.finish();
  const partial = isSound ? program : null;
  return { program: hasErrors(diagnostics) ? null : program, partial, diagnostics, graphs: graph.graphs };
}
