import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { ParameterMember } from '../../../emit/wgsl/bindings.ts';
import { hexColour } from '../../drawing/theme.ts';
import { materialShaders, preview, probeShaders, renderer, setParameter, settingOf } from '../state/preview.ts';
import { faults, selected } from '../state/screen.ts';
import { chosen, update } from '../state/state.ts';
import { Action, IconButton, Prose } from '../widgets/controls.tsx';
import { PICTURE_SIZE, Renderer, type Shaders } from './renderer.ts';

const FRAME_PAUSE_MS = 25;
const COMPONENTS = { float: [''], vector: ['x', 'y', 'z'], color: ['red', 'green', 'blue', 'alpha'] };

/** The seconds for which previews have played. Both pictures show the same moment, and a pause holds it. */
const clock = { played: 0, readAt: 0 };

function playedSeconds(): number {
  const now = performance.now() / 1000;
  if (!chosen('isPreviewPaused') && clock.readAt > 0) clock.played += Math.min(now - clock.readAt, 1);
  clock.readAt = now;
  return clock.played;
}

/** A material on a sphere and a plane, the selected node's value beside it, and a control for each parameter. */
export function MaterialPanel(): JSX.Element {
  const gpu = renderer.value;
  const isPaused = chosen('isPreviewPaused');
  const parameters = preview.value?.probing.bindings.block?.members ?? [];
  const hasErrors = faults.value.some(({ severity }) => severity === 'error');
  return (
    <section class="material" aria-label="Preview">
      <header>
        <h2 class="title grow">Preview</h2>
        {gpu instanceof Renderer && (
          <IconButton
            icon={isPaused ? 'play' : 'pause'}
            label={isPaused ? 'Play' : 'Pause'}
            onClick={() => update({ isPreviewPaused: !isPaused })}
          />
        )}
      </header>
      {gpu === 'none' && <p role="status">This browser has no WebGPU, so the material cannot be drawn.</p>}
      {gpu instanceof Renderer && (
        <>
          <div class="pictures">
            {materialShaders.value && (
              <Picture
                key="material"
                gpu={gpu}
                shaders={materialShaders.value}
                caption={hasErrors ? 'The material, without its errors' : 'The material'}
              />
            )}
            {probeShaders.value && (
              <Picture
                key="probe"
                gpu={gpu}
                shaders={probeShaders.value}
                caption={`The value of ${selected.value?.title}`}
              />
            )}
          </div>
          {parameters.map((parameter) => (
            <Parameter key={parameter.name} parameter={parameter} />
          ))}
          {parameters.some((parameter) => settingOf(parameter) !== parameter.value) && (
            <div class="actions">
              <Action onClick={() => update({ parameters: new Map() })}>Back to the defaults</Action>
            </div>
          )}
        </>
      )}
    </section>
  );
}

function Picture({ gpu, shaders, caption }: { gpu: Renderer; shaders: Shaders; caption: string }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const error = useSignal<string>();
  // A save gives new objects even where nothing in them has changed, and a pipeline is slow to make.
  const identity = JSON.stringify(shaders);
  useEffect(() => {
    const stopped = new AbortController();
    const play = async (): Promise<void> => {
      const draw = await gpu.prepare(shaders);
      let drawn: string | undefined;
      while (!stopped.signal.aborted) {
        const time = playedSeconds();
        const inputs = JSON.stringify([time, shaders.bindings.block?.members.map(settingOf)]);
        const picture = inputs === drawn ? undefined : await draw(time, settingOf);
        if (stopped.signal.aborted) return;
        if (picture) canvas.current?.getContext('2d')?.putImageData(picture, 0, 0);
        [drawn, error.value] = [inputs, undefined];
        await new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), FRAME_PAUSE_MS));
      }
    };
    play().catch((reason: unknown) => {
      if (!stopped.signal.aborted) error.value = reason instanceof Error ? reason.message : String(reason);
    });
    return () => stopped.abort();
  }, [identity]);
  return (
    <figure>
      <canvas
        ref={canvas}
        {...PICTURE_SIZE}
        role="img"
        aria-label={`${caption}, on a sphere and a plane`}
        hidden={error.value !== undefined}
      />
      {error.value !== undefined && (
        <p class="fault error">
          <Prose text={`Cannot be drawn: ${error.value}.`} />
        </p>
      )}
      <figcaption class="faint name">{caption}</figcaption>
    </figure>
  );
}

function Parameter({ parameter }: { parameter: ParameterMember }): JSX.Element {
  const { name, kind, value: defaults } = parameter;
  const value = settingOf(parameter);
  const [min, max] = [Math.min(parameter.min, ...defaults), Math.max(parameter.max, ...defaults)];
  const pick = (hex: string): void => {
    const channels = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16) / 255);
    setParameter(parameter, [...channels, ...value.slice(3)]);
  };
  return (
    <div class="parameter">
      <span class="name" title={name}>
        {name}
      </span>
      {kind === 'color' && (
        <input
          type="color"
          aria-label={name}
          value={hexColour(value)}
          onInput={({ currentTarget }) => pick(currentTarget.value)}
        />
      )}
      {COMPONENTS[kind].map((component, at) => (
        <input
          key={component}
          type="range"
          class="grow"
          aria-label={`${name} ${component}`.trim()}
          title={component}
          min={min}
          max={max}
          step="any"
          value={value[at]}
          onInput={({ currentTarget }) => setParameter(parameter, value.with(at, currentTarget.valueAsNumber))}
        />
      ))}
      <code class="faint">{value.map((part) => Number(part.toPrecision(value.length > 1 ? 2 : 3))).join(', ')}</code>
    </div>
  );
}
