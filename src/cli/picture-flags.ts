import type { Flags } from './command.ts';

/** Those that `graph` and `diff` share. */
export const PICTURE_FLAGS = {
  out: { type: 'string', describe: 'Write a page that needs no server (.html) or a picture (.svg)', alias: 'o' },
  theme: { type: 'string', describe: 'The colours of an .svg', choices: ['dark', 'light'], default: 'dark' },
} as const satisfies Flags;
