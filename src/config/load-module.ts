import { readFileSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Jiti } from 'jiti';
import { hashText } from '../cache/hash.ts';
import { statOf } from '../cache/stamp.ts';
import { loadValue, saveValue } from '../cache/store.ts';
import { packagePath } from '../platform/package-files.ts';
import { definePlugin } from '../plugins/plugin.ts';
import { defineConfig } from './types.ts';

const PACKAGE_NAME = 'pulsar-blueprints';
/**
 * The running copy answers for the package, so it need not be installed in the game's repo. Most modules want only the
 * two functions that give types, so the rest of the library is loaded when something first asks for it.
 */
const OWN_PACKAGE = new Proxy<Record<PropertyKey, unknown>>(
  { __esModule: true, defineConfig, definePlugin },
  {
    // Awaiting an import asks for `then`.
    get: (definers, key): unknown => (key in definers || key === 'then' ? definers : library())[key],
    has: (_, key): boolean => key in library(),
    ownKeys: (): string[] => Object.keys(library()),
    getOwnPropertyDescriptor: (_, key): PropertyDescriptor | undefined =>
      key in library() ? { value: library()[key], enumerable: true, configurable: true } : undefined,
  },
);
/** Types are compared by identity, so a plugin must get the toolkit of the copy that runs it. */
const SUBPATHS = new Map<string, () => Promise<unknown>>([
  [`${PACKAGE_NAME}/toolkit`, (): Promise<unknown> => import('../toolkit/index.ts')],
  [`${PACKAGE_NAME}/plugins/house-rules`, (): Promise<unknown> => import('../plugins/house-rules.ts')],
  [`${PACKAGE_NAME}/plugins/markdown`, (): Promise<unknown> => import('../plugins/markdown.ts')],
]);
const INSTALLED = /[\\/]node_modules[\\/]/;
const EXTENSIONS = ['', '.ts', '.mts', '.js', '.mjs', '.json', '/index.ts', '/index.js'];
const PARAMETERS = ['exports', 'module', 'require', '__filename', '__dirname', 'jitiImport', 'jitiESMResolve'];
/** The lines that the function's head takes in a stack trace. */
const WRAPPER_LINES = 2;
const AsyncFunction = (async (): Promise<void> => {}).constructor as FunctionConstructor;

/** A module of the user's that did not parse, or that threw. */
export class ModuleError extends Error {
  readonly file: string;
  readonly position: { line: number; column: number } | undefined;

  constructor(message: string, file: string, position: { line: number; column: number } | undefined) {
    super(message);
    this.file = file;
    this.position = position;
  }
}

/**
 * Evaluates a user's TypeScript or JavaScript module, and those that it imports by path, afresh. Only their transpiled
 * text is cached: a config may read the environment, and loading jiti takes longer than a build with nothing to do.
 */
export class ModuleLoader {
  /** The absolute paths of the user's files that were read, also when loading failed. */
  readonly files: string[] = [];
  /** The text of those that were evaluated here. */
  readonly sources = new Map<string, string>();
  private readonly modules = new Map<string, { exports: unknown }>();
  private readonly root: string;
  readonly mayWriteCache: boolean;

  constructor(root: string, mayWriteCache = true) {
    this.root = root;
    this.mayWriteCache = mayWriteCache;
  }

  async load(file: string): Promise<unknown> {
    const known = this.modules.get(file);
    if (known) return known.exports;
    const module = { exports: {} };
    this.modules.set(file, module);
    this.note(file);
    try {
      const source = readFileSync(file, 'utf8');
      this.sources.set(file, source);
      if (file.endsWith('.json')) module.exports = JSON.parse(source);
      else await this.evaluate(file, await this.transpile(file, source), module);
      assertParsed(file, module.exports);
      return module.exports;
    } catch (error) {
      if (error instanceof ModuleError) throw error;
      const message = error instanceof Error ? error.message.replace(/\nRequire stack:.*/s, '') : String(error);
      throw new ModuleError(message, file, positionInStack(error, file));
    }
  }

