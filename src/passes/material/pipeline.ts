import { doubledShaderOutput, missingShaderOutput, unusedShaderFault } from '../../diagnostics/catalogue/shaders.ts';
import { type Diagnostic, hasErrors } from '../../diagnostics/diagnostic.ts';
import type { BlueprintDocument, GraphDescription } from '../../graph/model.ts';
import { compareBytes } from '../../ir/constants.ts';
import type { Material, MaterialInputs, ShaderCall } from '../../ir/material.ts';
import type { ShaderNodeProvider } from '../../nodes/library/shader-library.ts';
import { STAGES, type StageInterface } from '../../nodes/library/shader-stages.ts';
import { checkStaleLiterals } from '../checks/check-stale-literals.ts';
import { ClassContext } from '../class-context.ts';
import { DEFAULT_COMPILE_OPTIONS, type Environment } from '../environment.ts';
import { SubGraphExpander } from '../expand/expand-macros.ts';
import { Findings } from '../findings.ts';
import type { FlatGraph, FlatNode } from '../flat-graph.ts';
import { DataResolver } from '../flow/resolve-data-flow.ts';
import { connectWires } from '../resolve/connect-wires.ts';
import { TypeChecker } from '../types/check-types.ts';
import { explicitConversions } from '../types/coercions.ts';
import { ShaderLowering } from './lower.ts';
import { resolveShaderNodes } from './resolve-nodes.ts';

export interface MaterialCompilation {
  /** Null if there are errors. */
  readonly material: Material | null;
  /** For a preview: the material with defaults in place of whatever was reported. */
  readonly partial: Material;
  /** For a preview of single nodes: a call for each that gives a value, whether or not it feeds an output. */
  everyValue(): MaterialInputs & { readonly calls: readonly ShaderCall[] };
  /** By graph, node and pin. `locateDiagnostics` adds lines, given `graphs`. */
  readonly diagnostics: Diagnostic[];
  readonly graphs: readonly GraphDescription[];
}

/** Runs every pass over one material. Of the environment it uses only the library macros. */
export function compileMaterial(
  document: BlueprintDocument,
  environment: Pick<Environment, 'macro' | 'names'>,
  nodes: ShaderNodeProvider,
): MaterialCompilation {
  const surroundings: Environment = {
    nodes,
    macro: (id) => environment.macro(id),
    names: (kind) => environment.names(kind),
    event: () => undefined,
    trait: () => undefined,
    action: () => undefined,
    declaredNative: () => undefined,
    declaredType: () => undefined,
    typeUsage: () => undefined,
  };
  const context = new ClassContext(document, surroundings, DEFAULT_COMPILE_OPTIONS);
  const { findings } = context;

  const graph = resolveShaderNodes(context, new SubGraphExpander(context).expand());
  connectWires(graph, findings);
  checkStaleLiterals(graph, findings);
  const outputs = findOutputs(context, graph);
  const dataFlow = new DataResolver(findings);
  dataFlow.resolve([...outputs.values()].flat(), graph.nodes);
  new TypeChecker(context, explicitConversions(nodes)).check(graph);
  const lowering = new ShaderLowering(nodes, findings);
  const shaders = [...outputs].map(([stage, [output]]) => lowering.lowerStage(stage, output, dataFlow.pureOrder));

  const partial = { name: document.name, shaders, ...lowering.inputs };
  const diagnostics = findings.finish(unusedShaderFault);
  const everyValue = (): ReturnType<MaterialCompilation['everyValue']> => {
    const unreported = new ShaderLowering(nodes, new Findings(document.name));
    return { calls: unreported.lowerEveryValue(graph.nodes), ...unreported.inputs };
  };
  return { material: hasErrors(diagnostics) ? null : partial, partial, everyValue, diagnostics, graphs: graph.graphs };
}

/** The output nodes of each stage that has any. All but the first are reported. */
function findOutputs(
  { document, findings }: ClassContext,
  graph: FlatGraph,
): Map<StageInterface, [FlatNode, ...FlatNode[]]> {
  const ofType = (type: string): FlatNode[] =>
    graph.nodes.filter(({ nodeType }) => nodeType === type).sort((a, b) => compareBytes(a.id, b.id));
  const outputs = new Map<StageInterface, [FlatNode, ...FlatNode[]]>();
  let isExplained = graph.refused;
  for (const stage of STAGES) {
    const [first, ...extras] = ofType(stage.output);
    const [event] = ofType(stage.entry);
    if (first) {
      outputs.set(stage, [first, ...extras]);
      for (const extra of extras) findings.at(extra, undefined, doubledShaderOutput, stage.output, first.id);
    } else if (event) {
      findings.always(findings.place(event), missingShaderOutput, document.name, [stage.output]);
    }
    isExplained ||= first !== undefined || event !== undefined;
  }
  if (!isExplained) {
    const end = looseEnd(graph);
    const place = end ? findings.place(end) : { file: document.main.source.file, graph: document.main.id };
    const wanted = STAGES.map(({ output }) => output);
    findings.always(place, missingShaderOutput, document.name, wanted);
  }
  return outputs;
}

/** The node that an output would most likely follow: one whose value goes nowhere. */
function looseEnd({ nodes, wires }: FlatGraph): FlatNode | undefined {
  const sources = new Set(wires.map(({ source }) => source));
  const targets = new Set(wires.map(({ target }) => target));
  return nodes
    .filter((node) => !sources.has(node))
    .sort((a, b) => Number(targets.has(b)) - Number(targets.has(a)) || compareBytes(a.id, b.id))[0];
}
