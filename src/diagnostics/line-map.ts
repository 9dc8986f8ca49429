/** The lines of a text. Lines and columns count from 1; columns are UTF-16 units, and a byte order mark has none. */
export class LineMap {
  private readonly starts: number[];
  private readonly text: string;

  constructor(text: string) {
    this.text = text;
    this.starts = [text.startsWith('\uFEFF') ? 1 : 0];
    const lineBreak = /\r\n?|\n/g;
    while (lineBreak.test(text)) this.starts.push(lineBreak.lastIndex);
  }

  position(offset: number): { line: number; column: number } {
    let low = 0;
    let high = this.starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: Math.max(offset - this.starts[low]!, 0) + 1 };
  }

  /** A line with its line break, if the text has that many. */
  line(line: number): string | undefined {
    const start = this.starts[line - 1];
    return start === undefined ? undefined : this.text.slice(start, this.starts[line]);
  }
}
