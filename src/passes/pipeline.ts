import { type Diagnostic, hasErrors } from '../diagnostics/diagnostic.ts';
import type { BlueprintDocument, GraphDescription } from '../graph/model.ts';
import { MARK_NODE } from '../ir/marks.ts';
import type { Program } from '../ir/program.ts';
import type { Stage } from '../ir/verify.ts';
import { type Analysis, analyzeGraph } from './analyze.ts';
import { checkBlocking } from './checks/check-blocking.ts';
import { checkCallbacks } from './checks/check-callbacks.ts';
import { checkEarlySends, spawnsInstances } from './checks/check-early-sends.ts';
import { checkOutputs } from './checks/check-outputs.ts';
import { ClassContext } from './class-context.ts';
import type { CompileOptions, Environment } from './environment.ts';
import { defaultUnsetLocals } from './lower/default-unset-locals.ts';
import { insertMarks } from './lower/insert-marks.ts';
import { limitGrowth } from './lower/limit-growth.ts';
import { linkBodies } from './lower/link-bodies.ts';
import { lower } from './lower/lower.ts';
import { markWaits, shareKeptLocals } from './lower/mark-waits.ts';
import { changeInPlace } from './optimise/change-in-place.ts';
import { foldConstants } from './optimise/fold-constants.ts';
import { markMoves } from './optimise/mark-moves.ts';
import { placeLocals } from './optimise/place-locals.ts';
import { readInPlace } from './optimise/read-in-place.ts';
import { removeDeadCode } from './optimise/remove-dead-code.ts';
import { shareValues } from './optimise/share-values.ts';
import { splitLongBodies } from './optimise/split-long-bodies.ts';
import { runGraphChecks, runTransforms } from './plugin-hooks.ts';

export interface Compilation {
  /** Null if there are errors. */
  readonly program: Program | null;
  /** For a preview: the program less whatever was reported. Null only if no sound program could be made. */
  readonly partial: Program | null;
  /** By graph, node and pin. `locateDiagnostics` adds lines, given `graphs`. */
  readonly diagnostics: Diagnostic[];
  /** The class's graph, then the macros that it reaches. */
  readonly graphs: readonly GraphDescription[];
  readonly hostPins: Analysis['hostPins'];
}

export interface PipelineHooks {
  /** Sees the IR after lowering and after each later pass, by the names in `IR_PASS_NAMES`. */
  afterPass?(name: string, program: Program, stage: Stage): void;
}

interface IrPass {
  readonly name: string;
  readonly run: (program: Program) => void;
  readonly optimises: boolean;
  /** The rules that the program keeps after it. */
  readonly stage: Stage;
}

const IR_PASSES: readonly IrPass[] = [
  { name: 'mark-waits', run: markWaits, optimises: false, stage: 'lowered' },
  { name: 'fold-constants', run: foldConstants, optimises: true, stage: 'lowered' },
  { name: 'read-in-place', run: readInPlace, optimises: true, stage: 'lowered' },
  { name: 'share-values', run: shareValues, optimises: true, stage: 'lowered' },
  { name: 'remove-dead-code', run: removeDeadCode, optimises: true, stage: 'lowered' },
  { name: 'change-in-place', run: changeInPlace, optimises: true, stage: 'lowered' },
  // A check between a temporary and its reader would keep them apart, so the checks are added after inlining.
  { name: 'limit-growth', run: limitGrowth, optimises: false, stage: 'lowered' },
  // Splitting makes some locals shared, so it comes after the passes that rely on them being plain temporaries.
  { name: 'split-long-bodies', run: splitLongBodies, optimises: false, stage: 'split' },
  { name: 'link-bodies', run: linkBodies, optimises: false, stage: 'split' },
  { name: 'place-locals', run: placeLocals, optimises: false, stage: 'finished' },
  { name: 'share-kept-locals', run: shareKeptLocals, optimises: false, stage: 'finished' },
  { name: 'mark-moves', run: markMoves, optimises: true, stage: 'finished' },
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
  const { plugins } = environment;

  const analysis = analyzeGraph(context);
  if (plugins && !analysis.graph.refused) runGraphChecks(plugins, context, analysis);
  const { program, isSound } = lowerAndCheck(context, analysis);
  hooks.afterPass?.('lower', program, 'lowered');

  const optimises = options.optimize && !options.trace;
  const markNode = options.profile ? environment.nodes.node(MARK_NODE) : undefined;
  const finish = (subject: Program): void => {
    for (const pass of IR_PASSES) {
      // Marks go into the bodies as they finally are, but their locals have still to be placed.
      if (pass.run === placeLocals && markNode) insertMarks(subject, markNode);
      if (optimises || !pass.optimises) pass.run(subject);
      hooks.afterPass?.(pass.name, subject, pass.stage);
    }
  };
  const transformers = plugins?.filter(({ transform }) => transform);
  let pluginFault: Diagnostic | undefined;
  if (transformers?.length && !hasErrors(findings.finish())) {
    const lowerAgain = (): Program => {
      const fresh = new ClassContext(document, environment, options);
      return lowerAndCheck(fresh, analyzeGraph(fresh)).program;
    };
    pluginFault = runTransforms(transformers, program, { document, finish, lowerAgain });
    if (pluginFault) findings.add(pluginFault, []);
  } else finish(program);

  const diagnostics = findings.finish();
  const partial = isSound && !pluginFault ? program : null;
  const { graph, hostPins } = analysis;
  return { program: hasErrors(diagnostics) ? null : program, partial, diagnostics, graphs: graph.graphs, hostPins };
}

/** Lowers a class, and makes the checks that need its code. Most classes need none of them. */
function lowerAndCheck(context: ClassContext, analysis: Analysis): { program: Program; isSound: boolean } {
  const { graph, variables, events, dataFlow } = analysis;
  const { program, doubtfulReads, hasCallbacks } = lower(context, variables.list, events, dataFlow.pureOrder);
  const spawns = spawnsInstances(graph.nodes);
  if (spawns || hasCallbacks || doubtfulReads.size > 0) linkBodies(program);
  if (spawns) checkEarlySends(program, context.findings);
  checkBlocking(program, graph.nodes, context.findings);
  if (doubtfulReads.size > 0) {
    checkOutputs(program, doubtfulReads, context.findings);
    defaultUnsetLocals(program);
  }
  return { program, isSound: !hasCallbacks || checkCallbacks(program, context.findings) };
}
