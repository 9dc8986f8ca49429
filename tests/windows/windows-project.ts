import { closeSync, mkdtempSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect } from 'vitest';
import { type FileContent, TestProject, temporaryFolder } from '../support/project.ts';

export const HOME = process.env.PULSAR_WINDOWS_HOME!;
export const SECOND_DRIVE = join(process.env.WINEPREFIX!, 'drive_d');
/** The same folder as `HOME`, as Windows programs name it. */
const WINDOWS_HOME = 'C:\\Jeux vidéo';
export const PULSAR = `${WINDOWS_HOME}\\node_modules\\pulsar-blueprints\\bin\\pulsar.js`;

/** A game repo on a path with spaces and accents, whose commands run in Node for Windows. */
export class WindowsProject extends TestProject {
  constructor(files: Record<string, FileContent> = {}) {
    super(files, mkdtempSync(join(HOME, 'Épée du roi ')));
  }

  /** Node under Wine cannot write to a Unix pipe, so its output goes to files. */
  node(args: string[], env: Record<string, string> = {}) {
    const folder = temporaryFolder();
    const [out, err] = ['out', 'err'].map((name) => openSync(join(folder, name), 'w'));
    const child = execa('wine', [join(HOME, 'node.exe'), ...args], {
      cwd: this.root,
      env: { NO_COLOR: '1', ...env },
      stdio: ['ignore', out, err],
      reject: false,
    });
    [out, err].forEach(closeSync);
    const read = (name: string) => readFileSync(join(folder, name), 'utf8').trimEnd();
    const ended = child.then(({ exitCode }) => ({ exitCode, stdout: read('out'), stderr: read('err') }));
    return { child, ended, stdout: () => read('out') };
  }

  override run(args: string[], env?: Record<string, string>) {
    return this.node([PULSAR, ...args], env).ended;
  }

  /** Starts the watcher. `next` waits for a report that matches, and skips those before it. */
  watch() {
    const { child, ended, stdout } = this.node([PULSAR, 'build', '--watch', '--format', 'json']);
    let seen = 0;
    const reports = () => (stdout().match(/^\{.*\}$/gm) ?? []).map((line) => JSON.parse(line));
    return {
      async next(report: object) {
        await expect.poll(() => reports().slice(seen)).toContainEqual(expect.objectContaining(report));
        seen = reports().length;
      },
      async [Symbol.asyncDispose]() {
        child.kill('SIGKILL');
        await ended;
      },
    };
  }
}
