import { type Node, parseTree } from 'jsonc-parser';
import { skipHeader } from '../json-syntax.ts';
import { compact, JsonNumber, type Members, type Value } from './value.ts';

type Container = Value[] | Members;

/**
 * A JSON file that can be edited through its `root`, and printed again with all that did not change as it was: the
 * header, white space, line ends, escapes and digits. The library's own `modify` parses the text again for each edit,
 * and reformats the lines around it, so this prints from the library's syntax tree instead.
 */
export class JsonText {
  root: Value;
  private readonly header: string;
  private readonly body: string;
  private readonly tree: Node;
  private readonly nodes = new Map<Container, Node>();
  private readonly lineEnd: string;
  /** Empty if the file is on one line. */
  private readonly indent: string;

  /** The text must be one that `JsonFile` accepts. */
  constructor(text: string) {
    const start = skipHeader(text);
    this.header = text.slice(0, start);
    this.body = text.slice(start);
    const tree = parseTree(this.body);
    if (!tree) throw new Error('JsonText was given no JSON.');
    this.tree = tree;
    this.root = this.read(tree);
    this.lineEnd = /\r?\n/.exec(this.body)?.[0] ?? '\n';
    this.indent = /\n([ \t]+)\S/.exec(this.body)?.[1] ?? '';
  }

  /** Values that were taken from one of the `others` keep their layout too, if that file is indented like this one. */
  print(...others: readonly JsonText[]): string {
    const sources = [this, ...others.filter(({ indent }) => indent === this.indent)];
    const { offset, length } = this.tree;
    const printed = this.printValue(this.root, undefined, '', sources);
    return this.header + this.body.slice(0, offset) + printed + this.body.slice(offset + length);
  }

  private read(node: Node): Value {
    if (node.type === 'number') return new JsonNumber(this.textOf(node));
    if (!node.children) return node.value;
    const container: Container =
      node.type === 'array'
        ? node.children.map((child) => this.read(child))
        : new Map(node.children.flatMap(partsOf).map(({ key, value }) => [key.value, this.read(value)]));
    this.nodes.set(container, node);
    return container;
  }

  private textOf({ offset, length }: Node): string {
    return this.body.slice(offset, offset + length);
  }

  /** `before` is what stood in the value's place in this file, and `margin` the white space that starts its line. */
  private printValue(value: Value, before: Node | undefined, margin: string, sources: readonly JsonText[]): string {
    if (typeof value === 'string' && before?.value === value) return this.textOf(before);
    if (!(value instanceof Map || Array.isArray(value))) return compact(value);
    const source = sources.find(({ nodes }) => nodes.has(value)) ?? this;
    const node = source.nodes.get(value);
    const entries = [...value.entries()];
    const children = node?.children ?? [];
    if (node && entries.length + children.length === 0) return source.textOf(node);
    const [open, close] = Array.isArray(value) ? '[]' : '{}';
    if (entries.length === 0) return `${open}${close}`;

    const gaps =
      node && children.length > 0 ? source.gapsIn(node, this.lineEnd, source === this) : this.newGaps(margin);
    const inner = /\n([ \t]*)$/.exec(gaps.first)?.[1] ?? margin;
    const members = new Map(children.flatMap(partsOf).map((part) => [part.key.value, part]));
    const printed = entries.map(([key, item], index) => {
      const member = members.get(key);
      const old = typeof key === 'number' ? children[key] : member?.value;
      const text = this.printValue(item, source === this ? old : undefined, inner, sources);
      const gap = index === 0 ? gaps.first : (gaps.between[index - 1] ?? gaps.between.at(-1) ?? `,${gaps.first}`);
      if (typeof key === 'number') return gap + text;
      return (
        gap +
        (member ? source.body.slice(member.key.offset, member.value.offset) : JSON.stringify(key) + gaps.colon) +
        text
      );
    });
    return `${open}${printed.join('')}${gaps.last}${close}`;
  }

  /** The white space and commas around the children of a container that has some. */
  private gapsIn({ offset, length, children = [] }: Node, lineEnd: string, isOwn: boolean): Gaps {
    let end = offset + 1;
    const upTo = (next: number, nextLength: number): string => {
      const gap = this.body.slice(end, next);
      end = next + nextLength;
      return isOwn ? gap : gap.replace(/\r?\n/g, lineEnd);
    };
    const [first = '', ...between] = children.map((child) => upTo(child.offset, child.length));
    const [member] = children.slice(0, 1).flatMap(partsOf);
    const colon = member ? this.body.slice(member.key.offset + member.key.length, member.value.offset) : '';
    return { first, between, last: upTo(offset + length - 1, 0), colon };
  }

  private newGaps(margin: string): Gaps {
    if (this.indent === '') return { first: '', between: [], last: '', colon: ':' };
    return { first: this.lineEnd + margin + this.indent, between: [], last: this.lineEnd + margin, colon: ': ' };
  }
}

interface Gaps {
  readonly first: string;
  /** Each holds a comma. */
  readonly between: readonly string[];
  readonly last: string;
  readonly colon: string;
}

/** The key and the value of an object's member. An item of a list has none. */
function partsOf({ type, children = [] }: Node): { key: Node; value: Node }[] {
  const [key, value] = children;
  return type === 'property' && key && value ? [{ key, value }] : [];
}
