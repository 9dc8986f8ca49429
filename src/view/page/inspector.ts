import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { HEADER_COLOURS } from '../drawing/theme.ts';
import type { PinView } from '../model.ts';
import { showTraced, type Values } from '../replay/replay.ts';
import { CodePanel } from './code-panel.ts';
import type { Debugger } from './debugger.ts';
import { button, type Child, element, fill, iconButton, swatch, withCode } from './dom.ts';
import { type Go, placeInside, type Screen } from './screen.ts';

/** All that is known of the selected node. */
export class Inspector {
  readonly element: HTMLElement;
  private readonly details = element('section', 'details');
  private readonly code: CodePanel;
  private readonly go: Go;

  constructor(go: Go) {
    this.go = go;
    this.code = new CodePanel(go);
    this.element = element('aside', 'inspector', this.details, this.code.element);
    this.element.hidden = true;
  }

  show(screen: Screen, replay: Debugger | undefined): void {
    const { place, document, graph, node } = screen;
    this.element.hidden = !node;
    void this.code.show(screen);
    if (!node) return;
    const inside = placeInside(screen, node);
    const help = document?.help.find(([type]) => type === node.type)?.[1];
    const faults = document?.diagnostics.filter((found) =>
      [found, ...(found.calls ?? [])].some((at) => at.node === node.id && (at.graph ?? 'main') === graph?.id),
    );
    const run = replay?.runOf(node.id);
    const close = iconButton('close', 'Close (Esc)', () => this.go({ ...place, node: undefined }));
    const breakpoint =
      replay && document?.kind === 'class' && (replay.hasBreakpoint(node.id) ? 'Remove breakpoint' : 'Set breakpoint');
    const wired = new Set(graph?.wires.flatMap(({ target, targetPin }) => (target === node.id ? targetPin : [])));
    const inputs = node.inputs.map((pin) => (wired.has(pin.id) && !pin.mark ? { ...pin, literal: undefined } : pin));
    fill(
      this.details,
      element('header', '', swatch(HEADER_COLOURS[node.style], 'chip'), element('h1', 'grow', node.title), close),
      element('code', 'faint identity', `${node.type} · ${node.id}`),
      help && element('p', '', ...withCode(help.split('\n\n')[0]!)),
      ...(faults ?? []).map(faultCard),
      element(
        'div',
        'actions',
        inside && button('action', () => this.go(inside), node.macro === undefined ? 'Open' : 'Open macro'),
        breakpoint && button('action', () => replay.toggleBreakpoint(), breakpoint),
      ),
      ...(document
        ? [...pinRows('Inputs', inputs, run?.inputs), ...pinRows('Outputs', node.outputs, run?.outputs)]
        : []),
    );
  }
}

export function faultCard({ severity, code, message, help, file, line, column }: Diagnostic): HTMLElement {
  return element(
    'div',
    `fault ${severity}`,
    element('p', '', element('b', '', `${code} `), ...withCode(message)),
    help && element('p', 'faint', ...withCode(help)),
    file && element('code', 'faint', [file, line, column].filter(Boolean).join(':')),
  );
}

function pinRows(heading: string, pins: readonly PinView[], values: Values = {}): Child[] {
  const rows = pins.flatMap(({ id, label, hue, type, literal, before, isSetting }) => {
    if (hue === 'exec') return [];
    const value = Object.hasOwn(values, id) ? showTraced(values[id]!) : literal;
    return element(
      'div',
      'pin',
      swatch(`var(--${hue})`),
      element('span', 'name', label || id),
      element('code', 'faint', isSetting ? '' : type),
      element('code', 'value', before !== undefined && element('del', '', before), value),
    );
  });
  return rows.length > 0 ? [element('h2', '', heading), ...rows] : [];
}
