import { type Signal, useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const SPARE_ROWS = 8;
const PAGE_ROWS = 10;
/** A row that is brought into view stays this share of the list's height away from its edge. */
const REVEAL_MARGIN = 0.4;

export interface Row {
  readonly content: ComponentChildren;
  readonly className?: string;
  readonly title?: string;
  readonly isCurrent?: boolean;
  /** A row without it, such as a heading, cannot be chosen. */
  readonly choose?: (() => void) | undefined;
}

interface ListProps<Item> {
  /** It is also the list's class, and starts the ids of its rows. */
  readonly id: string;
  readonly label: string;
  readonly rowHeight: number;
  readonly items: readonly Item[];
  readonly rowOf: (item: Item, index: number) => Row;
  /** The row to bring into view whenever this changes. */
  readonly revealed?: number | undefined;
  /** The list is no taller than this many rows. Without it, the list takes its height from its surroundings. */
  readonly mostRows?: number;
  /** The keyboard's row, where something outside the list moves it too. */
  readonly cursor?: Signal<number>;
}

/** Moves a list's cursor for a key, and says whether the key was one that does. */
export function moveCursor(key: string, cursor: Signal<number>, count: number): boolean {
  const distances: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: PAGE_ROWS,
    PageUp: -PAGE_ROWS,
    End: count,
    Home: -count,
  };
  const distance = distances[key];
  if (distance !== undefined) cursor.value = Math.max(0, Math.min(cursor.value + distance, count - 1));
  return distance !== undefined;
}

/**
 * A scrolling list that makes elements only for the rows in view. The list itself takes the focus and the arrow keys
 * move within it, so Tab passes it in one step, and rows can come and go without the focus being lost.
 */
export function List<Item>(props: ListProps<Item>): JSX.Element {
  const { id, label, rowHeight, items, rowOf, revealed, mostRows } = props;
  const element = useRef<HTMLDivElement>(null);
  const ownCursor = useSignal(0);
  const cursor = props.cursor ?? ownCursor;
  const view = useSignal({ top: 0, height: 0 });
  const measure = (): void => {
    view.value = { top: element.current?.scrollTop ?? 0, height: element.current?.clientHeight ?? 0 };
  };

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => reveal(cursor.value, REVEAL_MARGIN));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  const reveal = (row: number, margin: number): void => {
    const list = element.current;
    const top = row * rowHeight;
    if (list && top < list.scrollTop) list.scrollTop = top - margin * list.clientHeight;
    else if (list && top + rowHeight > list.scrollTop + list.clientHeight)
      list.scrollTop = top + rowHeight - (1 - margin) * list.clientHeight;
    measure();
  };
  useLayoutEffect(() => {
    if (revealed === undefined || revealed < 0) return;
    reveal(revealed, REVEAL_MARGIN);
    cursor.value = revealed;
  }, [revealed]);
  useLayoutEffect(() => reveal(cursor.value, 0), [cursor.value]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const item = items[cursor.value];
    if (event.key === 'Enter' || event.key === ' ') {
      if (item !== undefined) rowOf(item, cursor.value).choose?.();
    } else if (!moveCursor(event.key, cursor, items.length)) return;
    event.preventDefault();
  };

  const first = Math.max(0, Math.min(Math.floor(view.value.top / rowHeight), items.length) - SPARE_ROWS);
  const shown = items.slice(first, first + Math.ceil(view.value.height / rowHeight) + 2 * SPARE_ROWS);
  const hasCursor = cursor.value >= first && cursor.value < first + shown.length;
  return (
    <div
      ref={element}
      id={id}
      class={`list ${id}`}
      role="listbox"
      aria-label={label}
      aria-activedescendant={hasCursor ? `${id}-${cursor.value}` : undefined}
      tabIndex={0}
      style={mostRows === undefined ? {} : { maxHeight: `${mostRows * rowHeight}px` }}
      onScroll={measure}
      onKeyDown={onKeyDown}
    >
      <div class="rows" style={{ height: `${items.length * rowHeight}px`, paddingTop: `${first * rowHeight}px` }}>
        {shown.map((item, offset) => {
          const at = first + offset;
          const { content, className = 'row', title, isCurrent = false, choose } = rowOf(item, at);
          const onClick = (): void => {
            cursor.value = at;
            choose?.();
          };
          return (
            // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: The list has the focus and the keys.
            <div
              key={at}
              id={`${id}-${at}`}
              class={at === cursor.value ? `${className} cursor` : className}
              role="option"
              aria-selected={isCurrent}
              aria-disabled={!choose}
              aria-posinset={at + 1}
              aria-setsize={items.length}
              title={title}
              style={{ height: `${rowHeight}px` }}
              onClick={onClick}
            >
              {content}
            </div>
          );
        })}
      </div>
    </div>
  );
}
