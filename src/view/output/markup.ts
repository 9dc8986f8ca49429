import { printable } from '../../diagnostics/printable.ts';

/** Text for an element or a quoted attribute of HTML or XML. XML refuses control codes even as references. */
export function escapeMarkup(text: string): string {
  return text
    .replace(/[^\n]+/g, printable)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** JSON for a `script` element. Without a `<`, nothing in it can end the element or open a comment. */
export function embedJson(value: unknown): string {
  return JSON.stringify(value).replaceAll('<', '\\u003c');
}
