import type { Body, Origin } from '../../ir/program.ts';

/** Where an instruction came from. */
export interface Site {
  readonly origin: Origin;
  /** The input pin whose literal it spells, or the output pin whose value it keeps. */
  readonly pin: string | null;
}

/** A jump to a body that is copied into the same program, which jumps back to `label`. */
export interface LocalCall {
  readonly callee: Body;
  readonly label: number;
}

/** A run of instructions, each on a line that ends in a comma. */
export interface Code {
  readonly text: string;
  /** One for each instruction when a source map is wanted, else none. */
  readonly sites: readonly Site[];
  readonly calls: readonly LocalCall[];
}
