import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Pending } from '../../../run/debug/protocol.ts';
import { showTraced } from '../../replay/replay.ts';
import { canAdvance, setVariable, world } from '../state/live.ts';
import { replay, stop } from '../state/replay.ts';
import { isRunning } from '../state/running.ts';
import { goToStop, shownInstance } from '../state/stepping.ts';
import { Banner } from '../widgets/controls.tsx';

const MOST_ROWS = 100;

export function WorldBanner(): JSX.Element | null {
  const { state, frame = 0 } = world.value ?? {};
  if (!state) return null;
  const texts = {
    starting: 'The world is being built and started.',
    running: `Running frame ${frame}.`,
    paused:
      frame === 0
        ? 'Paused before the first frame. Select a node and press B for a breakpoint.'
        : `Paused after frame ${frame}.`,
    ended: `The world has ended, after frame ${frame}. You can still step through what it did.`,
  };
  const { title } = replay.value?.trace ?? {};
  return <Banner text={`${title ? `Debugging \`${title}\`. ` : ''}${isRunning.value ? 'Running.' : texts[state]}`} />;
}

/** The live world as it is now, at the end of its last frame: one instance's variables, which can be set, and all that is pending. */
export function WorldSheet(): JSX.Element {
  const picked = useSignal<string>();
  const { pending, frame } = world.value ?? {};
  const current = replay.value;
  if (!current || !pending || isRunning.value) return <p class="sheet row faint">Pause to see the world.</p>;
  const { instances, steps } = current.trace;
  const pickedPlace = instances.findIndex(({ name }) => name === picked.value);
  const place = pickedPlace >= 0 ? pickedPlace : (shownInstance.value ?? stop.value?.instance ?? 0);
  const instance = instances[place]?.name;
  const pick = ({ currentTarget }: { currentTarget: HTMLSelectElement }): void => {
    picked.value = instances[currentTarget.selectedIndex]?.name;
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, and may hold nothing else that takes the focus.
    <div class="sheet world" tabIndex={0}>
      <div>
        <h2 class="row">
          {instance === undefined ? 'No instance has started' : `After frame ${frame}`}
          {instance !== undefined && (
            <select aria-label="Instance to inspect" onChange={pick}>
              {instances.map(({ name }) => (
                <option key={name} selected={name === instance}>
                  {name}
                </option>
              ))}
            </select>
          )}
        </h2>
        {instance !== undefined &&
          current.variablesAt({ end: steps.length }, place).map(({ name, last }) => {
            const json = JSON.stringify(last.value);
            return <VariableField key={`${instance} ${name} ${json}`} instance={instance} name={name} json={json} />;
          })}
      </div>
      <div class="pending">
        {typeof pending === 'string' ? (
          <p class="row faint">Waits, timers and events cannot be listed: {pending}</p>
        ) : (
          <PendingRows {...pending} />
        )}
      </div>
    </div>
  );
}

function VariableField({ instance, name, json }: { instance: string; name: string; json: string }): JSX.Element {
  const refusal = useSignal<string>();
  const set = async ({ currentTarget }: { currentTarget: HTMLInputElement }): Promise<void> => {
    refusal.value = await setVariable(instance, name, currentTarget.value).then(
      () => undefined,
      (error: Error) => error.message,
    );
  };
  return (
    <>
      <label class="row">
        <span class="grow">{name}</span>
        <input
          type="text"
          defaultValue={json}
          disabled={!canAdvance.value}
          aria-invalid={refusal.value !== undefined}
          onChange={set}
        />
      </label>
      {refusal.value && (
        <p class="refusal" role="alert">
          {refusal.value}
        </p>
      )}
    </>
  );
}

function PendingRows({ waits, timers, events }: Pending): JSX.Element {
  const rows: { tag: string; text: string; invocation?: number }[] = [
    ...waits.map(({ instance, node, until, invocation }) => ({
      tag: 'wait',
      text: `${instance} at ${node}, ${until}`,
      invocation,
    })),
    ...timers.map(({ instance, name, seconds, interval }) => ({
      tag: 'timer',
      text: `${name} of ${instance}, in ${seconds} s${interval === null ? '' : `, then every ${interval} s`}`,
    })),
    ...events.map(({ name, to, fields }) => ({
      tag: 'event',
      text: `${name}(${fields.map(showTraced).join(', ')}) to ${to}`,
    })),
  ];
  return (
    <>
      <h2 class="row">{rows.length > 0 ? 'Pending' : 'No waits, timers or queued events'}</h2>
      {rows.slice(0, MOST_ROWS).map(({ tag, text, invocation }, at) => (
        <div key={String(at)} class="row" title={text}>
          <b class="tag">{tag}</b>
          {invocation === undefined ? (
            <span class="grow">{text}</span>
          ) : (
            <button
              type="button"
              class="grow"
              onClick={() => goToStop(replay.value?.stops.findLast((it) => it.invocation === invocation))}
            >
              {text}
            </button>
          )}
        </div>
      ))}
      {rows.length > MOST_ROWS && <p class="row faint">and {(rows.length - MOST_ROWS).toLocaleString('en')} more</p>}
    </>
  );
}
