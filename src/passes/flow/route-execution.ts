import { execCycle } from '../../diagnostics/catalogue/passes.ts';
import { diagnose } from '../../diagnostics/diagnostic.ts';
import type { Findings } from '../findings.ts';
import { cycleFrom, FINISHED, type FlatNode, ON_PATH, UNSEEN, type Wire } from '../flat-graph.ts';

/** Flow nodes that always fire exactly one of their outputs, as their last step. */
const ALWAYS_CHOOSE = new Set([
  'branch',
  'switch_on_bool',
  'multi_branch',
  'switch_on_int',
  'switch_on_string',
  'range_switch',
  'string_contains_switch',
  'flip_flop',
]);

/** Flow nodes that go on through their exec outputs only sometimes. */
const GUARDED = new Set(['delay', 'retriggerable_delay']);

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
  connectedNodes(node: FlatNode, pin: string): FlatNode[] {
    return node.exits.filter(({ sourcePin }) => sourcePin === pin).map(({ target }) => target);
  }

  private walk(start: FlatNode, reachable: boolean): void {
    if (start.visit !== UNSEEN) return;
    const path = [start];
    start.visit = ON_PATH;
    while (path.length > 0) {
      const node = path[path.length - 1]!;
      if (node.cursor === node.exits.length) {
        node.visit = FINISHED;
        path.pop();
        if (reachable) {
          node.markReachable();
          this.order.push(node);
        }
        continue;
      }
      const { target } = node.exits[node.cursor]!;
      if (target.visit === ON_PATH) {
        const cycle = cycleFrom(path.slice(path.lastIndexOf(target)));
        const ids = cycle.map(({ id }) => id);
        this.findings.add(diagnose(execCycle, this.findings.place(cycle[0]!), ids), [target]);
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

function findJoin(node: FlatNode): void {
  const { exits, signature } = node;
  if (exits.length === 0) return;
  const { execOutputs, name, role } = signature;
  const last = exits[exits.length - 1]!;
  if (role === 'intrinsic' && ALWAYS_CHOOSE.has(name)) {
    const tails = exits.filter((wire, index) => wire.output >= 0 && wire.output !== exits[index + 1]?.output);
    if (tails.length === execOutputs!.length) joinTails(node, tails);
  } else if (execOutputs === null ? !(role === 'intrinsic' && GUARDED.has(name)) : endsWith(node, last)) {
    const { target } = last;
    node.endsIn = target.arrivals > 1 ? target : target.endsIn;
    node.endsInBy = target.arrivals > 1 ? 1 : target.endsInBy;
  }
}

/** Whether a flow node always fires this wire, once, as its last step. */
function endsWith({ signature: { role, name } }: FlatNode, last: Wire): boolean {
  return (
    role === 'intrinsic' && last.output >= 0 && (name === 'sequence' || (name === 'for_loop' && last.output === 1))
  );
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
  if (wires === merge!.arrivals) {
    node.join = merge;
    merge!.isJoin = true;
    node.endsIn = merge!.endsIn;
    node.endsInBy = merge!.endsInBy;
  } else {
    node.endsIn = merge;
    node.endsInBy = wires;
  }
}
