import type { BlueprintDocument, GraphDescription, GraphNode } from '../../graph/model.ts';
import { boundaryOf, calledMacroId, ownGraphs } from '../../graph/node-types.ts';
import { BRANCH_MARK } from '../../ir/branch-mark.ts';
import { compareBytes } from '../../ir/constants.ts';
import type { Origin } from '../../ir/program.ts';
import { bodiesOf, forEachStatement } from '../../ir/walk.ts';
import { hasExecPin } from '../../passes/saved-pins.ts';
import type { ProjectClasses } from '../project-classes.ts';
import { revisionOf } from '../revision.ts';
import type { Report } from '../runner.ts';

/*
 * Coverage is over the exec nodes that are saved in a class's file. A node in one of its macros counts once, however
 * often the macro is called. A call counts as run if anything in the macro ran by way of it, in a library's macro too.
 */

export interface NodeCoverage {
  /** `main`, or a macro's id. */
  readonly graph: string;
  readonly node: string;
  readonly nodeType: string;
  readonly line: number;
  readonly ran: boolean;
  /** The outputs that it chooses among, and whether each was taken. */
  readonly branches: readonly (readonly [pin: string, taken: boolean])[];
}

export interface ClassCoverage {
  readonly name: string;
  readonly file: string;
  /** The version of the class that ran. */
  readonly revision: string;
  readonly nodes: readonly NodeCoverage[];
}

export interface Tally {
  readonly ran: number;
  readonly total: number;
  /** A node in a macro is `macro/node`, and an output `node.pin`. */
  readonly missed: readonly string[];
}

/** Gathers what ran, from any number of runners. */
export class CoverageRecorder {
  /** By class: each node's id, and `id` and a marked pin for each output that was taken. */
  private readonly seen = new Map<string, Set<string>>();

  record(report: Report): void {
    if (report.kind === 'ran') this.seen.getOrInsert(report.class, new Set()).add(report.node + report.branch);
  }

  /** A class with errors has none. */
  finish(classes: ProjectClasses, names: Iterable<string>): ClassCoverage[] {
    return [...names].sort(compareBytes).flatMap((name) => {
      const program = classes.program(name);
      const { document } = classes.project.loadClass(name);
      if (!program || !document) return [];
      const seen = this.seen.get(name) ?? new Set();
      const keyOf = ({ graph, node }: Pick<Origin, 'graph' | 'node'>): string => `${graph}\0${node}`;
      const ran = new Map<string, boolean>();
      const branches = new Map<string, Map<string, boolean>>();
      for (const { block } of bodiesOf(program)) {
        forEachStatement(block, (statement) => {
          if (statement.kind !== 'trace') return;
          const { origin, pins } = statement;
          for (let copy: Origin | null = origin; copy; copy = copy.call) {
            ran.set(keyOf(copy), ran.get(keyOf(copy)) || seen.has(origin.id));
          }
          for (const marked of pins.filter((pin) => pin.startsWith(BRANCH_MARK))) {
            const taken = branches.getOrInsert(keyOf(origin), new Map());
            const pin = marked.slice(BRANCH_MARK.length);
            taken.set(pin, taken.get(pin) || seen.has(origin.id + marked));
          }
        });
      }
      const nodes = ownGraphs(document).flatMap((graph) =>
        execNodesOf(graph, document).map(({ id, node_type: nodeType }): NodeCoverage => {
          const key = keyOf({ graph: graph.id, node: id });
          const { line } = graph.source.position([...graph.path, 'nodes', id]);
          return {
            graph: graph.id,
            node: id,
            nodeType,
            line,
            ran: ran.get(key) ?? false,
            branches: [...(branches.get(key) ?? [])],
          };
        }),
      );
      return {
        name,
        file: document.main.source.file,
        revision: revisionOf(document, classes.project.environment),
        nodes,
      };
    });
  }
}

function execNodesOf(graph: GraphDescription, { macros }: BlueprintDocument): GraphNode[] {
  const isPlumbing = (type: string): boolean => type === 'reroute' || boundaryOf(type) !== undefined;
  // Nothing can tell whether a macro ran that only passes its pins on.
  const isEmpty = (type: string): boolean =>
    macros.some(
      ({ id, graph }) => id === calledMacroId(type) && graph.nodes.every((node) => isPlumbing(node.node_type)),
    );
  // An old save may lack a node's pins, and then only its wires show what it is.
  const execWires = graph.connections.filter(
    (wire) => 'connection_type' in wire && wire.connection_type === 'Execution',
  );
  const onExecWire = new Set(execWires.flatMap((wire) => [wire.source_node, wire.target_node]));
  return graph.nodes
    .filter(({ id, inputs, outputs }) => hasExecPin(inputs) || hasExecPin(outputs) || onExecWire.has(id))
    .filter(({ node_type: type }) => !isPlumbing(type) && !isEmpty(type))
    .sort((a, b) => compareBytes(a.id, b.id));
}

export function tallyOf({ nodes }: ClassCoverage): Tally & { readonly branches: Tally } {
  const labelOf = ({ graph, node }: NodeCoverage): string => (graph === 'main' ? node : `${graph}/${node}`);
  const tally = (items: readonly (readonly [label: string, ran: boolean])[]): Tally => {
    const missed = items.flatMap(([label, ran]) => (ran ? [] : label));
    return { ran: items.length - missed.length, total: items.length, missed };
  };
  return {
    ...tally(nodes.map((node) => [labelOf(node), node.ran])),
    branches: tally(
      nodes.flatMap((node) => node.branches.map(([pin, taken]) => [`${labelOf(node)}.${pin}`, taken] as const)),
    ),
  };
}

/** The share of all exec nodes that ran, from 0 to 100. */
export function percentOf(classes: readonly ClassCoverage[]): number {
  const nodes = classes.flatMap((it) => it.nodes);
  return nodes.length === 0 ? 100 : (100 * nodes.filter(({ ran }) => ran).length) / nodes.length;
}
