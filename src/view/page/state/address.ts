import type { Subject } from '../../../graph/uses.ts';
import type { Place } from '../../model.ts';
import { type Breakpoint, parseBreakpoint } from '../../replay/breakpoints.ts';
import { subjectKey, subjectOfKey } from '../../resources.ts';

/** The part of the page's state that is kept in its address, so that Back, reloading and links all work. */
export interface Address {
  /** Undefined until the user has gone anywhere. */
  readonly place: Place | undefined;
  /** The subject whose uses are listed. */
  readonly uses: Subject | undefined;
  /** In a replay, the index of the stop, the name of the one instance to follow, and what to stop at. */
  readonly step: number | undefined;
  readonly instance: string | undefined;
  readonly breakpoints: readonly Breakpoint[];
  readonly passesErrors: boolean;
}

export function writeAddress({ place, uses, step, instance, breakpoints, passesErrors }: Address): string {
  const fields = [
    ['file', place?.document],
    ['graph', place?.graph],
    ...(place?.calls ?? []).flatMap(({ graph, node }) => [
      ['in', graph],
      ['call', node],
    ]),
    ['node', place?.node],
    ['uses', uses && subjectKey(uses)],
    ['step', step === undefined ? undefined : String(step + 1)],
    ['instance', instance],
    ...breakpoints.map((it) => ['break', JSON.stringify(it)]),
    ['errors', passesErrors ? 'pass' : undefined],
  ];
  return `#${new URLSearchParams(fields.flatMap(([name = '', value]) => (value === undefined ? [] : [[name, value]])))}`;
}

export function readAddress(hash: string): Address {
  const fields = new URLSearchParams(hash.slice(1));
  const field = (name: string): string | undefined => fields.get(name) ?? undefined;
  const document = field('file');
  const callers = fields.getAll('in');
  const calls = fields.getAll('call').map((node, depth) => ({ graph: callers[depth] ?? 'main', node }));
  const step = Number(field('step')) - 1;
  return {
    place: document === undefined ? undefined : { document, graph: field('graph'), node: field('node'), calls },
    uses: subjectOfKey(field('uses') ?? ''),
    step: Number.isInteger(step) ? step : undefined,
    instance: field('instance'),
    breakpoints: fields.getAll('break').flatMap((json) => parseBreakpoint(json) ?? []),
    passesErrors: field('errors') === 'pass',
  };
}
