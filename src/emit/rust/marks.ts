import type { Origin } from '../../ir/program.ts';

/*
 * To map a class, the emitter runs again and brackets what each node became with control characters. They cannot be
 * confused with a user's text, which is escaped. A normal build has no `Marks`, and pays nothing.
 */

export const MARK_OPEN = '\x01';
export const MARK_BODY = '\x02';
export const MARK_CLOSE = '\x03';

export interface Mark {
  readonly origin: Origin;
  readonly pin: string | null;
}

export class Marks {
  private readonly all: Mark[] = [];

  /** Starts a span that `MARK_CLOSE` ends. */
  open(origin: Origin, pin: string | null): string {
    return MARK_OPEN + (this.all.push({ origin, pin }) - 1) + MARK_BODY;
  }

  /** The mark whose number stands between `MARK_OPEN` and `MARK_BODY`. */
  at(number: string): Mark {
    const mark = this.all[Number(number)];
    if (!mark) throw new Error(`There is no mark ${number}.`);
    return mark;
  }

  wrap(text: string, origin: Origin, pin: string | null): string {
    return this.open(origin, pin) + text + MARK_CLOSE;
  }
}
