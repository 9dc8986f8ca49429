import type { ProjectIndex } from '../model.ts';
import type { Debugger } from './debugger.ts';
import { button, element, fill, withCode } from './dom.ts';
import { type Go, placeOfFault, type Screen } from './screen.ts';
import { VirtualList } from './virtual-list.ts';

interface Line {
  readonly className: string;
  readonly tag: string;
  readonly text: string;
  readonly isProse?: boolean;
  readonly where: string;
  choose(): void;
}

const ROW_HEIGHT = 24;
const MOST_ROWS = 6;

/** The lists beneath the graph: problems, a diff's changes, and a trace's output. */
export class Dock {
  private readonly tabs = element('div', 'tabs');
  private readonly list = new VirtualList<() => Line>('findings', ROW_HEIGHT, (line) => makeRow(line()));
  readonly element = element('footer', 'dock', this.tabs, this.list.element);
  private chosen: string | undefined;
  private isFolded = false;
  private readonly go: Go;

  constructor(go: Go) {
    this.go = go;
  }

  show(screen: Screen, replay: Debugger | undefined): void {
    const { index } = screen;
    const lists = new Map<string, (() => Line)[]>();
    if (replay) lists.set('Output', outputLines(replay));
    if (index.changes) lists.set('Changes', this.changeLines(index));
    else lists.set('Problems', this.problemLines(index));
    const title = this.chosen !== undefined && lists.has(this.chosen) ? this.chosen : lists.keys().next().value!;
    const lines = lists.get(title)!;
    const tabs = [...lists].map(([name, { length }]) => {
      const choose = (): void => {
        this.isFolded = name === title && !this.isFolded;
        this.chosen = name;
        this.show(screen, replay);
      };
      const count = element('span', 'count', name === 'Problems' && !index.diagnostics ? 'checking…' : String(length));
      return Object.assign(button('tab', choose, name, count), { ariaCurrent: String(name === title) });
    });
    fill(this.tabs, ...tabs, index.failure && element('span', 'error note', index.failure));
    this.list.element.style.height = `${this.isFolded ? 0 : Math.min(lines.length, MOST_ROWS) * ROW_HEIGHT}px`;
    this.list.show(lines);
    if (replay && title === 'Output')
      this.list.reveal(replay.replay.output.findLastIndex(({ stop }) => stop <= replay.replay.position));
  }

  private problemLines(index: ProjectIndex): (() => Line)[] {
    return (index.diagnostics ?? []).map((found) => (): Line => {
      const place = placeOfFault(found, index);
      const where = [found.class ?? found.file, found.node, found.pin].filter(Boolean).join(' › ');
      return {
        className: found.severity,
        tag: found.code,
        text: found.message,
        isProse: true,
        where,
        choose: (): void => place && this.go(place),
      };
    });
  }

  private changeLines({ changes = [], documents }: ProjectIndex): (() => Line)[] {
    return changes.map((change) => (): Line => {
      const where = documents.find(({ key }) => key === change.document)?.name ?? '';
      return {
        className: change.mark,
        tag: change.mark,
        text: change.text,
        where,
        choose: (): void => this.go(change),
      };
    });
  }
}

function outputLines(owner: Debugger): (() => Line)[] {
  const { replay } = owner;
  return replay.output.map(
    ({ step, stop }) =>
      (): Line => ({
        className: `${step.kind} ${stop > replay.position ? 'ahead' : ''}`,
        tag: step.kind,
        text: step.text,
        where: `frame ${step.frame}`,
        choose: (): void => owner.seek(stop),
      }),
  );
}

function makeRow({ className, tag, text, isProse, where, choose }: Line): HTMLElement {
  const row = button(
    `row ${className}`,
    choose,
    element('b', 'tag', tag),
    element('span', 'grow', ...(isProse ? withCode(text) : [text])),
    element('span', 'faint', where),
  );
  row.title = text;
  return row;
}
