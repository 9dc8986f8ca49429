import { HEADER_COLOURS } from '../drawing/theme.ts';
import type { Place } from '../model.ts';
import { button, counted, element, fill, swatch } from './dom.ts';
import type { Go, Screen } from './screen.ts';

interface Hit {
  readonly label: string;
  readonly detail: string;
  readonly colour: string;
  readonly place: Place;
  /** All that it can be found by. */
  readonly text: string;
}

const MOST_SHOWN = 12;

/** Finds documents by name, and the open document's nodes by title, type, id or literal. */
export class Search {
  readonly input = element('input', '');
  private readonly results = element('div', 'results');
  readonly element = element('div', 'search', this.input, this.results);
  private hits: readonly Hit[] = [];
  private chosen = 0;
  private readonly go: Go;
  private readonly screen: () => Screen | undefined;

  constructor(go: Go, screen: () => Screen | undefined) {
    this.go = go;
    this.screen = screen;
    const { input } = this;
    Object.assign(input, { type: 'search', placeholder: 'Search nodes and classes  ( / )', ariaLabel: 'Search' });
    input.addEventListener('input', () => this.find());
    input.addEventListener('focus', () => {
      input.select();
      this.find();
    });
    input.addEventListener('keydown', (event) => this.onKey(event));
    // The list is shown only while the box has the focus.
    this.results.addEventListener('mousedown', (event) => event.preventDefault());
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key === 'Enter') this.choose(this.hits[this.chosen]);
    else if (event.key === 'Escape') this.input.blur();
    else if (event.key === 'ArrowDown') this.render(Math.min(this.chosen + 1, this.hits.length - 1));
    else if (event.key === 'ArrowUp') this.render(Math.max(this.chosen - 1, 0));
    else return;
    event.preventDefault();
  }

  private choose(hit: Hit | undefined): void {
    if (!hit) return;
    this.input.blur();
    this.go(hit.place);
  }

  private find(): void {
    const query = this.input.value.trim().toLowerCase();
    const words = query.split(/\s+/);
    const screen = this.screen();
    const rank = ({ label, place }: Hit): number =>
      label.toLowerCase() === query || place.node?.toLowerCase() === query
        ? 0
        : label.toLowerCase().startsWith(query)
          ? 1
          : 2;
    const matches = ({ text }: Hit): boolean => words.every((word) => text.toLowerCase().includes(word));
    this.hits =
      query && screen
        ? candidates(screen)
            .filter(matches)
            .sort((a, b) => rank(a) - rank(b))
        : [];
    this.render(0);
  }

  private render(chosen: number): void {
    this.chosen = chosen;
    const first = Math.max(0, chosen - MOST_SHOWN + 1);
    const rows = this.hits.slice(first, first + MOST_SHOWN).map((hit, offset) => {
      const parts = [
        swatch(hit.colour, 'chip'),
        element('span', 'name', hit.label),
        element('span', 'faint grow', hit.detail),
      ];
      return Object.assign(
        button('row', () => this.choose(hit), ...parts),
        { ariaCurrent: String(first + offset === chosen), tabIndex: -1 },
      );
    });
    fill(
      this.results,
      ...rows,
      this.input.value.trim() !== '' && element('p', 'faint', counted(this.hits.length, 'result')),
    );
  }
}

function candidates({ index, place, document, graph: shown }: Screen): Hit[] {
  const documents = index.documents.map(
    ({ key, kind, name }): Hit => ({
      label: name,
      detail: kind,
      colour: HEADER_COLOURS[kind],
      place: { document: key },
      text: name,
    }),
  );
  const graphs = [...new Set([shown, ...(document?.graphs ?? [])])].filter((graph) => graph !== undefined);
  const nodes = graphs.flatMap((graph) =>
    graph.nodes.flatMap(({ id, type, title, style, inputs, document: target }): Hit[] => {
      if (target !== undefined) return [];
      const literals = inputs.flatMap(({ literal }) => literal ?? []).join(' ');
      const detail = [literals, graph === shown ? id : `${id} in ${graph.title}`].filter(Boolean).join(' · ');
      const at = { document: place.document, graph: graph.id, node: id, calls: graph === shown ? place.calls : [] };
      return [
        { label: title, detail, colour: HEADER_COLOURS[style], place: at, text: `${title} ${type} ${id} ${literals}` },
      ];
    }),
  );
  return [...documents, ...nodes];
}
