import { computed } from '@preact/signals';
import { Wiring } from '../../document/wiring.ts';
import type { Place } from '../../model.ts';
import { appliesAt, type Breakpoint, changesAt, targetKey } from '../../replay/breakpoints.ts';
import { stopsOfCall, tracedCopiesOf } from '../../replay/macro-calls.ts';
import type { Replay, Stop } from '../../replay/replay.ts';
import { classNamed } from './project.ts';
import { replay } from './replay.ts';
import { load } from './resources.ts';
import { graph, openDocument, selected, wiring } from './screen.ts';
import { chosen, update } from './state.ts';

export const className = computed(() => (openDocument.value?.kind === 'class' ? openDocument.value.name : undefined));
export const canBreak = computed(() => replay.value !== undefined && className.value !== undefined);
const byTarget = computed(() => new Map(chosen('breakpoints').map((it) => [targetKey(it), it])));

/** The breakpoint that is set on the same node or variable as this one. */
export function findBreakpoint(target: Breakpoint): Breakpoint | undefined {
  return byTarget.value.get(targetKey(target));
}

/** A plain breakpoint on a node of the graph on screen. */
export function onNode(node: string): Breakpoint {
  return { class: className.value ?? '', graph: graph.value?.id ?? 'main', node };
}

/** Adds a breakpoint, or changes the one that is on its node or variable. */
export function setBreakpoint(breakpoint: Breakpoint): void {
  update({ breakpoints: [...new Map(byTarget.value).set(targetKey(breakpoint), breakpoint).values()] });
}

export function toggleBreakpoint(target: Breakpoint): void {
  const found = findBreakpoint(target);
  if (found) update({ breakpoints: chosen('breakpoints').filter((it) => it !== found) });
  else setBreakpoint(target);
}

export function toggleOnSelected(): void {
  if (canBreak.value && selected.value) toggleBreakpoint(onNode(selected.value.id));
}

/** Where to stop. The place is that of a macro call, if the breakpoint is on one. */
export interface Halt {
  readonly stop: Stop;
  readonly place?: Place | undefined;
}

/** Finds the stops at which a breakpoint, a run-time error or a failure halts the run. It keeps the graphs that it has loaded. */
export class HaltFinder {
  private readonly wirings = new Map<string, Promise<Wiring>>();

  /** The stops must be in the order in which they ran. */
  async haltsAmong(stops: readonly Stop[], current: Replay): Promise<Halt[]> {
    const calls = await this.callsAmong(stops, current);
    const onVariables = chosen('breakpoints').filter((it) => 'variable' in it);
    const halts = (stop: Stop): boolean => {
      if (stop.kind === 'failure' || (stop.kind === 'error' && !chosen('passesErrors'))) return true;
      const own = stop.kind === 'node' && stop.node && findBreakpoint(stop.node);
      return (
        (own && appliesAt(own, stop, current)) ||
        calls.has(stop.index) ||
        onVariables.some((it) => changesAt(it, stop, current))
      );
    };
    return stops.filter(halts).map((stop) => ({ stop, place: calls.get(stop.index) }));
  }

  /** For each stop of a macro call that has a breakpoint, the place of that call. */
  private async callsAmong(stops: readonly Stop[], current: Replay): Promise<Map<number, Place>> {
    const found = new Map<number, Place>();
    for (const breakpoint of chosen('breakpoints')) {
      const document = classNamed(breakpoint.class)?.key;
      if (document === undefined || 'variable' in breakpoint) continue;
      for (const site of tracedCopiesOf(breakpoint.class, breakpoint, current)) {
        for (const stop of stopsOfCall(breakpoint.class, site, { ...current, stops }, await this.wiringOf(document))) {
          if (appliesAt(breakpoint, stop, current)) found.set(stop.index, { document, ...site });
        }
      }
    }
    return found;
  }

  private async wiringOf(document: string): Promise<Wiring> {
    if (document === openDocument.value?.key) return wiring.value;
    return this.wirings.getOrInsertComputed(
      document,
      async () => new Wiring((await load('document', document)).graphs),
    );
  }
}
