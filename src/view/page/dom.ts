export type Child = Node | string | false | undefined;

/** Children that are strings become text nodes. Nothing in the page is ever parsed as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** Our own messages put names between backticks. */
export function withCode(text: string): Child[] {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 === 1 ? element('code', 'quoted', part) : part));
}

export function button(className: string, onClick: () => void, ...children: Child[]): HTMLButtonElement {
  const made = element('button', className, ...children);
  made.addEventListener('click', onClick);
  return made;
}

/** Outlines on a grid of 16. */
const ICONS = {
  back: 'M10 3 5 8l5 5',
  forward: 'm6 3 5 5-5 5',
  runBack: 'M13 3 6 8l7 5zM3 3v10',
  run: 'm3 3 7 5-7 5zM13 3v10',
  plus: 'M8 3v10M3 8h10',
  minus: 'M3 8h10',
  fit: 'M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4',
  theme: 'M8 2a6 6 0 1 0 6 6.5A4.5 4.5 0 0 1 8 2z',
  close: 'm4 4 8 8M12 4l-8 8',
  sidebar: 'M2 3h12v10H2zM6 3v10',
};

export function iconButton(icon: keyof typeof ICONS, label: string, onClick: () => void): HTMLButtonElement {
  const [svg, path] = ['svg', 'path'].map((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag));
  svg!.setAttribute('viewBox', '0 0 16 16');
  path!.setAttribute('d', ICONS[icon]);
  svg!.append(path!);
  const made = button('icon', onClick, svg);
  made.title = made.ariaLabel = label;
  return made;
}

export function swatch(colour: string, className = 'dot'): HTMLElement {
  const made = element('span', className);
  made.style.background = colour;
  return made;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : noun.endsWith('s') ? 'es' : 's'}`;
}
