import type { Diagnostic } from '../diagnostics/diagnostic.ts';

/** Stops a command for a reason that the user can mend. It is shown as a message, never with a stack trace. */
export class UserError extends Error {
  readonly exitCode: 1 | 2;
  /** The causes, and the folder that their files are relative to. */
  readonly details: { readonly root: string; readonly diagnostics: readonly Diagnostic[] } | undefined;

  constructor(
    message: string,
    exitCode: 1 | 2 = 1,
    details?: { readonly root: string; readonly diagnostics: readonly Diagnostic[] },
  ) {
    super(message);
    this.exitCode = exitCode;
    this.details = details;
  }
}

/** Wrong arguments, or a wrong config. */
export class UsageError extends UserError {
  constructor(message: string, details?: UserError['details']) {
    super(message, 2, details);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** What the system said, without the call and the absolute path that Node adds: `no space left on device (ENOSPC)`. */
export function systemReason(error: unknown): string {
  const [, code, reason] = /^(E[A-Z]+): ([^,]+)/.exec(messageOf(error)) ?? [];
  return code ? `${reason} (${code})` : messageOf(error);
}
