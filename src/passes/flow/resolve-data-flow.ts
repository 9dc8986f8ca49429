import { dataCycle } from '../../diagnostics/catalogue/passes.ts';
import { reportCycle } from '../cycles.ts';
import type { Findings } from '../findings.ts';
import { FINISHED, type FlatNode, ON_PATH, UNSEEN } from '../flat-graph.ts';

/** Follows the data wires upstream: finds the pure nodes that are needed, counts readers, cuts and reports cycles. */
export class DataResolver {
  /** The pure nodes that are needed, each after those that it reads. */
  readonly pureOrder: FlatNode[] = [];
  private readonly path: FlatNode[] = [];
  private readonly findings: Findings;

  constructor(findings: Findings) {
    this.findings = findings;
  }

  /** `roots` are the nodes that run without being asked for a value. */
  resolve(roots: readonly FlatNode[], nodes: readonly FlatNode[]): void {
    for (const root of roots.toReversed()) {
      root.markReachable();
      if (root.inputs.length > 0 && root.signature.role !== 'junction') this.walk(root, true);
    }
    for (const node of nodes) {
      if (node.visit === UNSEEN && !node.isExec && node.signature.role !== 'junction') this.walk(node, false);
    }
  }

  private walk(start: FlatNode, reachable: boolean): void {
    const { path } = this;
    start.cursor = 0;
    start.visit = ON_PATH;
    path.push(start);
    for (let node = path.at(-1); node; node = path.at(-1)) {
      if (node.cursor === node.inputs.length) {
        node.visit = FINISHED;
        path.pop();
        if (reachable && node !== start) this.pureOrder.push(node);
        continue;
      }
      const input = node.inputs[node.cursor++];
      if (input?.kind !== 'wire') continue;
      const { source } = input;
      if (reachable) {
        source.readers++;
        input.via?.markReachable();
        if (!source.isExec) source.markReachable();
      }
      if (source.isExec || source.signature.role === 'junction') continue;
      if (source.visit === UNSEEN) {
        source.visit = ON_PATH;
        path.push(source);
      } else if (source.visit === ON_PATH) {
        reportCycle(this.findings, dataCycle, path.slice(path.lastIndexOf(source)).reverse(), source);
        input.broken = true;
      }
    }
  }
}
