import type { MacroCall, Place } from '../diagnostics/diagnostic.ts';
import type { Origin } from './program.ts';

/** The macro calls that lead to a node, outermost first. */
export function callsOf(origin: Origin): MacroCall[] {
  const calls: MacroCall[] = [];
  for (let { call } = origin; call; call = call.call) calls.push({ graph: call.graph, node: call.node });
  return calls.reverse();
}

/** Where a diagnostic about a node, or one of its pins, points. */
export function placeOf(origin: Origin, pin?: string): Place {
  const place: Place = { graph: origin.graph, node: origin.node };
  if (pin !== undefined) place.pin = pin;
  if (origin.call) place.calls = callsOf(origin);
  return place;
}
