import { element } from './dom.ts';

const SPARE_ROWS = 8;

/** A scrolling list that makes elements only for the rows in view. */
export class VirtualList<Item> {
  readonly element: HTMLElement;
  private readonly rows = element('div', 'rows');
  private items: readonly Item[] = [];
  private readonly rowHeight: number;
  private readonly makeRow: (item: Item, index: number) => HTMLElement;

  constructor(className: string, rowHeight: number, makeRow: (item: Item, index: number) => HTMLElement) {
    this.rowHeight = rowHeight;
    this.makeRow = makeRow;
    this.element = element('div', `list ${className}`, this.rows);
    this.element.addEventListener('scroll', () => this.render());
    new ResizeObserver(() => this.render()).observe(this.element);
  }

  show(items: readonly Item[]): void {
    this.items = items;
    this.rows.style.height = `${items.length * this.rowHeight}px`;
    this.render();
  }

  /** Scrolls only if the row is out of view. */
  reveal(index: number): void {
    const { scrollTop, clientHeight } = this.element;
    const top = index * this.rowHeight;
    if (top < scrollTop || top + this.rowHeight > scrollTop + clientHeight)
      this.element.scrollTop = top - clientHeight / 3;
    this.render();
  }

  private render(): void {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(0, Math.floor(scrollTop / this.rowHeight) - SPARE_ROWS);
    const shown = this.items.slice(first, first + Math.ceil(clientHeight / this.rowHeight) + 2 * SPARE_ROWS);
    this.rows.style.paddingTop = `${first * this.rowHeight}px`;
    this.rows.replaceChildren(
      ...shown.map((item, offset) => {
        const row = this.makeRow(item, first + offset);
        row.style.height = `${this.rowHeight}px`;
        return row;
      }),
    );
  }
}
