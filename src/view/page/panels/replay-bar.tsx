import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { countWhile } from '../../replay/replay.ts';
import { followed, position, replay, stop, stops } from '../state/replay.ts';
import {
  isRunning,
  pause,
  runBack,
  runOn,
  stepForward,
  stepInto,
  stepOut,
  stepOver,
  stepToNextFrame,
} from '../state/running.ts';
import { followInstance, goToFrame, goToPosition, stepFrameBack } from '../state/stepping.ts';
import { IconButton } from '../widgets/controls.tsx';

/** The ruler has room for about this many numbers, and for this many marks of errors. */
const MOST_LABELS = 10;
const MOST_MARKS = 200;

/** The controls of a replay. */
export function ReplayBar(): JSX.Element | null {
  const instances = replay.value?.trace.instances;
  if (!instances) return null;
  const now = stop.value;
  const [count, total] = [position.value + 1, stops.value.length].map((number) => number.toLocaleString('en'));
  const status = [`Step ${count} of ${total}`, `frame ${now?.frame}`, instances[now?.instance ?? -1]?.name]
    .filter(Boolean)
    .join(' · ');
  return (
    <section class="debugger" aria-label="Replay">
      <div class="buttons">
        <IconButton icon="runBack" label="Run back to a breakpoint (Shift+Left)" onClick={runBack} />
        <IconButton icon="frameBack" label="Back a frame (Page Up)" onClick={stepFrameBack} />
        <IconButton icon="back" label="Step back (Left)" onClick={() => goToPosition(position.value - 1)} />
        <IconButton icon="forward" label="Step forward (Right)" onClick={stepForward} />
        <IconButton icon="frameForward" label="On a frame (Page Down)" onClick={stepToNextFrame} />
        {isRunning.value ? (
          <IconButton icon="pause" label="Pause (P)" onClick={pause} />
        ) : (
          <IconButton icon="run" label="Run to a breakpoint (Shift+Right)" onClick={runOn} />
        )}
      </div>
      <div class="buttons">
        <IconButton icon="over" label="Step over (N)" onClick={stepOver} />
        <IconButton icon="into" label="Step into (I)" onClick={stepInto} />
        <IconButton icon="out" label="Step out (O)" onClick={stepOut} />
      </div>
      <span class="status grow" role="status" aria-busy={isRunning.value}>
        {now ? status : 'No node has run.'}
      </span>
      <label class="faint">
        Frame{' '}
        <input
          type="number"
          min={0}
          max={stops.value.at(-1)?.frame}
          value={now?.frame}
          onChange={({ currentTarget }) => goToFrame(currentTarget.valueAsNumber || 0)}
        />
      </label>
      <select
        aria-label="Instance to follow"
        onChange={({ currentTarget }) => followInstance(instances[currentTarget.selectedIndex - 1]?.name)}
      >
        <option selected={followed.value === undefined}>All instances</option>
        {instances.map(({ name, class: className }, at) => (
          <option key={name} selected={followed.value === at}>
            {name === className ? name : `${name} (${className})`}
          </option>
        ))}
      </select>
      <div class="timeline">
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={status}
          min={0}
          max={Math.max(0, stops.value.length - 1)}
          value={position.value}
          onInput={({ currentTarget }) => goToPosition(currentTarget.valueAsNumber)}
        />
        <Ruler />
      </div>
    </section>
  );
}

/** Where frames start along the slider: every frame if they are few, and otherwise those with round numbers. */
const frameStarts = computed(() => {
  const all = stops.value;
  const [first = 0, last = 0] = [all[0]?.frame, all.at(-1)?.frame];
  const rough = Math.max(1, (last - first + 1) / MOST_LABELS);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const stride = [1, 2, 5].map((factor) => factor * unit).find((it) => it >= rough) ?? 10 * unit;
  const starts: { frame: number; at: number }[] = [];
  for (let frame = first; frame <= last; frame += stride - (frame % stride)) {
    const at = countWhile(all, (it) => it.frame < frame);
    const isClear = at - (starts.at(-1)?.at ?? Number.NEGATIVE_INFINITY) >= all.length / (3 * MOST_LABELS);
    if (isClear && all[at]) starts.push({ frame: all[at].frame, at });
  }
  return starts;
});

function Ruler(): JSX.Element {
  const percentAt = (at: number): string => `${((100 * at) / Math.max(1, stops.value.length - 1)).toFixed(2)}%`;
  const troubles = stops.value.flatMap(({ kind }, at) => (kind === 'node' ? [] : at));
  const marks = Map.groupBy(troubles, (at) => Math.floor((at * MOST_MARKS) / stops.value.length));
  return (
    <div class="ruler" aria-hidden="true">
      {frameStarts.value.map(({ frame, at }) => (
        <span key={frame} class="frame" style={{ left: percentAt(at) }}>
          {frame}
        </span>
      ))}
      {[...marks.values()].map(([at = 0]) => (
        <span key={`error ${at}`} class="trouble" style={{ left: percentAt(at) }} />
      ))}
    </div>
  );
}
