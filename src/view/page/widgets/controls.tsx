import type { ComponentChildren, JSX } from 'preact';
import type { Diagnostic } from '../../../diagnostics/diagnostic.ts';

/** Outlines on a grid of 16. */
const ICONS = {
  back: 'M10 3 5 8l5 5',
  forward: 'm6 3 5 5-5 5',
  frameBack: 'M8 3 3 8l5 5M13 3 8 8l5 5',
  frameForward: 'm3 3 5 5-5 5M8 3l5 5-5 5',
  runBack: 'M13 3 6 8l7 5zM3 3v10',
  run: 'm3 3 7 5-7 5zM13 3v10',
  over: 'M2 9a6 6 0 0 1 11.5-1M14 4v4h-4M8 12.5v.5',
  into: 'M8 2v8M5 7l3 3 3-3M8 13.5v.5',
  out: 'M8 10V2M5 5l3-3 3 3M8 13.5v.5',
  watch: 'M8 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8z',
  play: 'm4 3 9 5-9 5z',
  pause: 'M5 3v10M11 3v10',
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  fit: 'M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4',
  theme: 'M8 2a6 6 0 1 0 6 6.5A4.5 4.5 0 0 1 8 2z',
  close: 'm4 4 8 8M12 4l-8 8',
  sidebar: 'M2 3h12v10H2zM6 3v10',
  history: 'M3 3v3h3M3.3 6A5 5 0 1 1 3 8.5M8 5.5V8l2 1.5',
};

export function IconButton(props: {
  icon: keyof typeof ICONS;
  label: string;
  isOn?: boolean;
  onClick(): void;
}): JSX.Element {
  return (
    <button
      type="button"
      class="icon"
      title={props.label}
      aria-label={props.label}
      aria-pressed={props.isOn}
      onClick={props.onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[props.icon]} />
      </svg>
    </button>
  );
}

export function Action({ onClick, children }: { onClick(): void; children: ComponentChildren }): JSX.Element {
  return (
    <button type="button" class="action" onClick={onClick}>
      {children}
    </button>
  );
}

export function Tab(props: { isCurrent: boolean; onClick(): void; children: ComponentChildren }): JSX.Element {
  return (
    <button type="button" class="tab" aria-current={props.isCurrent} onClick={props.onClick}>
      {props.children}
    </button>
  );
}

export function Swatch({ colour, shape = 'dot' }: { colour: string; shape?: 'dot' | 'chip' | 'colour' }): JSX.Element {
  return <span class={shape} style={{ background: colour }} />;
}

/** Our own messages put names between backticks. Nothing in the page is ever parsed as HTML. */
export function Prose({ text }: { text: string }): JSX.Element {
  const parts = text.split(/`([^`]*)`/);
  return (
    <>
      {parts.map((part, at) =>
        at % 2 === 1 ? (
          <code key={String(at)} class="quoted">
            {part}
          </code>
        ) : (
          part
        ),
      )}
    </>
  );
}

export function Banner({
  kind,
  text,
  children,
}: {
  kind?: 'error' | 'warning';
  text: string;
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <div class={`banner ${kind ?? ''}`}>
      <span class="text" title={text}>
        <Prose text={text} />
      </span>
      {children}
    </div>
  );
}

export function FaultCard({ fault }: { fault: Diagnostic }): JSX.Element {
  const { severity, code, message, help, file, line, column } = fault;
  return (
    <div class={`fault ${severity}`}>
      <p>
        <b>{code} </b>
        <Prose text={message} />
      </p>
      {help && (
        <p class="faint">
          <Prose text={help} />
        </p>
      )}
      {file && <code class="faint">{[file, line, column].filter(Boolean).join(':')}</code>}
    </div>
  );
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : noun.endsWith('s') ? 'es' : 's'}`;
}