  /** Loads a module that the config names by its path from the root, or by its package's name. */
  async loadEntry(name: string): Promise<unknown> {
    const subpath = SUBPATHS.get(name);
    if (subpath) return subpath();
    const path = resolve(this.root, name);
    const isPath = name.startsWith('.') || isAbsolute(name);
    const file =
      findModule(path) ?? (isPath ? undefined : await resolvePackage(name, resolve(this.root, 'package.json')));
    if (file) return this.load(file);
    // So that the watcher sees it appear.
    this.files.push(path);
    throw new Error('there is no such file or package.');
  }

  /**
   * Node loads these, and a hook notes each file that it reaches, also if one of them throws. The user's own files then
   * leave Node's cache, so that the next load is afresh too.
   */
  private require(name: string, importer: string): unknown {
    const requireHere = requireFrom(importer);
    const reached = new Set<string>();
    const hooks = process.getBuiltinModule('node:module').registerHooks({
      resolve: (specifier, context, next) => {
        const resolved = next(specifier, context);
        if (resolved.url.startsWith('file:')) reached.add(fileURLToPath(resolved.url));
        return resolved;
      },
    });
    try {
      return requireHere(name);
    } finally {
      hooks.deregister();
      for (const file of reached) {
        this.note(file);
        if (!INSTALLED.test(file)) delete requireHere.cache[file];
      }
    }
  }

  private note(file: string): void {
    if (!this.files.includes(file)) this.files.push(file);
  }

  private async evaluate(file: string, code: string, module: { exports: unknown }): Promise<void> {
    await new AsyncFunction(...PARAMETERS, `${code}\n//# sourceURL=${encodeURI(file)}`)(
      module.exports,
      module,
      (name: string) => (name === PACKAGE_NAME ? OWN_PACKAGE : this.require(name, file)),
      file,
      dirname(file),
      (name: string) => this.import(name, file),
      (name: string) => pathToFileURL(requireFrom(file).resolve(name)).href,
    );
  }

  private async import(name: string, importer: string): Promise<unknown> {
    if (name === PACKAGE_NAME) return OWN_PACKAGE;
    const subpath = SUBPATHS.get(name);
    if (subpath) return subpath();
    const local = name.startsWith('.') ? findModule(resolve(dirname(importer), name)) : undefined;
    if (local) return this.load(local);
    const builtIn = process.getBuiltinModule(name);
    if (builtIn) return builtIn;
    // A package of the same workspace is the user's code too.
    const file = await resolvePackage(name, importer);
    if (file && !INSTALLED.test(file)) return this.load(file);
    for (const manifest of (await import('./package-manifests.ts')).packageManifests(name, importer))
      this.note(manifest);
    return (await jitiFor(importer)).import(name);
  }

  private async transpile(file: string, source: string): Promise<string> {
    const name = `modules/${hashText(file)}`;
    const cached = loadValue<{ source: string; code: string }>(this.root, name, file);
    if (cached?.source === source) return cached.code;
    const options = { source, filename: file, ts: /\.[cm]?ts$/.test(file), async: true, retainLines: true };
    const code = (await jitiFor(file)).transform(options);
    if (this.mayWriteCache) saveValue(this.root, name, file, { source, code });
    return code;
  }
}

function requireFrom(file: string): NodeJS.Require {
  return process.getBuiltinModule('node:module').createRequire(file);
}

function library(): Record<PropertyKey, unknown> {
  const file = packagePath('dist/bundle/index.js');
  return requireFrom(file)(file);
}

/** jiti's own cache is off, since it would be written inside node_modules. */
async function jitiFor(file: string): Promise<Jiti> {
  return (await import('jiti')).createJiti(file, { fsCache: false });
}

async function resolvePackage(name: string, importer: string): Promise<string | undefined> {
  const url = (await jitiFor(importer)).esmResolve(name, { try: true });
  return url?.startsWith('file:') ? realpathSync(new URL(url)) : undefined;
}

/** jiti turns a module that does not parse into one that exports the reason. */
function assertParsed(file: string, exports: unknown): void {
  const failure: { message: string; line: number; column: number } | undefined = Object(exports).__JITI_ERROR__;
  if (failure) throw new ModuleError(failure.message.trim(), file, { line: failure.line, column: failure.column + 1 });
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
