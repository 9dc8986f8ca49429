import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Jiti } from 'jiti';
import { statOf } from '../cache/stamp.ts';
import { loadValue, saveValue } from '../cache/store.ts';
import { hashValue } from '../cache/value-hash.ts';
import { defineConfig } from './config-types.ts';
import { packagePath } from './package-files.ts';

const PACKAGE_NAME = 'pulsar-blueprints';
const EXTENSIONS = ['', '.ts', '.mts', '.js', '.mjs', '.json', '/index.ts', '/index.js'];
const PARAMETERS = ['exports', 'module', 'require', '__filename', '__dirname', 'jitiImport', 'jitiESMResolve'];
/** The lines that the function's head takes in a stack trace. */
const WRAPPER_LINES = 2;
const AsyncFunction = (async (): Promise<void> => {}).constructor as FunctionConstructor;

/** A module of the user's that did not parse, or that threw. */
export class ModuleError extends Error {
  constructor(
    message: string,
    readonly file: string,
    readonly position: { line: number; column: number } | undefined,
  ) {
    super(message);
  }
}

/**
 * Evaluates a user's TypeScript or JavaScript module, and those that it imports by path, afresh. Only their transpiled
 * text is cached: a config may read the environment, and loading jiti takes longer than a build with nothing to do.
 */
export class ModuleLoader {
  /** The absolute paths of the user's files that were read, also when loading failed. */
  readonly files: string[] = [];
  private readonly modules = new Map<string, { exports: unknown }>();

  constructor(
    private readonly root: string,
    private readonly mayWriteCache = true,
  ) {}

  async load(file: string): Promise<unknown> {
    const known = this.modules.get(file);
    if (known) return known.exports;
    const module = { exports: {} };
    this.modules.set(file, module);
    this.files.push(file);
    try {
      const source = readFileSync(file, 'utf8');
      if (file.endsWith('.json')) module.exports = JSON.parse(source);
      else await this.evaluate(file, await this.transpile(file, source), module);
      return module.exports;
    } catch (error) {
      if (error instanceof ModuleError) throw error;
      const message = error instanceof Error ? error.message.split('\nRequire stack:')[0]! : String(error);
      throw new ModuleError(message, file, positionInStack(error, file));
    }
  }

  private async evaluate(file: string, code: string, module: { exports: unknown }): Promise<void> {
    const requireFrom = (): NodeJS.Require => process.getBuiltinModule('node:module').createRequire(file);
    await new AsyncFunction(...PARAMETERS, `${code}\n//# sourceURL=${encodeURI(file)}`)(
      module.exports,
      module,
      (name: string) => (name === PACKAGE_NAME ? { defineConfig } : requireFrom()(name)),
      file,
      dirname(file),
      (name: string) => this.import(name, file, code),
      (name: string) => process.getBuiltinModule('node:url').pathToFileURL(requireFrom().resolve(name)).href,
    );
  }

  private async import(name: string, importer: string, importerCode: string): Promise<unknown> {
    // The running copy answers, so the package need not be installed in the game's repo.
    if (name === PACKAGE_NAME) {
      const needsMore = /_pulsarBlueprints\d*\.(?!defineConfig\b)|Wildcard\(await jitiImport\("pulsar-b/.test(
        importerCode,
      );
      return needsMore ? (await jitiFor(importer)).import(packagePath('dist/bundle/index.js')) : { defineConfig };
    }
    const local = name.startsWith('.') ? findModule(resolve(dirname(importer), name)) : undefined;
    if (local) return this.load(local);
    return process.getBuiltinModule(name) ?? (await jitiFor(importer)).import(name);
  }

  private async transpile(file: string, source: string): Promise<string> {
    const name = `modules/${hashValue(file)}`;
    const cached = loadValue<{ source: string; code: string }>(this.root, name, file);
    if (cached?.source === source) return cached.code;
    const options = { source, filename: file, ts: /\.[cm]?ts$/.test(file), async: true, retainLines: true };
    const code = (await jitiFor(file)).transform(options);
    const failure = /^exports\.__JITI_ERROR__ = (.*)/.exec(code);
    if (failure) {
      const { message, line, column } = JSON.parse(failure[1]!);
      throw new ModuleError(message.trim(), file, { line, column: column + 1 });
    }
    if (this.mayWriteCache) saveValue(this.root, name, file, { source, code });
    return code;
  }
}

/** jiti's own cache is off, since it would be written inside node_modules. */
async function jitiFor(file: string): Promise<Jiti> {
  return (await import('jiti')).createJiti(file, { fsCache: false });
}

function findModule(path: string): string | undefined {
  const candidates = [...EXTENSIONS.map((extension) => path + extension), path.replace(/js$/, 'ts')];
  return candidates.find((candidate) => statOf(candidate)?.isFile());
}

/** Transpiling keeps lines, but not columns. */
function positionInStack(error: unknown, file: string): ModuleError['position'] {
  const line = Number.parseInt((error as Error | null)?.stack?.split(`${encodeURI(file)}:`)[1] ?? '', 10);
  return Number.isNaN(line) ? undefined : { line: line - WRAPPER_LINES, column: 1 };
}
