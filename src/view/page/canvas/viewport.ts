import { drawScene, type Overlay } from '../../drawing/draw-scene.ts';
import { type Box, centreOf, contains, grow, overlaps, type Point } from '../../drawing/geometry.ts';
import type { PlacedNode, Scene } from '../../drawing/scene.ts';
import type { Theme } from '../../drawing/theme.ts';
import { CanvasPainter } from './canvas-painter.ts';
import { Minimap } from './minimap.ts';

/** `x` and `y` are the point of the graph at the canvas's top left. */
export interface Camera extends Point {
  readonly scale: number;
}

export interface ViewportElements {
  /** It takes the gestures, and holds the canvas. */
  readonly surface: HTMLElement;
  readonly canvas: HTMLCanvasElement;
  readonly minimap: HTMLCanvasElement;
}

export interface Content {
  readonly scene: Scene;
  readonly overlay: Overlay;
  readonly selection: PlacedNode | undefined;
}

export interface ViewportListener {
  onSelect(node: PlacedNode | undefined): void;
  onOpen(node: PlacedNode): void;
  onDrawn(camera: Camera): void;
  /** The tooltip for a point of the graph. */
  describe(at: Point, node: PlacedNode | undefined): string;
}

const MAX_SCALE = 2.5;
/** The least scale at which titles can be read, and the least at which pins and literals are read with ease. */
const LEGIBLE_SCALE = 0.62;
const READABLE_SCALE = 0.9;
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
  camera: Camera = { x: 0, y: 0, scale: 1 };
  private readonly element: HTMLElement;
  private readonly canvas: HTMLCanvasElement;
  private readonly minimap: Minimap;
  private theme: Theme | undefined;
  /** What was in view when the canvas was last drawn. */
  private lastArea: Box | undefined;
  private readonly pointers = new Map<number, Point>();
  private content: Content | undefined;
  /** The camera of what is on the canvas. */
  private drawn = this.camera;
  private isSlow = false;
  private frame = 0;
  private pause = 0;
  private travel = 0;
  private readonly listener: ViewportListener;

  constructor({ surface, canvas, minimap }: ViewportElements, listener: ViewportListener) {
    this.listener = listener;
    this.element = surface;
    this.canvas = canvas;
    this.minimap = new Minimap(minimap, (point) => this.centre(point, this.camera.scale));
    new ResizeObserver(() => this.onResize()).observe(surface);
    this.listen(surface);
  }

  show(content: Content | undefined, theme: Theme): void {
    this.content = content;
    this.theme = theme;
    this.redraw();
  }

  fit(): void {
    if (this.content) this.centre(centreOf(this.content.scene.bounds), this.fittingScale());
  }

  /**
   * Takes the camera that a graph was left with. A graph that has none opens whole if it can be read that small, and
   * otherwise at `start`. A map has only titles, so it may be smaller.
   */
  restore(camera: Camera | undefined, start: Box | undefined, isMap: boolean): void {
    this.fit();
    const least = isMap ? LEGIBLE_SCALE : READABLE_SCALE;
    if (camera) this.camera = camera;
    else if (start && this.camera.scale < least)
      this.approach(isMap ? centreOf(start) : this.pointThatLeads(start), READABLE_SCALE);
  }

  /** Moves only if the box cannot be read where it is. */
  reveal(box: Box): void {
    const { scale } = this.camera;
    const area = grow(this.area(), -FIT_MARGIN / scale);
    const isInView = contains(area, box) && contains(area, { x: box.x + box.width, y: box.y + box.height });
    if (!isInView || this.isUnderMinimap(box) || scale < LEGIBLE_SCALE)
      this.approach(centreOf(box), scale < LEGIBLE_SCALE ? READABLE_SCALE : scale);
  }

  zoom(steps: number): void {
    this.zoomAt({ x: this.element.clientWidth / 2, y: this.element.clientHeight / 2 }, ZOOM_STEP ** steps);
  }

  pan(right: number, down: number): void {
    const { x, y, scale } = this.camera;
    this.move({ x: x - right / scale, y: y - down / scale, scale });
  }

  /** The centre of a view that has a node near its top left, with room for what follows the node. */
  private pointThatLeads(node: Box): Point {
    const { clientWidth, clientHeight } = this.element;
    const inset = 2 * FIT_MARGIN;
    return { x: node.x + (clientWidth / 2 - inset) / READABLE_SCALE, y: node.y + clientHeight / 4 / READABLE_SCALE };
  }

  /** A panel that opens takes room from the graph. The selected node is moved just far enough to stay in view. */
  private onResize(): void {
    const node = this.content?.selection;
    if (node && this.lastArea && overlaps(node, this.lastArea)) {
      const { x, y, scale } = this.camera;
      const area = grow(this.area(), -FIT_MARGIN / scale);
      const overhang = (start: number, length: number, edge: number, room: number): number =>
        Math.max(0, Math.min(start + length - edge - room, start - edge));
      this.camera = {
        x: x + overhang(node.x, node.width, area.x, area.width),
        y: y + overhang(node.y, node.height, area.y, area.height),
        scale,
      };
      if (this.isUnderMinimap(node)) this.centre(centreOf(node), scale);
    }
    this.draw();
  }

  private isUnderMinimap({ x, y, width, height }: Box): boolean {
    const { camera } = this;
    return contains(this.minimap.covered, {
      x: (x + width - camera.x) * camera.scale,
      y: (y + height - camera.y) * camera.scale,
    });
  }

  private redraw(): void {
    this.frame ||= requestAnimationFrame(() => this.draw());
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
      const from = this.pointers.get(event.pointerId);
      if (from) return this.drag(event.pointerId, from, pixel);
      const node = this.nodeAt(pixel);
      surface.title = this.listener.describe(this.toGraph(pixel), node);
      surface.classList.toggle('over-node', node !== undefined);
    });
    surface.addEventListener('lostpointercapture', ({ pointerId }) => this.pointers.delete(pointerId));
    let clicked: PlacedNode | undefined;
    // Selecting opens a panel, which may move the node before the second click of a double click.
    const onAnyClick = (event: MouseEvent): void => {
      const first = clicked;
      clicked = undefined;
      if (event.detail === 2 && first) {
        event.stopPropagation();
        getSelection()?.removeAllRanges();
        this.listener.onOpen(first);
      } else if (event.composedPath().includes(surface) && this.travel < DRAG_THRESHOLD) {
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

  private drag(pointer: number, from: Point, to: Point): void {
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
    const { canvas, camera, theme } = this;
    const width = Math.round(this.element.clientWidth * devicePixelRatio);
    const height = Math.round(this.element.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d', { alpha: false });
    if (!context || !theme) return;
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
    this.lastArea = this.area();
    this.minimap.draw(this.content?.scene, this.lastArea, theme);
    this.listener.onDrawn(camera);
    // A canvas only records its calls, and paints them before the next task.
    setTimeout(() => {
      this.isSlow = performance.now() - started > SLOW_FRAME_MS;
    });
  }
}
