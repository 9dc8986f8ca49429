import type { JSX } from 'preact';
import { type Breakpoint, parseCondition, targetKey } from '../../replay/breakpoints.ts';
import { setBreakpoint, toggleBreakpoint } from '../state/breakpoints.ts';
import { classNamed } from '../state/project.ts';
import { replay } from '../state/replay.ts';
import { chosen, go, update } from '../state/state.ts';
import { IconButton } from '../widgets/controls.tsx';

/** Each breakpoint, with the instance and the condition that limit it. */
export function Breakpoints(): JSX.Element {
  return (
    <div class="sheet breakpoints">
      {chosen('breakpoints').map((it) => (
        <BreakpointRow key={targetKey(it)} breakpoint={it} />
      ))}
      <label class="row">
        <input
          type="checkbox"
          checked={!chosen('passesErrors')}
          onChange={({ currentTarget }) => update({ passesErrors: !currentTarget.checked })}
        />
        Stop at run-time errors
      </label>
    </div>
  );
}

function BreakpointRow({ breakpoint }: { breakpoint: Breakpoint }): JSX.Element {
  const { class: owner, instance, condition = '' } = breakpoint;
  const title = 'variable' in breakpoint ? `${owner}.${breakpoint.variable} changes` : `${owner} › ${breakpoint.node}`;
  const seen = replay.value?.trace.instances.filter((it) => it.class === owner).map(({ name }) => name) ?? [];
  const names = [...new Set([...seen, instance ?? []].flat())];
  const { key: document } = classNamed(owner) ?? {};
  const show = (): void => {
    if (document !== undefined)
      go('variable' in breakpoint ? { document } : { document, graph: breakpoint.graph, node: breakpoint.node });
  };
  const isReadable = condition === '' || parseCondition(condition) !== undefined;
  return (
    <div class="row">
      <button type="button" class="grow" onClick={show}>
        {title}
      </button>
      {!isReadable && <span class="refusal">Write it as health &lt;= 20</span>}
      <input
        type="text"
        aria-label={`Condition for ${title}`}
        aria-invalid={!isReadable}
        placeholder="Only if, as in health <= 20"
        defaultValue={condition}
        onChange={({ currentTarget }) =>
          setBreakpoint({ ...breakpoint, condition: currentTarget.value.trim() || undefined })
        }
      />
      <select
        aria-label={`Instance for ${title}`}
        onChange={({ currentTarget }) =>
          setBreakpoint({ ...breakpoint, instance: names[currentTarget.selectedIndex - 1] })
        }
      >
        <option selected={instance === undefined}>All instances</option>
        {names.map((name) => (
          <option key={name} selected={name === instance}>
            {name}
          </option>
        ))}
      </select>
      <IconButton icon="close" label={`Remove the breakpoint ${title}`} onClick={() => toggleBreakpoint(breakpoint)} />
    </div>
  );
}
