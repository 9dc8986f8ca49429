import type { NodeState } from '../drawing/draw-node.ts';
import { faultsIn, type Overlay } from '../drawing/draw-scene.ts';
import { contains, type Point } from '../drawing/geometry.ts';
import { buildScene, type PlacedNode, ROW_HEIGHT, type Scene } from '../drawing/scene.ts';
import type { GraphView, Place } from '../model.ts';
import { addressOf, placeInAddress } from './address.ts';
import { breadcrumb } from './breadcrumb.ts';
import { ColourScheme } from './colour-scheme.ts';
import { Debugger } from './debugger.ts';
import { Dock } from './dock.ts';
import { type Child, counted, element, fill, iconButton } from './dom.ts';
import { Inspector } from './inspector.ts';
import { loadScreen } from './load-screen.ts';
import { forget, load } from './resources.ts';
import { faultsOnMap, MAP, placeInside, type Screen } from './screen.ts';
import { Search } from './search.ts';
import { Sidebar } from './sidebar.ts';
import { type Camera, Viewport } from './viewport.ts';

interface Visit {
  /** Bring the place's node into view. */
  readonly reveals?: boolean;
  /** Add to the browser's history, if the graph is another. */
  readonly isRemembered?: boolean;
}

/** Holds the place on screen, loads what it needs, and has every panel draw it. */
export class App {
  private readonly go = (place: Place): void => void this.visit(place, { reveals: true, isRemembered: true });
  private readonly scheme = new ColourScheme(() => this.viewport.redraw());
  private readonly viewport: Viewport = new Viewport({
    theme: () => this.scheme.theme,
    onSelect: (node) => this.select(node?.view.id),
    onOpen: (node) => this.open(node.view.id),
    describe: (at, node) => this.describe(at, node),
  });
  private readonly sidebar = new Sidebar(this.go);
  private readonly inspector = new Inspector(this.go);
  private readonly dock = new Dock(this.go);
  private readonly search = new Search(this.go, () => this.screen);
  private readonly crumbs = element('div', 'breadcrumb grow');
  private readonly notice = element('div', 'notice');
  private readonly caption = element('div', 'caption');
  private readonly replayBar = element('div', '');
  readonly connection = element('span', 'connection');
  private readonly cameras = new Map<string, Camera>();
  private readonly scenes = new WeakMap<GraphView, Scene>();
  private debugger: Debugger | undefined;
  private screen: Screen | undefined;
  private scene: Scene | undefined;
  /** The place last asked for, which is not yet on screen while it loads. */
  private wanted = MAP;
  private visits = 0;
  /** The map on screen lacks some classes, and will be laid out anew. */
  private wasPartial = false;

  async start(): Promise<void> {
    const { viewport, sidebar } = this;
    const toggleSidebar = iconButton('sidebar', 'Show or hide the sidebar', () =>
      sidebar.element.toggleAttribute('hidden'),
    );
    const toggleTheme = iconButton('theme', 'Light or dark', () => this.scheme.toggle());
    viewport.element.append(this.caption, this.notice);
    const centre = element('main', '', viewport.element, this.replayBar, this.dock.element);
    document.body.append(
      element(
        'header',
        'top',
        toggleSidebar,
        element('b', 'brand', 'pulsar'),
        this.crumbs,
        this.connection,
        this.search.element,
        toggleTheme,
      ),
      element('div', 'workspace', sidebar.element, centre, this.inspector.element),
    );
    this.scheme.apply();
    addEventListener('keydown', (event) => this.onKey(event));
    addEventListener('popstate', () => void this.visit(placeInAddress() ?? MAP, { reveals: true }));
    try {
      const index = await load('index');
      if (index.hasTrace) await this.startReplay();
      const start = index.start === undefined ? undefined : { document: index.start };
      await this.visit(placeInAddress() ?? this.debugger?.place(index) ?? start ?? MAP, { reveals: true });
    } catch (error) {
      fill(this.notice, element('p', '', (error as Error).message));
    }
  }

  /** After a save. The camera and the selection stay. */
  refresh(): void {
    forget();
    if (this.screen) void this.visit(this.wanted, {});
  }

  private async startReplay(): Promise<void> {
    const replay: Debugger = new Debugger(await load('trace'), {
      onMove: () => void this.visit((this.screen && replay.place(this.screen.index)) ?? this.wanted, { reveals: true }),
      onBreakpoints: () => void this.visit(this.wanted, {}),
    });
    this.debugger = replay;
    this.replayBar.append(replay.element);
  }

