import { drawScene, type Overlay } from '../drawing/draw-scene.ts';
import { type Box, centreOf, contains, grow, overlaps, type Point } from '../drawing/geometry.ts';
import type { PlacedNode, Scene } from '../drawing/scene.ts';
import type { Theme } from '../drawing/theme.ts';
import { CanvasPainter } from './canvas-painter.ts';
import { element, iconButton } from './dom.ts';

/** `x` and `y` are the point of the graph at the canvas's top left. */
export interface Camera extends Point {
  readonly scale: number;
}

export interface ViewportListener {
  theme(): Theme;
  onSelect(node: PlacedNode | undefined): void;
  onOpen(node: PlacedNode): void;
  /** The tooltip for a point of the graph. */
  describe(at: Point, node: PlacedNode | undefined): string;
}

const MAX_SCALE = 2.5;
/** The least scales at which titles can be made out, labels can be read, and all is read with ease. */
const OVERVIEW_SCALE = 0.42;
const LEGIBLE_SCALE = 0.62;
const READABLE_SCALE = 0.85;
const FIT_MARGIN = 28;
const ZOOM_STEP = 1.3;
const GRID = 40;
/** A pointer that moves fewer pixels than this has clicked. */
const DRAG_THRESHOLD = 4;
/** After a frame this slow, gestures move its picture, and the graph is drawn again when they pause or have gone far. */
const SLOW_FRAME_MS = 20;
const PAUSE_MS = 120;

/** The canvas, its camera, and the gestures that move it. */
export class Viewport {
  readonly element: HTMLElement;
  camera: Camera = { x: 0, y: 0, scale: 1 };
  private readonly canvas = element('canvas', '');
  private readonly zoomLabel = element('span', 'zoom');
  private readonly pointers = new Map<number, Point>();
  private content: { scene: Scene; overlay: Overlay } | undefined;
  /** The camera of what is on the canvas. */
  private drawn = this.camera;
  private isSlow = false;
  private frame = 0;
  private pause = 0;
  private travel = 0;
  private readonly listener: ViewportListener;

  constructor(listener: ViewportListener) {
    this.listener = listener;
    const controls = element(
      'div',
      'controls',
      iconButton('minus', 'Zoom out (-)', () => this.zoom(-1)),
      this.zoomLabel,
      iconButton('plus', 'Zoom in (+)', () => this.zoom(1)),
      iconButton('fit', 'Fit the graph (F)', () => this.fit()),
    );
    const surface = element('div', 'surface', this.canvas);
    this.element = element('div', 'viewport', surface, controls);
    new ResizeObserver(() => this.draw()).observe(this.element);
    this.listen(surface);
  }

  show(scene: Scene | undefined, overlay: Overlay): void {
    this.content = scene && { scene, overlay };
    this.redraw();
  }

