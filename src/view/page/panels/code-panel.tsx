import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { type CodeOfNode, findCodeOfNode } from '../../document/code-of-node.ts';
import type { CodeLine, CodeView, NodeView } from '../../model.ts';
import { resource } from '../state/resources.ts';
import { calls, faults, graph, openDocument, siteOnScreen, wiring } from '../state/screen.ts';
import { chosen, go, update } from '../state/state.ts';
import { Tab } from '../widgets/controls.tsx';
import { List, type Row } from '../widgets/list.tsx';

/** Comments, strings, keywords, numbers, types and called names, in Rust, WGSL and bytecode listings alike. */
const TOKEN =
  /(\/\/.*)|("(?:[^"\\]|\\.)*")|\b(as|break|const|continue|else|enum|false|fn|for|if|impl|in|let|loop|match|mut|pub|return|self|struct|true|use|var|while)\b|\b(\d\w*(?:\.\d\w*)?)|\b([A-Z]\w*)|\b(\w+)(?=!?\()/g;
const TOKEN_CLASSES = ['comment', 'string', 'keyword', 'number', 'type', 'call'];

const NOTES: Readonly<Record<CodeOfNode['how'], string>> = {
  own: '',
  merged: 'Merged with a node that computes the same.',
  inlined: 'Inlined into the marked code.',
  leads: 'It leads straight to the marked code.',
  none: 'Nothing runs or reads this node.',
};

/** The code that a document became, with the selected node's part marked. A click on code selects the node that it came from. */
export function CodePanel({ node }: { node: NodeView }): JSX.Element | null {
  const panel = useRef<HTMLElement>(null);
  const document = openDocument.value;
  const code = document && resource('code', document.key).value;
  const options = useMemo(
    () =>
      code?.listings.map((listing) => ({
        listing,
        ...findCodeOfNode(siteOnScreen(node.id), code, listing, wiring.value),
      })) ?? [],
    [code, node, graph.value, calls.value],
  );
  // A material's node is often in only one of its stages.
  const shown =
    options.find(({ listing }) => listing.title === chosen('listing')) ??
    options.find(({ how }) => how !== 'none') ??
    options[0];
  const isMarked = (origin: number | undefined): boolean => origin !== undefined && shown?.origins.has(origin) === true;
  const firstMarked = shown?.listing.lines.findIndex(
    ({ owner, parts }) => isMarked(owner) || parts.some(([origin]) => isMarked(origin)),
  );
  useLayoutEffect(() => {
    requestAnimationFrame(() => {
      const list = panel.current?.querySelector('.code');
      const left = list?.querySelector<HTMLElement>('.marked')?.offsetLeft ?? 0;
      if (list) list.scrollLeft = left > list.clientWidth * 0.6 ? left - list.clientWidth / 4 : 0;
    });
  }, [shown]);
  if (!code || !shown) return null;

  const hasErrors = faults.value.some(({ severity }) => severity === 'error');
  const note = hasErrors ? 'A preview: there are errors.' : NOTES[shown.how];
  return (
    <section ref={panel} class="code-panel" aria-label="Generated code">
      <div class="tabs">
        {options.map(({ listing: { title } }) => (
          <Tab key={title} isCurrent={title === shown.listing.title} onClick={() => update({ listing: title })}>
            {title}
          </Tab>
        ))}
        {note && (
          <span class="note" title={note}>
            {note}
          </span>
        )}
      </div>
      <List
        id="code"
        label="Lines of code"
        rowHeight={19}
        items={shown.listing.lines}
        revealed={firstMarked}
        rowOf={(line, at) => rowOf(line, at, code, isMarked)}
      />
    </section>
  );
}

function rowOf(
  { text, owner, parts }: CodeLine,
  line: number,
  code: CodeView,
  isMarked: (origin: number | undefined) => boolean,
): Row {
  const tokens = [...text.matchAll(TOKEN)].map((match) => ({
    from: match.index,
    to: match.index + match[0].length,
    kind: TOKEN_CLASSES[match.slice(1).findIndex(Boolean)],
  }));
  const indent = text.search(/\S|$/);
  const edges = [
    0,
    indent,
    text.length,
    ...tokens.flatMap(({ from, to }) => [from, to]),
    ...parts.flatMap(([, from, to]) => [from, to]),
  ];
  const cuts = [...new Set(edges)].sort((a, b) => a - b);
  const selectOrigin = (origin: number | undefined): void => {
    const site = code.origins[origin ?? -1];
    const key = openDocument.value?.key;
    if (site && key !== undefined && getSelection()?.isCollapsed !== false) go({ document: key, ...site });
  };

  const pieces = cuts.slice(0, -1).map((from, at) => {
    const around = parts.filter(([, start, end]) => start <= from && from < end).map(([origin]) => origin);
    const inner = around.at(-1);
    const kind = tokens.find((token) => token.from <= from && from < token.to)?.kind ?? '';
    const onClick = (event: MouseEvent): void => {
      if (inner === undefined) return;
      event.stopPropagation();
      selectOrigin(inner);
    };
    return (
      // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: Enter on the line selects its node.
      <span
        key={from}
        class={from >= indent && [owner, ...around].some(isMarked) ? `${kind} marked` : kind}
        title={code.origins[inner ?? owner ?? -1]?.node}
        onClick={onClick}
      >
        {text.slice(from, cuts[at + 1])}
      </span>
    );
  });
  const hasMark = isMarked(owner) || parts.some(([origin]) => isMarked(origin));
  return {
    className: hasMark ? 'line has-mark' : 'line',
    content: (
      <>
        <span class="line-number">{line + 1}</span>
        {pieces}
      </>
    ),
    choose: () => selectOrigin(owner ?? parts[0]?.[0]),
  };
}
