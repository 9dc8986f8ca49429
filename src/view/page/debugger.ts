import type { Trace, TracedNode } from '../../run/trace-format.ts';
import type { NodeState } from '../drawing/draw-node.ts';
import type { Scene } from '../drawing/scene.ts';
import type { Place, ProjectIndex, WireView } from '../model.ts';
import { isCalledThrough, type NodeRun, Replay, showTraced, type Values } from '../replay/replay.ts';
import { element, iconButton, swatch } from './dom.ts';
import type { Screen } from './screen.ts';

export interface DebuggerListener {
  onMove(): void;
  onBreakpoints(): void;
}

/** The controls of a replay, and what it knows of the graph on screen. */
export class Debugger {
  readonly element: HTMLElement;
  readonly replay: Replay;
  private readonly slider = element('input', 'grow');
  private readonly status = element('span', 'status');
  private readonly filter = element('select', '');
  private readonly breakpoints = new Set<string>();
  private screen: Screen | undefined;
  private instance = -1;
  /** By node of the graph on screen. A macro call has run if anything inside it has. */
  private runs = new Map<string, NodeRun>();
  private readonly listener: DebuggerListener;

  constructor(trace: Trace, listener: DebuggerListener) {
    this.listener = listener;
    this.replay = new Replay(trace);
    Object.assign(this.slider, {
      type: 'range',
      min: 0,
      max: Math.max(0, this.replay.length - 1),
      ariaLabel: 'Position',
    });
    this.slider.addEventListener('input', () => this.seek(this.slider.valueAsNumber));
    this.filter.ariaLabel = 'Instance to step through';
    this.filter.add(new Option('All instances'));
    for (const { name, class: className } of trace.instances)
      this.filter.add(new Option(name === className ? name : `${name} (${className})`));
    this.element = element(
      'div',
      'debugger',
      iconButton('runBack', 'Run back to a breakpoint (Shift+Left)', () => this.run(-1)),
      iconButton('back', 'Step back (Left)', () => this.step(-1)),
      iconButton('forward', 'Step forward (Right)', () => this.step(1)),
      iconButton('run', 'Run to a breakpoint (Shift+Right)', () => this.run(1)),
      this.slider,
      this.status,
      this.filter,
    );
  }

  /** Where the position is, if its class is still in the project. */
  place({ documents }: ProjectIndex): Place | undefined {
    const { node, step, trace } = this.replay;
    const className = trace.instances[step?.instance ?? -1]?.class;
    const entry = documents.find(({ kind, name }) => kind === 'class' && name === className);
    return entry && { document: entry.key, graph: node?.graph, node: node?.node, calls: node?.calls };
  }

  seek(position: number): void {
    this.replay.seek(position);
    this.listener.onMove();
  }

  step(direction: 1 | -1): void {
    this.replay.run(direction, ({ instance }) => this.follows(instance));
    this.listener.onMove();
  }

  /** Errors stop a run too. A breakpoint on a macro call stops it once for each call, not at each node inside. */
  run(direction: 1 | -1): void {
    const brokenCall = (node: TracedNode | undefined): string | undefined =>
      node?.calls.map((call) => keyOf(node.class, call.graph, call.node)).findLast((key) => this.breakpoints.has(key));
    let lastCall = brokenCall(this.replay.node);
    this.replay.run(direction, ({ kind, instance }, node) => {
      if (!this.follows(instance)) return false;
      if (kind === 'error' || !node) return true;
      const call = brokenCall(node);
      const hasEntered = call !== undefined && call !== lastCall;
      lastCall = call;
      return hasEntered || this.breakpoints.has(keyOf(node.class, node.graph, node.node));
    });
    this.listener.onMove();
  }

  hasBreakpoint(node: string): boolean {
    return this.breakpoints.size > 0 && this.breakpoints.has(this.keyOnScreen(node));
  }

  /** On the selected node. */
  toggleBreakpoint(): void {
    const node = this.screen?.document?.kind === 'class' && this.screen.node;
    if (!node) return;
    const key = this.keyOnScreen(node.id);
    if (!this.breakpoints.delete(key)) this.breakpoints.add(key);
    this.listener.onBreakpoints();
  }

