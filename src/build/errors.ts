import type { Diagnostic } from '../diagnostics/diagnostic.ts';

/** Stops a command for a reason that the user can mend. It is shown as a message, never with a stack trace. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly exitCode: 1 | 2 = 1,
    readonly diagnostics: readonly Diagnostic[] = [],
  ) {
    super(message);
  }
}

/** Wrong arguments, or a wrong config. */
export class UsageError extends UserError {
  constructor(message: string, diagnostics: readonly Diagnostic[] = []) {
    super(message, 2, diagnostics);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
