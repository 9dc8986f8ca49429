import type { JSX } from 'preact';
import type { Declaration } from '../../model.ts';
import { showTraced } from '../../replay/replay.ts';
import { className, findBreakpoint, toggleBreakpoint } from '../state/breakpoints.ts';
import { index } from '../state/project.ts';
import { replay, stop } from '../state/replay.ts';
import { isRunning } from '../state/running.ts';
import { openDocument } from '../state/screen.ts';
import { go, listUsesOf, MAP } from '../state/state.ts';
import { goToStop, shownInstance } from '../state/stepping.ts';
import { Action, IconButton, Swatch } from '../widgets/controls.tsx';
import { CallStack } from './call-stack.tsx';

const SIGNS = { added: '+', removed: '−', changed: '~' };

/** What the open document declares. During a replay, the instance's values take the place of the declared variables. */
export function Declarations(): JSX.Element | null {
  const document = openDocument.value;
  if (!document) return null;
  const isReplaying = shownInstance.value !== undefined;
  const sections = Map.groupBy(
    document.declarations.filter(({ section }) => !isReplaying || section !== 'Variables'),
    ({ section }) => section,
  );
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, and may hold nothing else that takes the focus.
    <section class="declarations" aria-label={`What ${document.name} declares`} tabIndex={0}>
      {!isRunning.value && <CallStack />}
      <Variables declared={document.declarations} />
      {[...sections].map(([section, declarations]) => (
        <div key={section}>
          <h2>{section}</h2>
          {declarations.map((declaration) => (
            <Entry key={declaration.name} declaration={declaration} />
          ))}
        </div>
      ))}
      {document.description && (
        <>
          <h2>About</h2>
          <p class="faint">{document.description}</p>
        </>
      )}
      {index.value?.hasMap && document.kind !== 'material' && (
        <div class="actions">
          <Action onClick={() => go({ ...MAP, graph: document.key, node: document.key })}>Show on the map</Action>
        </div>
      )}
    </section>
  );
}

function Entry({ declaration }: { declaration: Declaration }): JSX.Element {
  const { name, detail, hue, subject, mark, before } = declaration;
  const content = (
    <>
      {mark ? (
        <b class="sign" title={mark}>
          {SIGNS[mark]}
        </b>
      ) : (
        <Swatch colour={`var(--${hue})`} />
      )}
      <span class="name">{name}</span>
      <code class="faint">
        {before !== undefined && <del>{before}</del>}
        {detail}
      </code>
    </>
  );
  if (!subject)
    return (
      <div class={`entry ${mark ?? ''}`} title={`${name} ${detail}`}>
        {content}
      </div>
    );
  return (
    <button type="button" class="entry" title={`${name} ${detail}\nList its uses`} onClick={() => listUsesOf(subject)}>
      {content}
    </button>
  );
}

/** The variables of the instance on screen, with those that this stop changed marked. */
function Variables({ declared }: { declared: readonly Declaration[] }): JSX.Element | null {
  const [current, now, instance] = [replay.value, stop.value, shownInstance.value];
  if (!current || !now || instance === undefined) return null;
  const variables = current.variablesAt(now, instance);
  if (variables.length === 0) return null;
  return (
    <div class="variables">
      <h2>Variables of {current.trace.instances[instance]?.name}</h2>
      {variables.map(({ name, last, previous }) => {
        const { hue = 'any', subject } = declared.find((it) => it.section === 'Variables' && it.name === name) ?? {};
        const text = showTraced(last.value);
        const onChange = { class: className.value ?? '', variable: name };
        const isFresh = last.stop === now.index;
        const goToChange = (): void => goToStop(current.stops[((isFresh && previous) || last).stop]);
        return (
          <div key={name} class={isFresh && previous ? 'variable fresh' : 'variable'}>
            <button
              type="button"
              class="entry grow"
              title={`${text}\nList its uses`}
              onClick={() => subject && listUsesOf(subject)}
            >
              <Swatch colour={`var(--${hue})`} />
              <span class="name">{name}</span>
              <code>{text}</code>
            </button>
            <IconButton
              icon="watch"
              label={`Stop when ${name} changes`}
              isOn={findBreakpoint(onChange) !== undefined}
              onClick={() => toggleBreakpoint(onChange)}
            />
            <IconButton icon="history" label={`Go to where ${name} last changed`} onClick={goToChange} />
          </div>
        );
      })}
    </div>
  );
}
