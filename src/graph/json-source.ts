import type { JsonPath } from '../diagnostics/diagnostic.ts';
import { LineMap } from '../diagnostics/line-map.ts';
import { JsonIndex } from './json-index.ts';
import type { GraphSource } from './model.ts';

/** A file's text. Nothing is indexed until a place or a number's spelling is asked for. */
export class JsonSource implements GraphSource {
  spellingMattered = false;
  /** The files that were read along with this one, in which a diagnostic's path may lie. */
  readonly sidecars: GraphSource[] = [];
  private index: JsonIndex | undefined;
  private lines: LineMap | undefined;
  private readonly pendingMoves: [model: JsonPath, saved: JsonPath][] = [];
  private readonly moves = new Map<string, JsonPath>();
  readonly file: string;
  private readonly text: string;
  /** Where the JSON starts, after the header. */
  private readonly start: number;

  constructor(file: string, text: string, start: number) {
    this.file = file;
    this.text = text;
    this.start = start;
  }

  position(path: JsonPath): { line: number; column: number } {
    return this.positionAt(this.indexed().find(this.savedPath(path)).offset);
  }

  positionAt(offset: number): { line: number; column: number } {
    this.lines ??= new LineMap(this.text);
    return this.lines.position(offset);
  }

  numberText(path: JsonPath): string | undefined {
    this.spellingMattered = true;
    return this.indexed().numberText(this.savedPath(path));
  }

  /** Notes that what the model has at one path, the file has at another, as with a literal under a tag. */
  moved(model: JsonPath, saved: JsonPath): void {
    this.pendingMoves.push([model, saved]);
  }

  private indexed(): JsonIndex {
    this.index ??= new JsonIndex(this.text, this.start);
    return this.index;
  }

  private savedPath(path: JsonPath): JsonPath {
    for (const [model, saved] of this.pendingMoves.splice(0)) this.moves.set(keyOf(model), saved);
    for (let length = this.moves.size > 0 ? path.length : 0; length > 0; length--) {
      const saved = this.moves.get(keyOf(path.slice(0, length)));
      if (saved) return [...saved, ...path.slice(length)];
    }
    return path;
  }
}

function keyOf(path: JsonPath): string {
  return JSON.stringify(path.map(String));
}