  redraw(): void {
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  fit(): void {
    if (this.content) this.centre(centreOf(this.content.scene.bounds), this.fittingScale());
  }

  /** The whole graph if it can be made out that small, and otherwise its top left. */
  showBeginning(): void {
    const { bounds, nodes } = this.content?.scene ?? {};
    this.fit();
    if (!bounds || !nodes?.[0] || this.camera.scale >= OVERVIEW_SCALE) return;
    this.approach(bounds, LEGIBLE_SCALE);
    const area = this.area();
    if (!nodes.some((node) => overlaps(node, area))) this.reveal(nodes[0]);
  }

  /** Moves only if the box cannot be read where it is. */
  reveal(box: Box): void {
    const { scale } = this.camera;
    const area = grow(this.area(), -FIT_MARGIN / scale);
    const isInView = contains(area, box) && contains(area, { x: box.x + box.width, y: box.y + box.height });
    if (!isInView || scale < LEGIBLE_SCALE)
      this.approach(centreOf(box), scale < LEGIBLE_SCALE ? READABLE_SCALE : scale);
  }

  zoom(steps: number): void {
    this.zoomAt({ x: this.element.clientWidth / 2, y: this.element.clientHeight / 2 }, ZOOM_STEP ** steps);
  }

  private area(): Box {
    const { x, y, scale } = this.camera;
    return { x, y, width: this.element.clientWidth / scale, height: this.element.clientHeight / scale };
  }

  private fittingScale(): number {
    const { width = 0, height = 0 } = this.content?.scene.bounds ?? {};
    const room = (pixels: number): number => Math.max(pixels - 2 * FIT_MARGIN, 1);
    return Math.min(room(this.element.clientWidth) / width, room(this.element.clientHeight) / height, 1.1);
  }

  /** Centres a point, as far as that shows more of the graph and not the empty space around it. */
  private approach({ x, y }: Point, scale: number): void {
    if (!this.content) return;
    const bounds = grow(this.content.scene.bounds, (2 * FIT_MARGIN) / scale);
    const within = (wanted: number, edge: number, length: number, pixels: number): number => {
      const half = Math.min(pixels / scale, length) / 2;
      return Math.max(edge + half, Math.min(wanted, edge + length - half));
    };
    const { clientWidth, clientHeight } = this.element;
    this.centre(
      { x: within(x, bounds.x, bounds.width, clientWidth), y: within(y, bounds.y, bounds.height, clientHeight) },
      scale,
    );
  }

  private centre({ x, y }: Point, scale: number): void {
    const { clientWidth, clientHeight } = this.element;
    this.camera = { x: x - clientWidth / 2 / scale, y: y - clientHeight / 2 / scale, scale };
    this.redraw();
  }

  private toGraph({ x, y }: Point): Point {
    const { camera } = this;
    return { x: camera.x + x / camera.scale, y: camera.y + y / camera.scale };
  }

  private zoomAt(pixel: Point, factor: number): void {
    const fixed = this.toGraph(pixel);
    const scale = Math.min(Math.max(this.camera.scale * factor, Math.min(this.fittingScale() / 2, 0.1)), MAX_SCALE);
    this.move({ x: fixed.x - pixel.x / scale, y: fixed.y - pixel.y / scale, scale });
  }

  private pan(right: number, down: number): void {
    const { x, y, scale } = this.camera;
    this.move({ x: x - right / scale, y: y - down / scale, scale });
  }

  private move(camera: Camera): void {
    this.camera = camera;
    if (!this.isSlow) {
      this.redraw();
      return;
    }
    const { drawn } = this;
    const [right, down] = [(drawn.x - camera.x) * camera.scale, (drawn.y - camera.y) * camera.scale];
    this.canvas.style.transform = `translate(${right}px, ${down}px) scale(${camera.scale / drawn.scale})`;
    clearTimeout(this.pause);
    const isLeaving = Math.hypot(right, down) > this.element.clientHeight / 2 && camera.scale === drawn.scale;
    this.pause = setTimeout(() => this.redraw(), isLeaving ? 0 : PAUSE_MS);
  }

  private nodeAt(pixel: Point): PlacedNode | undefined {
    const at = this.toGraph(pixel);
    return this.content?.scene.nodes.findLast((node) => contains(grow(node, 6), at));
  }

  private listen(surface: HTMLElement): void {
    const pixelOf = ({ clientX, clientY }: MouseEvent): Point => {
      const { left, top } = surface.getBoundingClientRect();
      return { x: clientX - left, y: clientY - top };
    };
    surface.addEventListener('pointerdown', (event) => {
      if (event.button > 1) return;
      surface.setPointerCapture(event.pointerId);
      this.pointers.set(event.pointerId, pixelOf(event));
      if (this.pointers.size === 1) this.travel = 0;
    });
    surface.addEventListener('pointermove', (event) => {
      const pixel = pixelOf(event);
      if (this.pointers.has(event.pointerId)) return this.drag(event.pointerId, pixel);
      const node = this.nodeAt(pixel);
      surface.title = this.listener.describe(this.toGraph(pixel), node);
      surface.classList.toggle('over-node', node !== undefined);
    });
    surface.addEventListener('lostpointercapture', ({ pointerId }) => this.pointers.delete(pointerId));
    let clicked: PlacedNode | undefined;
    // Selecting opens a panel, which may cover the node before the second click of a double click.
    const onAnyClick = (event: MouseEvent): void => {
      const first = clicked;
      clicked = undefined;
      if (event.detail === 2 && first) {
        event.stopPropagation();
        getSelection()?.removeAllRanges();
        this.listener.onOpen(first);
      } else if (surface.contains(event.target as Node) && this.travel < DRAG_THRESHOLD) {
        clicked = this.nodeAt(pixelOf(event));
        this.listener.onSelect(clicked);
      }
    };
    addEventListener('click', onAnyClick, { capture: true });
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // A pinch on a trackpad comes as small steps with Ctrl held.
      if (event.deltaX !== 0 && !event.ctrlKey) this.pan(-event.deltaX, -pixels);
      else
        this.zoomAt(pixelOf(event), Math.exp(-Math.max(-50, Math.min(pixels * (event.ctrlKey ? 2 : 0.4), 50)) / 200));
    };
    surface.addEventListener('wheel', onWheel, { passive: false });
  }

  private drag(pointer: number, to: Point): void {
    const from = this.pointers.get(pointer)!;
    const other = [...this.pointers].find(([id]) => id !== pointer)?.[1];
    const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
    this.pointers.set(pointer, to);
    this.travel += distance(from, to);
    if (other) this.zoomAt(other, distance(to, other) / Math.max(distance(from, other), 1));
    else this.pan(to.x - from.x, to.y - from.y);
  }

  private draw(): void {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const started = performance.now();
    const { canvas, camera } = this;
    const theme = this.listener.theme();
    const width = Math.round(this.element.clientWidth * devicePixelRatio);
    const height = Math.round(this.element.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d', { alpha: false })!;
    const zoom = camera.scale * devicePixelRatio;
    context.resetTransform();
    context.fillStyle = theme.background;
    context.fillRect(0, 0, width, height);
    context.fillStyle = theme.grid;
    const spacing = GRID * 4 ** Math.max(0, Math.ceil(Math.log(0.4 / camera.scale) / Math.log(4))) * zoom;
    for (let x = (-camera.x * zoom) % spacing; x < width; x += spacing) context.fillRect(Math.round(x), 0, 1, height);
    for (let y = (-camera.y * zoom) % spacing; y < height; y += spacing) context.fillRect(0, Math.round(y), width, 1);
    context.setTransform(zoom, 0, 0, zoom, -camera.x * zoom, -camera.y * zoom);
    if (this.content) {
      const { scene, overlay } = this.content;
      drawScene(new CanvasPainter(context), scene, overlay, { theme, area: this.area(), scale: camera.scale });
    }
    canvas.style.transform = '';
    this.drawn = camera;
    this.zoomLabel.textContent = `${Math.max(1, Math.round(camera.scale * 100))}%`;
    // A canvas only records its calls, and paints them before the next task.
    setTimeout(() => {
      this.isSlow = performance.now() - started > SLOW_FRAME_MS;
    });
  }
}