  show(screen: Screen): void {
    const { replay } = this;
    const { step, trace, position } = replay;
    const { document, graph, place } = screen;
    this.screen = screen;
    const isOnScreen = (instance: number): boolean =>
      document?.kind === 'class' && trace.instances[instance]?.class === document.name;
    const candidates = [step?.instance ?? -1, this.filter.selectedIndex - 1, this.instance, ...trace.instances.keys()];
    this.instance = candidates.find(isOnScreen) ?? -1;
    this.runs = new Map();
    for (const [index, run] of replay.stateOf(this.instance).runs) {
      const node = trace.nodes[index]!;
      if (!isCalledThrough(node.calls, place.calls ?? [])) continue;
      const shown = [node, ...node.calls].find((it) => it.graph === graph?.id);
      if (!shown || (this.runs.get(shown.node)?.stop ?? -1) > run.stop) continue;
      this.runs.set(shown.node, shown === node ? run : { stop: run.stop, inputs: {}, outputs: {} });
    }
    this.slider.valueAsNumber = position;
    const total = `${replay.length.toLocaleString('en')}${trace.truncated ? ' (cut short)' : ''}`;
    const isLost = place.node !== undefined && place.node === replay.node?.node && !screen.node;
    this.status.textContent = step
      ? `Step ${(position + 1).toLocaleString('en')} of ${total} · frame ${step.frame} · ${trace.instances[step.instance]!.name}`
      : 'No node ran.';
    if (isLost || (step && !this.place(screen.index)))
      this.status.append(element('span', 'warning', ' · this node is no longer in the project'));
  }

  runOf(node: string): NodeRun | undefined {
    return this.runs.get(node);
  }

  stateOf(node: string, scene: Scene): NodeState {
    if (this.instance < 0) return { hasBreakpoint: this.hasBreakpoint(node) };
    const { step, node: current } = this.replay;
    const isHere =
      step?.instance === this.instance && current && isCalledThrough(current.calls, this.screen?.place.calls ?? []);
    const style = scene.nodesById.get(node)?.view.style;
    return {
      isRunning:
        isHere && [current, ...current.calls].some((it) => it.node === node && it.graph === this.screen?.graph?.id),
      isDimmed: !this.runs.has(node) && style !== 'reroute' && style !== 'boundary',
      hasBreakpoint: this.hasBreakpoint(node),
    };
  }

  /** What the wire last carried: what its source gave, or what its target took, whichever came later. */
  valueOn({ source, sourcePin, target, targetPin }: WireView): string | undefined {
    const [from, to] = [this.runs.get(source), this.runs.get(target)];
    const read = (values: Values | undefined, pin: string): string | undefined =>
      values && Object.hasOwn(values, pin) ? showTraced(values[pin]!) : undefined;
    const [given, taken] = [read(from?.outputs, sourcePin), read(to?.inputs, targetPin)];
    return from && to && from.stop > to.stop ? (given ?? taken) : (taken ?? given);
  }

  /** The variables of the instance on screen, with those that this step changed marked. */
  variables(): HTMLElement | undefined {
    const { replay, instance } = this;
    const { variables } = replay.stateOf(instance);
    if (variables.size === 0) return undefined;
    const declared = this.screen?.document?.declarations.filter(({ section }) => section === 'Variables');
    const list = element(
      'div',
      'variables',
      element('h2', '', `Variables of ${replay.trace.instances[instance]!.name}`),
    );
    for (const [name, { value, stop }] of variables) {
      const colour = `var(--${declared?.find((it) => it.name === name)?.hue ?? 'any'})`;
      const text = showTraced(value);
      const row = element(
        'div',
        stop === replay.position ? 'entry fresh' : 'entry',
        swatch(colour),
        element('span', 'name', name),
        element('code', '', text),
      );
      row.title = text;
      list.append(row);
    }
    return list;
  }

  private follows(instance: number): boolean {
    return this.filter.selectedIndex <= 0 || this.filter.selectedIndex - 1 === instance;
  }

  private keyOnScreen(node: string): string {
    return keyOf(this.screen?.document?.name, this.screen?.graph?.id, node);
  }
}

function keyOf(className: string | undefined, graph: string | undefined, node: string): string {
  return JSON.stringify([className, graph, node]);
}
