import { mapBytecode } from '../../emit/bytecode/source-map.ts';
import { emitRustClass, MAPPED_FILE, mapRustClass, type TextPosition } from '../../emit/rust/index.ts';
import { emitWgsl } from '../../emit/wgsl/emit.ts';
import type { Material } from '../../ir/material.ts';
import type { Origin, Program } from '../../ir/program.ts';
import { bodiesOf, forEachExpression, forEachStatement, operandsOf } from '../../ir/walk.ts';
import type { CodeLine, CodePart, CodeView, Listing, Site } from '../model.ts';
import { siteOf } from './wiring.ts';

export const NO_CODE: CodeView = { origins: [], listings: [], merges: [] };

/** The generated Rust names a node in a comment as `type (id)`, and ends a method with a brace at this depth. */
const NODE_COMMENT = /^\s*\/\/(\/)? (?:.*? )??(\S+ \([^()]*\))\.?$/;
const END_OF_METHOD = '    }';

export function classCode(program: Program): CodeView {
  const origins = new OriginTable();
  const listings = [rustListing(program, origins), bytecodeListing(program, origins)];
  return { merges: findMerges(program, origins), origins: origins.sites, listings };
}

export function materialCode(material: Material): CodeView {
  const table = new OriginTable();
  const listings = emitWgsl(material).map(({ file, text, origins }): Listing => {
    const lines = text.split('\n').map((line, index): CodeLine => {
      const origin = origins[index];
      return { text: line, owner: origin ? table.indexOf(origin) : undefined, parts: [] };
    });
    return { title: file, lines };
  });
  return { origins: table.sites, listings, merges: [] };
}

class OriginTable {
  readonly sites: Site[] = [];
  private readonly indexes = new Map<string, number>();

  indexOf(origin: Origin): number {
    return this.indexes.getOrInsertComputed(origin.id, () => this.sites.push(siteOf(origin)) - 1);
  }
}

function rustListing(program: Program, origins: OriginTable): Listing {
  const texts = emitRustClass(program).files[MAPPED_FILE].split('\n');
  const lines = texts.map((text): { text: string; owner?: number | undefined; parts: CodePart[] } => ({
    text,
    parts: [],
  }));
  const unitsBefore = ({ line, column }: TextPosition): number =>
    [...(texts[line - 1] ?? '')].slice(0, column - 1).join('').length;
  const named = new Map<string, number>();
  // An inner span comes after those around it, so the last span to cover a whole line is the line's owner.
  for (const { origin, start, end } of mapRustClass(program)) {
    const index = origins.indexOf(origin);
    named.set(`${origin.nodeType} (${origin.id})`, index);
    for (const [offset, line] of lines.slice(start.line - 1, end.line).entries()) {
      const indent = line.text.search(/\S|$/);
      const from = Math.max(offset === 0 ? unitsBefore(start) : 0, indent);
      const to = start.line + offset === end.line ? unitsBefore(end) : line.text.length;
      if (from === indent && to === line.text.length && from < to) line.owner = index;
      else if (from < to) line.parts.push([index, from, to]);
    }
  }
  // A comment belongs to the node that it names, wherever it stands. A method's head and end belong to the node that
  // its doc comment names.
  let methodOwner: number | undefined;
  for (const line of lines) {
    const [, isDoc, name = ''] = NODE_COMMENT.exec(line.text) ?? [];
    if (isDoc) methodOwner = named.get(name);
    line.owner = named.get(name) ?? line.owner ?? methodOwner;
    if (line.text === END_OF_METHOD) methodOwner = undefined;
  }
  return { title: 'Rust', lines };
}

function bytecodeListing(program: Program, origins: OriginTable): Listing {
  const lines: CodeLine[] = [];
  for (const { program: name, index, text, origin } of mapBytecode(program)) {
    if (index === 0 && lines.length > 0) lines.push({ text: '', parts: [] });
    if (index === 0) lines.push({ text: `${name}:`, parts: [] });
    lines.push({ text: `${String(index).padStart(4)}  ${text}`, owner: origins.indexOf(origin), parts: [] });
  }
  return { title: 'Bytecode', lines };
}

/** Where the optimiser shares a value, all that is left of the second node is a read of the first one's local. */
function findMerges(program: Program, origins: OriginTable): CodeView['merges'] {
  const merged = new Map<Origin, Origin>();
  for (const { block } of bodiesOf(program)) {
    forEachStatement(block, (statement) => {
      for (const operand of operandsOf(statement)) {
        forEachExpression(operand, (part) => {
          const isMerged =
            part.kind === 'local' &&
            part.origin.nodeType === part.local.origin.nodeType &&
            part.origin !== part.local.origin;
          if (isMerged) merged.set(part.origin, part.local.origin);
        });
      }
    });
  }
  return [...merged].map(([origin, into]) => [origins.indexOf(origin), origins.indexOf(into)]);
}