  private async visit(place: Place, { reveals, isRemembered }: Visit): Promise<void> {
    const visit = ++this.visits;
    this.wanted = place;
    const { screen, notice, pending } = await loadScreen(place, this.screen?.index);
    if (visit !== this.visits || !screen) return;
    const before = this.screen;
    const cameraKey = (it: Screen): string => `${it.place.document}\n${it.graph?.id}`;
    const hasMoved = !before || cameraKey(before) !== cameraKey(screen);
    if (before && hasMoved) this.cameras.set(cameraKey(before), this.viewport.camera);
    const address = addressOf(place);
    if (address !== location.hash) history[hasMoved && isRemembered ? 'pushState' : 'replaceState'](null, '', address);
    this.render(screen, notice);

    const camera = this.cameras.get(cameraKey(screen));

    if (hasMoved && camera) this.viewport.camera = camera;
    else if (hasMoved && screen.document) this.viewport.showBeginning();
    else if (hasMoved || (this.wasPartial && pending === 0)) this.viewport.fit();
    const node = screen.node && this.scene?.nodesById.get(screen.node.id);
    if (node && reveals) this.viewport.reveal(node);
    this.wasPartial = pending > 0;
    if (pending > 0) {
      this.caption.textContent = `Reading the project: ${counted(pending, 'class')} to go`;
      forget('map');
      void this.visit(place, {});
    }
  }

  private render(screen: Screen, notice: Child[]): void {
    const { graph, document: view, index } = screen;
    this.screen = screen;
    if (graph && !this.scenes.has(graph)) this.scenes.set(graph, buildScene(graph));
    this.scene = graph && this.scenes.get(graph);
    this.debugger?.show(screen);
    this.sidebar.show(screen, this.debugger?.variables());
    this.inspector.show(screen, this.debugger);
    this.dock.show(screen, this.debugger);
    this.viewport.show(this.scene, this.overlayOf(screen));
    fill(this.crumbs, ...breadcrumb(screen, this.go));
    fill(this.notice, ...notice);
    this.caption.textContent =
      view && graph ? `${counted(graph.nodes.length, 'node')} · ${counted(graph.wires.length, 'wire')}` : '';
    document.title = view ? `${view.name} · ${index.title}` : index.title;
  }

  private overlayOf({ index, graph, document, node: selected }: Screen): Overlay {
    const { debugger: replay, scene } = this;
    const faults = faultsIn(graph?.id ?? '', document?.diagnostics ?? faultsOnMap(index));
    return {
      stateOf: (node): NodeState => ({
        isSelected: node === selected?.id,
        fault: faults.get(node),
        ...replay?.stateOf(node, scene!),
      }),
      valueOn: replay && ((wire): string | undefined => replay.valueOn(wire)),
    };
  }

  private select(node: string | undefined): void {
    if (this.screen) void this.visit({ ...this.screen.place, graph: this.screen.graph?.id, node }, {});
  }

  private open(id: string | undefined): void {
    const node = this.screen?.graph?.nodes.find((it) => it.id === id);
    const inside = node && placeInside(this.screen!, node);
    if (inside) this.go(inside);
  }

  private describe(at: Point, node: PlacedNode | undefined): string {
    if (!node) return this.scene?.comments.findLast((comment) => contains(comment, at))?.text ?? '';
    const isLeft = at.x < node.x + node.width * 0.7;
    const pin = node.pins.find(({ y, isInput }) => isInput === isLeft && Math.abs(y - at.y) < ROW_HEIGHT / 2)?.view;
    if (!pin?.type) return `${node.view.title} (${node.view.type})`;
    return `${pin.id}: ${pin.type}${pin.literal === undefined ? '' : ` = ${pin.literal}`}`;
  }

  private onKey(event: KeyboardEvent): void {
    const { key, shiftKey, target } = event;
    const isTyping = target === this.search.input || target instanceof HTMLSelectElement;
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === 'Enter' && target instanceof HTMLButtonElement) return;
    const { debugger: replay, viewport } = this;
    const actions: Record<string, (() => void) | undefined> = {
      '/': () => this.search.input.focus(),
      f: () => viewport.fit(),
      '+': () => viewport.zoom(1),
      '=': () => viewport.zoom(1),
      '-': () => viewport.zoom(-1),
      Escape: () => this.select(undefined),
      Enter: () => this.open(this.screen?.node?.id),
      b: () => replay?.toggleBreakpoint(),
      ArrowRight: () => (shiftKey ? replay?.run(1) : replay?.step(1)),
      ArrowLeft: () => (shiftKey ? replay?.run(-1) : replay?.step(-1)),
    };
    const action = actions[key.length === 1 ? key.toLowerCase() : key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
