import type { JsonPath } from '../diagnostics/diagnostic.ts';

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const OPEN_BRACE = 0x7b;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACE = 0x7d;
const CLOSE_BRACKET = 0x5d;
const SEPARATORS = /[\s,:]*/y;
const BARE_VALUE = /[^\s,\]}]+/y;

interface Located {
  readonly offset: number;
  /** The value's number among the objects and arrays of the text, or -1 for a scalar. */
  readonly container: number;
}

/**
 * Finds values in text that `JSON.parse` has accepted. One pass matches the brackets; after it, each object or array
 * on a path is listed once, stepping over its children. So any number of look-ups costs time linear in the text.
 */
export class JsonIndex {
  private readonly ends: number[] = [];
  /** For each container, the number of the first one that starts after its end. */
  private readonly successors: number[] = [];
  private readonly listed = new Map<number, Map<string, Located>>();
  private readonly root: Located;
  private readonly text: string;

  constructor(text: string, start: number) {
    this.text = text;
    const open: number[] = [];
    for (let offset = start; offset < text.length; offset++) {
      const char = text.charCodeAt(offset);
      if (char < QUOTE) continue;
      if (char === QUOTE) {
        offset = this.endOfString(offset) - 1;
      } else if (char === OPEN_BRACE || char === OPEN_BRACKET) {
        open.push(this.ends.push(0) - 1);
        this.successors.push(0);
      } else if (char === CLOSE_BRACE || char === CLOSE_BRACKET) {
        const container = open.pop()!;
        this.ends[container] = offset + 1;
        this.successors[container] = this.ends.length;
      }
    }
    this.root = { offset: start, container: this.ends.length > 0 ? 0 : -1 };
  }

  /** Where the value starts; if the path leads nowhere, where its longest prefix does. */
  find(path: JsonPath): { offset: number; exact: boolean } {
    let value = this.root;
    for (const step of path) {
      const child = value.container < 0 ? undefined : this.children(value).get(String(step));
      if (!child) return { offset: value.offset, exact: false };
      value = child;
    }
    return { offset: value.offset, exact: true };
  }

  numberText(path: JsonPath): string | undefined {
    const { offset, exact } = this.find(path);
    if (!exact || !/[-\d]/.test(this.text.charAt(offset))) return undefined;
    return this.text.slice(offset, this.skip(BARE_VALUE, offset));
  }

  private children(parent: Located): Map<string, Located> {
    const known = this.listed.get(parent.container);
    if (known) return known;
    const children = new Map<string, Located>();
    const isObject = this.text.charCodeAt(parent.offset) === OPEN_BRACE;
    const end = this.ends[parent.container]! - 1;
    let container = parent.container + 1;
    let offset = this.skip(SEPARATORS, parent.offset + 1);
    while (offset < end) {
      let key = String(children.size);
      if (isObject) {
        const keyEnd = this.endOfString(offset);
        key = JSON.parse(this.text.slice(offset, keyEnd));
        offset = this.skip(SEPARATORS, keyEnd);
      }
      const char = this.text.charCodeAt(offset);
      if (char === OPEN_BRACE || char === OPEN_BRACKET) {
        children.set(key, { offset, container });
        offset = this.ends[container]!;
        container = this.successors[container]!;
      } else {
        children.set(key, { offset, container: -1 });
        offset = char === QUOTE ? this.endOfString(offset) : this.skip(BARE_VALUE, offset);
      }
      offset = this.skip(SEPARATORS, offset);
    }
    this.listed.set(parent.container, children);
    return children;
  }

  private endOfString(start: number): number {
    let offset = start + 1;
    for (let char = this.text.charCodeAt(offset); char !== QUOTE; char = this.text.charCodeAt(offset)) {
      offset += char === BACKSLASH ? 2 : 1;
    }
    return offset + 1;
  }

  private skip(pattern: RegExp, offset: number): number {
    pattern.lastIndex = offset;
    pattern.test(this.text);
    return pattern.lastIndex;
  }
}
