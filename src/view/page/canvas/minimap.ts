import { type Box, grow, type Point } from '../../drawing/geometry.ts';
import type { Scene } from '../../drawing/scene.ts';
import { HEADER_COLOURS, type Theme, withAlpha } from '../../drawing/theme.ts';

const MARGIN = 60;

/** The whole graph in small, with a frame around what is in view. Pressing or dragging on it moves the view there. */
export class Minimap {
  private readonly canvas: HTMLCanvasElement;
  /** The nodes alone, which are drawn again only for another scene or size. */
  private picture: { readonly scene: Scene; readonly image: OffscreenCanvas } | undefined;
  private toPixels = new DOMMatrix();

  constructor(canvas: HTMLCanvasElement, onPoint: (point: Point) => void) {
    this.canvas = canvas;
    const follow = (event: PointerEvent): void => {
      if (event.type === 'pointerdown') canvas.setPointerCapture(event.pointerId);
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      onPoint(
        this.toPixels
          .inverse()
          .transformPoint({ x: event.offsetX * devicePixelRatio, y: event.offsetY * devicePixelRatio }),
      );
    };
    canvas.addEventListener('pointerdown', follow);
    canvas.addEventListener('pointermove', follow);
  }

  /** It hides while all of the graph is in view. */
  draw(scene: Scene | undefined, area: Box, theme: Theme): void {
    const { canvas } = this;
    const { bounds = area } = scene ?? {};
    canvas.hidden =
      bounds.x >= area.x &&
      bounds.y >= area.y &&
      bounds.x + bounds.width <= area.x + area.width &&
      bounds.y + bounds.height <= area.y + area.height;
    const context = canvas.getContext('2d');
    if (canvas.hidden || !scene || !context || canvas.clientWidth === 0) return;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    const whole = grow(bounds, MARGIN);
    const scale = Math.min(canvas.width / whole.width, canvas.height / whole.height);
    const [left, top] = [(canvas.width - whole.width * scale) / 2, (canvas.height - whole.height * scale) / 2];
    this.toPixels = new DOMMatrix([scale, 0, 0, scale, left - whole.x * scale, top - whole.y * scale]);

    if (this.picture?.scene !== scene || this.picture.image.width !== canvas.width)
      this.picture = { scene, image: this.drawNodes(scene) };
    context.drawImage(this.picture.image, 0, 0);
    const { x, y, width, height } = this.inPixels(area, 4);
    context.fillStyle = withAlpha(theme.selection, 0.12);
    context.strokeStyle = theme.selection;
    context.lineWidth = devicePixelRatio;
    context.fillRect(x, y, width, height);
    context.strokeRect(x, y, width, height);
  }

  /** The pixels of the viewport from the minimap's top left on, which it and the zoom controls cover. */
  get covered(): Box {
    const { offsetLeft: x, offsetTop: y, hidden } = this.canvas;
    return hidden
      ? { x: -1, y: -1, width: 0, height: 0 }
      : { x, y, width: Number.POSITIVE_INFINITY, height: Number.POSITIVE_INFINITY };
  }

  private drawNodes({ nodes }: Scene): OffscreenCanvas {
    const image = new OffscreenCanvas(this.canvas.width, this.canvas.height);
    const context = image.getContext('2d');
    if (!context) return image;
    for (const node of nodes) {
      const { x, y, width, height } = this.inPixels(node, 1);
      context.fillStyle = HEADER_COLOURS[node.view.style];
      context.fillRect(x, y, width, height);
    }
    return image;
  }

  private inPixels(box: Box, least: number): Box {
    const { x, y } = this.toPixels.transformPoint(box);
    return {
      x,
      y,
      width: Math.max(box.width * this.toPixels.a, least),
      height: Math.max(box.height * this.toPixels.a, least),
    };
  }
}
