import type { JSX } from 'preact';
import type { Stop } from '../../replay/replay.ts';
import { stop } from '../state/replay.ts';
import { placeAtDepth } from '../state/running.ts';
import { go } from '../state/state.ts';

/** A runaway event nests hundreds deep. */
const MOST_ENTRIES = 24;

/** The running node, then the macro calls and dispatches that led to it. */
export function CallStack(): JSX.Element | null {
  const entries = [...stackOf(stop.value).take(MOST_ENTRIES)];
  if (entries.length < 2) return null;
  return (
    <div class="stack">
      <h2>Stack</h2>
      {entries.map(({ at, callCount, name, detail }) => {
        const place = placeAtDepth(at, callCount);
        return (
          <button key={`${at.index} ${callCount}`} type="button" class="entry" onClick={() => place && go(place)}>
            <span class="name">{name}</span>
            <code class="faint">{detail}</code>
          </button>
        );
      })}
    </div>
  );
}

function* stackOf(
  innermost: Stop | undefined,
): Generator<{ at: Stop; callCount: number; name: string; detail: string }> {
  for (let at = innermost; at?.node; at = at.caller) {
    const { node, nodeType, graph, calls } = at.node;
    yield { at, callCount: calls.length, name: nodeType, detail: node };
    for (const [callCount, call] of [...calls.entries()].reverse()) {
      yield { at, callCount, name: `macro ${calls[callCount + 1]?.graph ?? graph}`, detail: call.node };
    }
  }
}
