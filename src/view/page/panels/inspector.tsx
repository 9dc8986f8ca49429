import type { JSX } from 'preact';
import type { Subject } from '../../../graph/uses.ts';
import type { JsonValue } from '../../../run/trace-format.ts';
import { HEADER_COLOURS } from '../../drawing/theme.ts';
import type { NodeView, PinView } from '../../model.ts';
import { showTraced } from '../../replay/replay.ts';
import { shownFaults } from '../canvas/overlay.ts';
import { MaterialPanel } from '../preview/material-panel.tsx';
import { canBreak, findBreakpoint, onNode, toggleOnSelected } from '../state/breakpoints.ts';
import { index } from '../state/project.ts';
import { graph, open, openDocument, placeInside, select, selected } from '../state/screen.ts';
import { listUsesOf } from '../state/state.ts';
import { moment, tracedCopy } from '../state/stepping.ts';
import { Action, FaultCard, IconButton, Prose, Swatch } from '../widgets/controls.tsx';
import { CodePanel } from './code-panel.tsx';
import { BoxDetails } from './map-details.tsx';
import { CostDetails } from './profile.tsx';

/** A material's preview, and all that is known of the selected node or of the selected box of the map. */
export function Inspector(): JSX.Element | null {
  const node = selected.value;
  const isDiff = index.value?.changes !== undefined;
  const hasPreview = openDocument.value?.kind === 'material' && graph.value !== undefined && !isDiff;
  if (!node && !hasPreview) return null;
  return (
    <aside class="inspector" aria-label="Inspector">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: It scrolls, so the keyboard must be able to reach it. */}
      <div class="details" tabIndex={0}>
        {hasPreview && <MaterialPanel />}
        {node && <Selection node={node} />}
      </div>
      {node && !node.isBox && !isDiff && <CodePanel node={node} />}
    </aside>
  );
}

function Selection({ node }: { node: NodeView }): JSX.Element {
  const faults = shownFaults.value.filter((found) =>
    [found, ...(found.calls ?? [])].some((at) => at.node === node.id && (at.graph ?? 'main') === graph.value?.id),
  );
  const cards = faults.map((fault) => (
    <FaultCard key={`${fault.code} ${fault.node} ${fault.pin} ${fault.message}`} fault={fault} />
  ));
  return (
    <section>
      <header>
        <Swatch colour={HEADER_COLOURS[node.style]} shape="chip" />
        <h2 class="title grow">{node.title}</h2>
        <IconButton icon="close" label="Close (Esc)" onClick={() => select(undefined)} />
      </header>
      <code class="faint identity">{node.isBox ? node.type : `${node.type} · ${node.id}`}</code>
      {cards}
      <CostDetails id={node.id} />
      {node.isBox ? <BoxDetails node={node} /> : <NodeDetails node={node} />}
    </section>
  );
}

function NodeDetails({ node }: { node: NodeView }): JSX.Element {
  const help = openDocument.value?.help.find(([type]) => type === node.type)?.[1].split('\n\n')[0];
  const wired = new Set(graph.value?.wires.flatMap(({ target, targetPin }) => (target === node.id ? targetPin : [])));
  const inputs = node.inputs.map((pin) =>
    wired.has(pin.id) && !pin.mark ? { ...pin, literal: undefined, swatch: undefined } : pin,
  );
  const at = { ...tracedCopy.value, node: node.id };
  return (
    <>
      {help && (
        <p>
          <Prose text={help} />
        </p>
      )}
      <div class="actions">
        {placeInside(node) && <Action onClick={() => open(node)}>Open macro</Action>}
        {canBreak.value && (
          <Action onClick={toggleOnSelected}>
            {findBreakpoint(onNode(node.id)) ? 'Remove breakpoint' : 'Set breakpoint'}
          </Action>
        )}
        {subjectsOf(node).map((subject) => (
          <Action key={subject.name} onClick={() => listUsesOf(subject)}>
            Uses of {subject.name}
          </Action>
        ))}
      </div>
      <Pins heading="Inputs" pins={inputs} tracedOn={(pin) => moment.value?.taken({ ...at, pin })} />
      <Pins heading="Outputs" pins={node.outputs} tracedOn={(pin) => moment.value?.given({ ...at, pin })} />
    </>
  );
}

/** The variable, event or macro that a node stands for, or else its type, and whatever its literals name. */
function subjectsOf({ id, type, style, macro }: NodeView): Subject[] {
  if (index.value?.changes || style === 'reroute' || style === 'boundary') return [];
  const uses = openDocument.value?.uses.filter((use) => use.node === id && use.graph === graph.value?.id) ?? [];
  const named = uses.map(({ kind, name }) => ({ kind, name }));
  if (uses.some(({ pin }) => pin === undefined)) return named;
  // A call inside a borrowed macro is a use by its library, so this document does not list it.
  return [macro === undefined ? { kind: 'node', name: type } : { kind: 'macro', name: macro }, ...named];
}

function Pins(props: {
  heading: string;
  pins: readonly PinView[];
  tracedOn(pin: string): JsonValue | undefined;
}): JSX.Element | null {
  const pins = props.pins.filter(({ hue }) => hue !== 'exec');
  if (pins.length === 0) return null;
  return (
    <>
      <h3>{props.heading}</h3>
      {pins.map(({ id, label, hue, type, literal, swatch, before, isSetting }) => {
        const traced = props.tracedOn(id);
        return (
          <div key={id} class="pin">
            <Swatch colour={`var(--${hue})`} />
            <span class="name">{label || id}</span>
            <code class="faint">{isSetting ? '' : type}</code>
            <code class="value">
              {before !== undefined && <del>{before}</del>}
              {swatch && <Swatch colour={swatch} shape="colour" />}
              {traced === undefined ? literal : showTraced(traced)}
            </code>
          </div>
        );
      })}
    </>
  );
}
