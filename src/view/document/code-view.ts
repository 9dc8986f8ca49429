import type { MacroCall } from '../../diagnostics/diagnostic.ts';
import { mapBytecode } from '../../emit/bytecode/source-map.ts';
import { emitRustClass, MAPPED_FILE, mapRustClass, type TextPosition } from '../../emit/rust/index.ts';
import { emitWgsl } from '../../emit/wgsl/emit.ts';
import type { Material } from '../../ir/material.ts';
import type { Origin, Program } from '../../ir/program.ts';
import type { CodeOrigin, CodeSpan, CodeView, Listing } from '../model.ts';

export const NO_CODE: CodeView = { origins: [], listings: [] };

export function classCode(program: Program): CodeView {
  const origins = new OriginTable();
  const listings = [rustListing(program, origins), bytecodeListing(program, origins)];
  return { origins: origins.all, listings };
}

export function materialCode(material: Material): CodeView {
  const table = new OriginTable();
  const listings = emitWgsl(material).map(({ file, text, origins }): Listing => {
    const lines = text.split('\n');
    const spans = origins.flatMap((origin, line): CodeSpan[] =>
      origin ? [[table.placeOf(origin), line, 0, line, lines[line]!.length]] : [],
    );
    return { title: file, lines, spans };
  });
  return { origins: table.all, listings };
}

class OriginTable {
  readonly all: CodeOrigin[] = [];
  private readonly places = new Map<string, number>();

  placeOf({ id, graph, node, call: innermost }: Origin): number {
    if (!this.places.has(id)) {
      const calls: MacroCall[] = [];
      for (let call = innermost; call; call = call.call) calls.unshift({ graph: call.graph, node: call.node });
      this.places.set(id, this.all.push({ graph, node, calls }) - 1);
    }
    return this.places.get(id)!;
  }
}

function rustListing(program: Program, origins: OriginTable): Listing {
  const lines = emitRustClass(program).files[MAPPED_FILE]!.split('\n');
  const inUnits = ({ line, column }: TextPosition): [number, number] => [
    line - 1,
    [...lines[line - 1]!].slice(0, column - 1).join('').length,
  ];
  const spans = mapRustClass(program).map(
    ({ origin, start, end }): CodeSpan => [origins.placeOf(origin), ...inUnits(start), ...inUnits(end)],
  );
  return { title: 'Rust', lines, spans };
}

function bytecodeListing(program: Program, origins: OriginTable): Listing {
  const lines: string[] = [];
  const spans: CodeSpan[] = [];
  for (const { program: name, index, text, origin } of mapBytecode(program)) {
    if (index === 0) lines.push(...(lines.length > 0 ? [''] : []), `${name}:`);
    const code = `${String(index).padStart(4)}  ${text}`;
    const line = lines.push(code) - 1;
    spans.push([origins.placeOf(origin), line, 0, line, code.length]);
  }
  return { title: 'Bytecode', lines, spans };
}
