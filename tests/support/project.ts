import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import glob from 'fast-glob';

export const PULSAR_BIN = fileURLToPath(new URL('../../bin/pulsar.js', import.meta.url));

/** Text and bytes are written as they are, anything else as JSON. */
export type FileContent = string | Uint8Array | object;

export function temporaryFolder() {
  return mkdtempSync(join(process.env.PULSAR_TEST_FOLDER!, 'project-'));
}

export const classFile = (name: string) => `assets/blueprints/${name}.class/graph_save.json`;
export const bytecodeFile = (name: string) => `assets/blueprints/${name}.class/events/.build/bytecode.json`;

/** A game repo in a temporary folder, and the real command line run inside it. */
export class TestProject {
  readonly root;

  constructor(files: Record<string, FileContent> = {}, root = temporaryFolder()) {
    this.root = root;
    for (const [file, content] of Object.entries(files)) this.write(file, content);
  }

  path(file: string) {
    return join(this.root, file);
  }

  write(file: string, content: FileContent) {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    mkdirSync(dirname(this.path(file)), { recursive: true });
    writeFileSync(this.path(file), isRaw ? content : JSON.stringify(content, null, 2));
  }

  writeClass(name: string, graph: FileContent) {
    this.write(classFile(name), graph);
  }

  read(file: string) {
    return readFileSync(this.path(file), 'utf8');
  }

  exists(file: string) {
    return existsSync(this.path(file));
  }

  remove(file: string) {
    rmSync(this.path(file), { recursive: true });
  }

  rename(from: string, to: string) {
    mkdirSync(dirname(this.path(to)), { recursive: true });
    renameSync(this.path(from), this.path(to));
  }

  /** The files that match, sorted, without the cache. */
  list(pattern = '**') {
    return glob.sync(pattern, { cwd: this.root, dot: true, ignore: ['.pulsar-cache/**'] }).sort();
  }

  private spawn(args: string[], env?: Record<string, string>) {
    return execa(process.execPath, [PULSAR_BIN, ...args], {
      cwd: this.root,
      reject: false,
      env: { NO_COLOR: '1', ...env },
    });
  }

  async run(args: string[], env?: Record<string, string>) {
    const { exitCode, stdout, stderr } = await this.spawn(args, env);
    return { exitCode, stdout, stderr };
  }

  /** Runs with `--format json`, and gives the printed object with the exit status. */
  async json(args: string[], env?: Record<string, string>) {
    const { exitCode, stdout, stderr } = await this.run([...args, '--format', 'json'], env);
    if (stdout === '') throw new Error(`pulsar exited with ${exitCode} and printed no JSON:\n${stderr}`);
    return { exitCode, ...JSON.parse(stdout) };
  }

  /** Starts a command that keeps running, such as a watcher. The caller must `stop` it. */
  start(args: string[], env?: Record<string, string>) {
    const child = this.spawn(args, env);
    const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    return {
      pid: child.pid!,
      async nextLine(): Promise<string> {
        const { done, value } = await lines.next();
        if (done) throw new Error(`pulsar ended:\n${(await child).stderr}`);
        return value;
      },
      async stop(signal: NodeJS.Signals = 'SIGINT') {
        child.kill(signal);
        const { exitCode, stdout, stderr } = await child;
        return { exitCode, stdout, stderr };
      },
    };
  }
}
