import { execCycle } from '../../diagnostics/catalogue/passes.ts';
import { reportCycle } from '../cycles.ts';
import type { Findings } from '../findings.ts';
import { FINISHED, type FlatNode, ON_PATH, UNSEEN, type Wire } from '../flat-graph.ts';
import type { NodeView } from '../plugin-contract.ts';
import type { Ending, Signature } from '../signature.ts';

/**
 * Follows the exec wires: finds what can run, cuts and reports cycles, and decides which merges are joins.
 *
 * A merge is a join if every path out of some node ends in it, and no other path does. It then runs after that node's
 * branches, as code after an `if` does. Any other merge becomes a routine.
 */
export class ExecutionRouting {
  /** The exec nodes that can run, each after all that it leads to. */
  readonly order: FlatNode[] = [];
  private readonly findings: Findings;

  constructor(findings: Findings) {
    this.findings = findings;
  }

  route(entries: readonly FlatNode[], nodes: readonly FlatNode[]): void {
    for (const entry of entries) this.walk(entry, true);
    for (const node of this.order) findJoin(node);
    for (const node of nodes) if (node.isExec && node.visit === UNSEEN) this.walk(node, false);
  }

  /** The nodes that an exec output leads to, in the order in which they run. */
  connectedNodes(node: NodeView, pin: string): NodeView[] {
    return node.exits.filter(({ sourcePin }) => sourcePin === pin).map(({ target }) => target);
  }

  private walk(start: FlatNode, reachable: boolean): void {
    if (start.visit !== UNSEEN) return;
    const path = [start];
    start.visit = ON_PATH;
    for (let node = path.at(-1); node; node = path.at(-1)) {
      const target = node.cursor < node.exits.length ? node.exits[node.cursor]?.target : undefined;
      if (!target) {
        node.visit = FINISHED;
        path.pop();
        if (reachable) {
          node.markReachable();
          this.order.push(node);
        }
        continue;
      }
      if (target.visit === ON_PATH) {
        reportCycle(this.findings, execCycle, path.slice(path.lastIndexOf(target)), target);
        node.exits.splice(node.cursor, 1);
        continue;
      }
      node.cursor++;
      if (reachable) target.arrivals++;
      if (target.visit === UNSEEN) {
        target.isExec = true;
        target.visit = ON_PATH;
        path.push(target);
      }
    }
  }
}

function endingOf(signature: Signature): Ending {
  if (signature.role === 'flow') return signature.ending;
  if (signature.role === 'match') return 'one';
  return signature.execOutputs === null ? 'each' : 'maybe';
}

function findJoin(node: FlatNode): void {
  const { exits, signature } = node;
  const last = exits.at(-1);
  if (!last) return;
  const { execOutputs } = signature;
  const ending = endingOf(signature);
  if (ending === 'one') {
    // Of the wires that leave one output, only the last can end the node's work.
    const tails = exits.filter((wire, index) => wire.output >= 0 && wire.output !== exits[index + 1]?.output);
    const certain = tailsOfEveryRun(signature, tails);
    if (certain) joinTails(node, certain);
  } else if (alwaysEndsWith(ending, execOutputs, last)) {
    const { target } = last;
    node.endsIn = target.arrivals > 1 ? target : target.endsIn;
    node.endsInBy = target.arrivals > 1 ? 1 : target.endsInBy;
  }
}

/** The wires of which exactly one ends each run of a node, unless some runs end without a wire. */
function tailsOfEveryRun({ role, execOutputs }: Signature, tails: readonly Wire[]): readonly Wire[] | undefined {
  const count = execOutputs?.length ?? 0;
  if (role !== 'match') return tails.length === count ? tails : undefined;
  // The last output of a switch on variants takes those that have no wire, so it never fires if they all have one.
  const variants = tails.filter(({ output }) => output < count - 1);
  if (variants.length === count - 1) return variants;
  return variants.length < tails.length ? tails : undefined;
}

/** Whether a node always fires its last wire, once, as its last step. */
function alwaysEndsWith(ending: Ending, execOutputs: Signature['execOutputs'], last: Wire): boolean {
  if (ending === 'each') return execOutputs === null || last.output >= 0;
  return ending === 'last' && last.output + 1 === execOutputs?.length;
}

function joinTails(node: FlatNode, tails: readonly Wire[]): void {
  let merge: FlatNode | null = null;
  let wires = 0;
  for (const { target } of tails) {
    const end = target.arrivals > 1 ? target : target.endsIn;
    if (end === null || (merge !== null && end !== merge)) return;
    merge = end;
    wires += target.arrivals > 1 ? 1 : target.endsInBy;
  }
  if (wires === merge?.arrivals) {
    node.join = merge;
    merge.isJoin = true;
    node.endsIn = merge.endsIn;
    node.endsInBy = merge.endsInBy;
  } else {
    node.endsIn = merge;
    node.endsInBy = wires;
  }
}
