import { noEntryPoint } from '../diagnostics/catalogue/passes.ts';
import type { PinOrder } from '../graph/model.ts';
import { noteNodesBeyondEditor } from './checks/check-beyond-editor.ts';
import { checkHandlers } from './checks/check-handlers.ts';
import { checkNames } from './checks/check-names.ts';
import { checkStaleLiterals } from './checks/check-stale-literals.ts';
import { checkTraits } from './checks/check-traits.ts';
import type { ClassContext } from './class-context.ts';
import { SubGraphExpander } from './expand/expand-macros.ts';
import type { FlatGraph } from './flat-graph.ts';
import { DataResolver } from './flow/resolve-data-flow.ts';
import { ExecutionRouting } from './flow/route-execution.ts';
import { connectWires } from './resolve/connect-wires.ts';
import { checkDerivedPins } from './resolve/resolve-derived.ts';
import type { EventResolver } from './resolve/resolve-events.ts';
import { resolveNodes } from './resolve/resolve-nodes.ts';
import { type ClassVariables, resolveVariables } from './resolve/resolve-variables.ts';
import { TypeChecker } from './types/check-types.ts';
import { projectCoercions } from './types/coercions.ts';
import { declareHostFunctions } from './types/declare-host-functions.ts';

/** All that is known of a class before it is lowered. */
export interface Analysis {
  readonly graph: FlatGraph;
  readonly variables: ClassVariables;
  readonly events: EventResolver;
  readonly routing: ExecutionRouting;
  readonly dataFlow: DataResolver;
  /** The order in which the class saved the pins of each host function that it calls. */
  readonly hostPins: ReadonlyMap<string, PinOrder>;
}

/** The passes that work on the graph, whatever the target. What they find goes to `context.findings`. */
export function analyzeGraph(context: ClassContext): Analysis {
  const { document, findings } = context;

  const graph = new SubGraphExpander(context).expand();
  context.libraryGraphs = graph.graphs.filter(({ source }) => source !== document.main.source);
  const variables = resolveVariables(context);
  const events = resolveNodes(context, graph, variables);
  connectWires(graph, findings);
  checkStaleLiterals(graph, findings);
  checkDerivedPins(
    context.unknownToEditor.map(({ origin }) => origin),
    graph,
    findings,
  );

  // Reachability comes before types: it decides which faults are errors, and which host functions the game needs.
  const entries = [...events.entryPoints.flatMap(({ nodes }) => nodes), ...events.brokenEntries];
  const routing = new ExecutionRouting(findings);
  routing.route(entries, graph.nodes);
  const dataFlow = new DataResolver(findings);
  dataFlow.resolve(routing.order, graph.nodes);
  new TypeChecker(context, projectCoercions(context)).check(graph);
  const hostPins = declareHostFunctions(context, graph);

  noteNodesBeyondEditor(context, graph.nodes);

  if (!graph.refused) {
    const place = { file: document.main.source.file, graph: document.main.id };
    if (entries.length === 0) findings.always(place, noEntryPoint, document.name);
    checkNames(context, graph.nodes, events);
    checkHandlers(context, graph.nodes, events);
    checkTraits(context);
  }
  return { graph, variables, events, routing, dataFlow, hostPins };
}
