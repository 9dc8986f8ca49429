import { sentBeforeStart } from '../../diagnostics/catalogue/passes.ts';
import type { Block, Body, Expression, Local, Origin, Program, Statement, Variable } from '../../ir/program.ts';
import { blocksOf, repeats } from '../../ir/walk.ts';
import type { Findings } from '../findings.ts';
import { FlatNode } from '../flat-graph.ts';

/** The locals and variables that may hold an entity spawned since the last wait, each with the node that spawned it. */
type Fresh = ReadonlyMap<Local | Variable, Origin>;

const NONE: Fresh = new Map();
/** Only this many of the latest holders are followed, so that the check takes linear time. */
const MOST_FOLLOWED = 32;

const SPAWNS = new Set(['native::world::spawn', 'native::world::spawn_child']);
/** The nodes that send an event to their first argument. */
const SENDS = new Set(['native::game::apply_damage']);

export function spawnsInstances(nodes: readonly FlatNode[]): boolean {
  return nodes.some(
    ({ signature }) => signature.role === 'spawn' || (signature.role === 'call' && SPAWNS.has(signature.name)),
  );
}

/**
 * An instance hears nothing that was sent in the frame that spawned it. This warns of each send that a spawn's result
 * can reach with no wait between, also through variables, merges and dispatches. Runs after `linkBodies`.
 */
export function checkEarlySends(program: Program, findings: Findings): void {
  const tracker = new SpawnTracker(findings);
  for (const routine of program.routines.toReversed()) tracker.visit(routine, NONE);
  for (const handler of program.handlers) tracker.visit(handler, NONE);
  tracker.visitCallees();
}

class SpawnTracker {
  /** What each body leaves fresh by its own spawns. */
  private readonly leftBy = new Map<Body, Fresh>();
  /** What is fresh when a body is first called with something fresh. A map's iterator also sees later entries. */
  private readonly calledWith = new Map<Body, Fresh>();
  private readonly findings: Findings;

  constructor(findings: Findings) {
    this.findings = findings;
  }

  visit(body: Body, fresh: Fresh): void {
    this.leftBy.getOrInsert(body, this.through(body.block, fresh));
  }

  visitCallees(): void {
    for (const [body, fresh] of this.calledWith) this.visit(body, fresh);
  }

  private through(block: Block, before: Fresh): Fresh {
    return block.reduce((fresh, statement) => this.after(statement, fresh), before);
  }

  private after(statement: Statement, fresh: Fresh): Fresh {
    switch (statement.kind) {
      case 'wait':
        return NONE;
      case 'assign':
        return holding(fresh, statement.local, spawnOf(statement.value, fresh));
      case 'store':
        return holding(fresh, statement.variable, spawnOf(statement.value, fresh));
      case 'call': {
        const { node, result, origin } = statement;
        if (SENDS.has(node.name)) this.checkTarget(origin, statement.args[0], fresh);
        return result && SPAWNS.has(node.name) ? holding(fresh, result, origin) : fresh;
      }
      case 'publish':
        if (statement.channel === 'send') this.checkTarget(statement.origin, statement.args[0], fresh);
        return fresh;
      case 'gosub':
        return this.afterCall(statement.routine, fresh, fresh);
      case 'dispatch': {
        const { handler, args } = statement;
        const passed = handler.params.reduce((all, param, at) => holding(all, param, spawnOf(args[at], fresh)), fresh);
        return this.afterCall(handler, passed, fresh);
      }
      default: {
        const outcomes = blocksOf(statement).map((inner) => this.through(inner, fresh));
        // A loop that waits is taken to make at least one pass.
        return repeats(statement) && outcomes.includes(NONE) ? NONE : outcomes.reduce(union, outcomes[0] ?? fresh);
      }
    }
  }

  private afterCall(callee: Body, passed: Fresh, fresh: Fresh): Fresh {
    if (passed.size > 0) this.calledWith.getOrInsert(callee, passed);
    return union(callee.waits ? NONE : fresh, this.leftBy.get(callee) ?? NONE);
  }

  private checkTarget(sender: Origin, target: Expression | undefined, fresh: Fresh): void {
    const spawn = spawnOf(target, fresh);
    if (spawn && sender instanceof FlatNode) this.findings.at(sender, 'target', sentBeforeStart, spawn.node);
  }
}

function spawnOf(value: Expression | undefined, fresh: Fresh): Origin | undefined {
  if (value?.kind === 'local') return fresh.get(value.local);
  if (value?.kind === 'variable') return fresh.get(value.variable);
  return value?.kind === 'convert' ? spawnOf(value.args[0], fresh) : undefined;
}

/** What is fresh once the holder has been given the result of this spawn, or some other value. */
function holding(fresh: Fresh, holder: Local | Variable, spawn: Origin | undefined): Fresh {
  if (spawn) return union(fresh, new Map([[holder, spawn]]));
  return fresh.has(holder) ? new Map(fresh.entries().filter(([other]) => other !== holder)) : fresh;
}

function union(a: Fresh, b: Fresh): Fresh {
  if (a === b || b.size === 0) return a;
  return new Map([...new Map([...a, ...b])].slice(-MOST_FOLLOWED));
}
