import { execa } from 'execa';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };

/** The address has been printed, so a machine with no browser needs no error. */
export function openBrowser(url: string): void {
  const options = { detached: true, cleanup: false, stdio: 'ignore', reject: false } as const;
  execa(OPENERS[process.platform] ?? 'xdg-open', [url], options).nodeChildProcess.unref();
}
