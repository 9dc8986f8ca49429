import { HEADER_COLOURS } from '../drawing/theme.ts';
import type { DocumentKind, DocumentView, Place } from '../model.ts';
import { button, type Child, element, fill, swatch } from './dom.ts';
import { type Go, MAP, type Screen } from './screen.ts';
import { VirtualList } from './virtual-list.ts';

type Row = { readonly heading: string; readonly count: number } | Link;

interface Link {
  readonly label: string;
  readonly colour: string;
  readonly place: Place;
  readonly isNested?: boolean;
  readonly isCurrent: boolean;
  readonly errors?: number;
  readonly warnings?: number;
}

const HEADINGS: Record<DocumentKind, string> = { class: 'Classes', material: 'Materials', library: 'Macro libraries' };

/** The project's documents, and what the open one declares. */
export class Sidebar {
  private readonly list = new VirtualList<Row>('documents', 26, (row) => this.makeRow(row));
  private readonly declarations = element('div', 'declarations');
  readonly element = element('nav', 'sidebar', this.list.element, this.declarations);
  private shownKey: string | undefined;
  private readonly go: Go;

  constructor(go: Go) {
    this.go = go;
  }

  /** `variables` takes the place of the declared ones during a replay. */
  show({ index, place, document, graph }: Screen, variables: HTMLElement | undefined): void {
    const faults = new Map<string | undefined, { errors: number; warnings: number }>();
    for (const found of index.diagnostics ?? []) {
      const owner = found.class ?? found.file;
      const counts = faults.get(owner) ?? { errors: 0, warnings: 0 };
      counts[`${found.severity}s`]++;
      faults.set(owner, counts);
    }
    const rows: Row[] = [];
    if (index.hasMap)
      rows.push({ label: 'Project map', colour: HEADER_COLOURS.flow, place: MAP, isCurrent: place.document === '' });
    for (const [kind, heading] of Object.entries(HEADINGS)) {
      const entries = index.documents.filter((entry) => entry.kind === kind);
      if (entries.length > 0) rows.push({ heading, count: entries.length });
      for (const { key, name, kind } of entries) {
        const isOpen = key === place.document;
        const macros = isOpen ? (document?.graphs.filter(({ id, library }) => id !== 'main' && !library) ?? []) : [];
        const isCurrent = isOpen && !macros.some((macro) => macro === graph);
        const counts = faults.get(key) ?? faults.get(name);
        rows.push({ label: name, colour: HEADER_COLOURS[kind], place: { document: key }, isCurrent, ...counts });
        for (const macro of macros) {
          const inside = { document: key, graph: macro.id };
          rows.push({
            label: macro.title,
            colour: HEADER_COLOURS.macro,
            place: inside,
            isCurrent: macro === graph,
            isNested: true,
          });
        }
      }
    }
    this.list.show(rows);
    fill(this.declarations, variables, ...(document ? declarationsOf(document, variables === undefined) : []));
    if (this.shownKey !== place.document) this.list.reveal(rows.findIndex((row) => 'place' in row && row.isCurrent));
    this.shownKey = place.document;
  }

  private makeRow(row: Row): HTMLElement {
    if ('heading' in row) return element('h2', '', row.heading, element('span', 'count', String(row.count)));
    const { label, colour, place, isCurrent, isNested, errors, warnings } = row;
    const badge = errors
      ? element('span', 'badge error', String(errors))
      : !!warnings && element('span', 'badge warning', String(warnings));
    const made = button(
      isNested ? 'row nested' : 'row',
      () => this.go(place),
      swatch(colour, 'chip'),
      element('span', 'grow', label),
      badge,
    );
    made.ariaCurrent = String(isCurrent);
    return made;
  }
}

function declarationsOf({ declarations, description }: DocumentView, withVariables: boolean): Child[] {
  const shown = declarations.filter(({ section }) => withVariables || section !== 'Variables');
  const rows = shown.flatMap(({ section, name, detail, hue }, at) => {
    const row = element(
      'div',
      'entry',
      swatch(`var(--${hue})`),
      element('span', 'name', name),
      element('code', 'faint', detail),
    );
    row.title = `${name} ${detail}`;
    return [section !== shown[at - 1]?.section && element('h2', '', section), row];
  });
  return description ? [...rows, element('h2', '', 'About'), element('p', 'faint', description)] : rows;
}
