import type { Trace, TracedNode } from '../../run/trace-format.ts';
import { callsInside, hasExecPin, isCalledThrough, isExecPin, siteKey, type Wiring } from '../document/wiring.ts';
import type { Site } from '../model.ts';
import { countWhile, type Replay, type Stop } from './replay.ts';

/*
 * A macro is copied into its caller, so a trace records its nodes and not its calls. The calls are found here from the
 * graph. The stop of a call is the last node that runs in it before execution first leaves it: by then it has read its
 * inputs and, if the next node wants them, given its outputs.
 */

/** A trace, and those of its stops that are to be looked through. */
interface Searched {
  readonly trace: Trace;
  readonly stops: readonly Stop[];
}

interface NodeStop extends Stop {
  readonly node: TracedNode;
}

/** The copies of a call node that ran anything. A call inside another macro has one for each way that leads to it. */
export function tracedCopiesOf(className: string, call: Pick<Site, 'graph' | 'node'>, { trace }: Replay): Site[] {
  const copies = new Map<string, Site>();
  for (const { calls } of trace.nodes.filter((node) => node.class === className)) {
    const depth = calls.findIndex(({ graph, node }) => graph === call.graph && node === call.node);
    const site = { graph: call.graph, node: call.node, calls: calls.slice(0, depth) };
    if (depth >= 0) copies.set(siteKey(site), site);
  }
  return [...copies.values()];
}

/** One stop for each time that this copy of a call node was called, in any instance of its class. */
export function stopsOfCall(className: string, call: Site, replay: Searched, wiring: Wiring): Stop[] {
  const own = replay.stops.filter((stop): stop is NodeStop => stop.kind === 'node' && stop.node?.class === className);
  const entries = wiring.nodeAt(call)?.inputs.filter(isExecPin) ?? [];
  const heads = entries.flatMap(({ id }) => wiring.resolve([{ ...call, pin: id }], 'downstream').slice(0, 1));
  const find = (stops: readonly NodeStop[]): Stop[] => {
    if (heads.length === 0) return pureCalls(call, stops, wiring);
    const runsInside = heads.some(({ calls }) => isCalledThrough(calls, callsInside(call)));
    return runsInside ? execCalls(call, heads, stops, replay, wiring) : passingCalls(call, heads, stops, wiring);
  };
  return [...Map.groupBy(own, ({ instance }) => instance).values()].flatMap(find);
}

function isExec(node: Site, wiring: Wiring): boolean {
  const view = wiring.nodeAt(node);
  return view !== undefined && hasExecPin(view);
}

/** A pure macro is evaluated at most once for each exec node that needs it. */
function pureCalls(call: Site, stops: readonly NodeStop[], wiring: Wiring): Stop[] {
  const inside = callsInside(call);
  const found: Stop[] = [];
  let last: Stop | undefined;
  for (const stop of stops) {
    if (isCalledThrough(stop.node.calls, inside)) {
      last = stop;
    } else if (last && isExec(stop.node, wiring)) {
      found.push(last);
      last = undefined;
    }
  }
  return last ? [...found, last] : found;
}

/**
 * Execution may pass straight through a macro that only computes values. It has then been called whenever the node
 * after it is reached through it, and its stop is where its values are first worked out.
 */
function passingCalls(call: Site, heads: readonly Site[], stops: readonly NodeStop[], wiring: Wiring): Stop[] {
  const upstreamOf = (site: Site): Set<string> => new Set(wiring.neighbours(site, 'upstream', 'exec').map(siteKey));
  const callers = upstreamOf(call);
  const otherWays = new Map(heads.map((head) => [siteKey(head), upstreamOf(head).difference(callers)]));
  const execStops = stops.filter(({ node }) => isExec(node, wiring));
  const callerStops = execStops.filter((stop, at) => {
    const next = execStops[at + 1];
    return next && otherWays.get(siteKey(next.node))?.has(siteKey(stop.node)) === false;
  });
  const evaluations = pureCalls(call, stops, wiring);
  return callerStops.map((caller, at) => {
    const evaluation = evaluations[countWhile(evaluations, ({ index }) => index < caller.index)];
    return evaluation && evaluation.index < (callerStops[at + 1]?.index ?? Number.POSITIVE_INFINITY)
      ? evaluation
      : caller;
  });
}

/** A macro with exec nodes is called whenever the first node behind one of its exec inputs is reached from outside. */
function execCalls(
  call: Site,
  heads: readonly Site[],
  stops: readonly NodeStop[],
  { trace }: Searched,
  wiring: Wiring,
): Stop[] {
  const inside = callsInside(call);
  const isInside = ({ calls }: Site): boolean => isCalledThrough(calls, inside);
  const headKeys = new Set(heads.map(siteKey));
  const follows = (node: Site, earlier: Site): boolean =>
    wiring.neighbours(earlier, 'downstream', 'exec').some((next) => siteKey(next) === siteKey(node));

  const found: Stop[] = [];
  /** The open call's last exec node, and the last pure node inside it since. */
  let open: { exec: Stop; pure?: Stop } | undefined;
  let previous: NodeStop | undefined;
  /** A while loop is entered again for each pass, for as long as its condition holds. */
  const looping = new Set<TracedNode>();
  for (const stop of stops) {
    const { node } = stop;
    if (!isExec(node, wiring)) {
      if (open && isInside(node) && stop.frame === open.exec.frame) open.pure = stop;
      continue;
    }
    const comesFromInside = looping.has(node) || (previous && isInside(previous.node) && follows(node, previous.node));
    const isNewCall = isInside(node) && headKeys.has(siteKey(node)) && !comesFromInside;
    const goesOn = open && isInside(node) && !isNewCall && stop.frame === open.exec.frame;
    // The pure nodes before a new call's first node belong to that call, and those before an outer node to the old one.
    if (open && !goesOn) found.push((!isInside(node) && open.pure) || open.exec);
    open = goesOn || isNewCall ? { exec: stop } : undefined;
    previous = stop;
    const step = node.nodeType === 'while_loop' ? trace.steps[stop.end - 1] : undefined;
    if (step?.kind === 'enter' && step.values.condition === true) looping.add(node);
    else looping.delete(node);
  }
  return open ? [...found, open.exec] : found;
}
