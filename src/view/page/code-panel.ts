import type { CodeOrigin, CodeSpan, CodeView, Listing } from '../model.ts';
import { isCalledThrough } from '../replay/replay.ts';
import { button, element, fill } from './dom.ts';
import { load } from './resources.ts';
import type { Go, Screen } from './screen.ts';
import { VirtualList } from './virtual-list.ts';

/** Comments, strings, keywords, numbers, types and called names, in Rust, WGSL and bytecode listings alike. */
const TOKEN =
  /(\/\/.*)|("(?:[^"\\]|\\.)*")|\b(as|break|const|continue|else|enum|false|fn|for|if|impl|in|let|loop|match|mut|pub|return|self|struct|true|use|var|while)\b|\b(\d\w*(?:\.\d\w*)?)|\b([A-Z]\w*)|\b(\w+)(?=!?\()/g;
const TOKEN_CLASSES = ['comment', 'string', 'keyword', 'number', 'type', 'call'];

/** The code that a document became, with the selected node's part marked. A click on code selects its node. */
export class CodePanel {
  private readonly tabs = element('div', 'tabs');
  private readonly list = new VirtualList<string>('code', 19, (text, line) => this.makeLine(text, line));
  readonly element = element('section', 'code-panel', this.tabs, this.list.element);
  private screen: Screen | undefined;
  private shown: { code: CodeView; listing: Listing } | undefined;
  private title = '';
  /** By line, the columns to mark. */
  private marks = new Map<number, [from: number, to: number][]>();
  private readonly go: Go;

  constructor(go: Go) {
    this.go = go;
  }

  async show(screen: Screen): Promise<void> {
    this.screen = screen;
    const hasCode = screen.node && screen.document && !screen.index.changes;
    const code = hasCode ? await load('code', screen.place.document).catch(() => undefined) : undefined;
    if (this.screen !== screen) return;
    const isSelected = code?.origins.map((origin) => belongsTo(origin, screen)) ?? [];
    const hasNode = ({ spans }: Listing): boolean => spans.some(([origin]) => isSelected[origin]);
    const listings = code?.listings ?? [];
    // A material's node is often in only one of its stages.
    const listing = listings.find(({ title }) => title === this.title) ?? listings.find(hasNode) ?? listings[0];
    this.element.hidden = !listing;
    this.shown = code && listing && { code, listing };
    if (!code || !listing) return;

    const spans = listing.spans.filter(([origin]) => isSelected[origin]);
    this.marks = new Map();
    for (const [, line, column, endLine, endColumn] of spans) {
      for (let at = line; at <= endLine; at++) {
        const text = listing.lines[at] ?? '';
        const range: [number, number] = [
          Math.max(at === line ? column : 0, text.search(/\S|$/)),
          at === endLine ? endColumn : text.length,
        ];
        if (!this.marks.get(at)?.push(range)) this.marks.set(at, [range]);
      }
    }
    const hasErrors = screen.document?.diagnostics.some(({ severity }) => severity === 'error');
    const note = hasErrors ? 'A preview: there are errors.' : spans.length === 0 && 'This node has no code of its own.';
    const tab = ({ title }: Listing): HTMLElement => {
      const choose = (): void => {
        this.title = title;
        void this.show(screen);
      };
      return Object.assign(button('tab', choose, title), { ariaCurrent: String(title === listing.title) });
    };
    fill(this.tabs, ...code.listings.map(tab), note && element('span', 'faint note', note));
    this.list.show(listing.lines);
    if (!spans[0]) return;
    this.list.reveal(spans[0][1]);
    const first = this.list.element.querySelector<HTMLElement>('.marked');
    const { clientWidth } = this.list.element;
    this.list.element.scrollLeft =
      first && first.offsetLeft > clientWidth * 0.7 ? first.offsetLeft - clientWidth / 3 : 0;
  }

  private makeLine(text: string, line: number): HTMLElement {
    const classes = new Array<string>(text.length).fill('');
    for (const match of text.matchAll(TOKEN)) {
      classes.fill(TOKEN_CLASSES[match.slice(1).findIndex(Boolean)]!, match.index, match.index + match[0].length);
    }
    const marks = this.marks.get(line) ?? [];
    const spans = this.shown?.listing.spans;
    const cuts = new Set(marks.flat());
    const row = element(
      'div',
      marks.length > 0 ? 'line has-mark' : 'line',
      element('span', 'line-number', String(line + 1)),
    );
    for (let from = 0, to = 1; to <= text.length; to++) {
      if (to < text.length && classes[to] === classes[from] && !cuts.has(to)) continue;
      const column = from;
      const isMarked = marks.some(([start, end]) => column >= start && column < end);
      const piece = element('span', `${classes[from]}${isMarked ? ' marked' : ''}`, text.slice(from, to));
      piece.addEventListener('click', () => this.select(spans?.findLast((span) => covers(span, line, column))));
      row.append(piece);
      from = to;
    }
    return row;
  }

  private select(span: CodeSpan | undefined): void {
    const origin = span && this.shown?.code.origins[span[0]];
    if (origin && this.screen && getSelection()?.isCollapsed)
      this.go({ document: this.screen.place.document, ...origin });
  }
}

function covers([, line, column, endLine, endColumn]: CodeSpan, atLine: number, atColumn: number): boolean {
  return (
    (atLine > line || (atLine === line && atColumn >= column)) &&
    (atLine < endLine || (atLine === endLine && atColumn < endColumn))
  );
}

/** A macro call owns the code of all that is inside it. A macro opened by no call stands for all its copies. */
function belongsTo(origin: CodeOrigin, { place, graph, node }: Screen): boolean {
  if (!isCalledThrough(origin.calls, place.calls ?? [])) return false;
  return [origin, ...origin.calls].some((it) => it.graph === graph?.id && it.node === node?.id);
}
