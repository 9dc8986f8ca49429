import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { execaSync } from 'execa';
import glob from 'fast-glob';
import { physicsProject } from '../bench/physics.ts';
import { unitClass } from '../bench/save.ts';
import { TYPE_FILES } from '../bench/structs.ts';
import { workloads } from '../bench/workloads.ts';
import { hostCalls } from '../tests/bytecode/extended-classes.ts';
import { CASES } from '../tests/rust/cases.ts';

/** A Rust program that needs a generated crate before clippy can read it. */
interface Game {
  folder: string;
  classes?: readonly { name: string; text: string }[];
  nodes?: string[];
  /** More of the project, as text by path. */
  files?: Record<string, string>;
}

const GAMES: Game[] = [
  { folder: 'examples/siege' },
  { folder: 'bench/native', classes: workloads().flatMap(({ classes }) => classes), files: TYPE_FILES },
  { folder: 'bench/vm', classes: workloads().flatMap(({ classes }) => classes), files: TYPE_FILES },
  { folder: 'bench/save', classes: [unitClass()] },
  { folder: 'tests/saves/game' },
  { folder: 'bench/physics', files: physicsProject() },
  {
    folder: 'tests/bytecode/probe',
    classes: [{ name: 'HostCalls', text: hostCalls(false).graph.save() }],
    nodes: ['nodes'],
  },
  { folder: 'tests/rust/workspace', classes: CASES, nodes: ['rules'] },
];

function run(cwd: string, program: string, ...args: string[]) {
  console.log(`${program} ${args.slice(0, 4).join(' ')}`);
  execaSync(program, args, { cwd, stdio: 'inherit' });
}

function clippy(cwd: string, ...args: string[]) {
  run(cwd, 'cargo', 'clippy', '--quiet', ...args, '--', '-D', 'warnings');
}

function lintGame({ folder, classes = [], nodes, files = {} }: Game) {
  const root = mkdtempSync(join(tmpdir(), 'pulsar-lint-'));
  try {
    cpSync(folder, root, { recursive: true, filter: (path) => !/[\\/](target|generated|\.pulsar-cache)$/.test(path) });
    if (nodes) writeFileSync(join(root, 'pulsar.config.ts'), `export default ${JSON.stringify({ nodes })};`);
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
    for (const { name, text } of classes) {
      mkdirSync(join(root, `assets/blueprints/${name}.class`), { recursive: true });
      writeFileSync(join(root, `assets/blueprints/${name}.class/graph_save.json`), text);
    }
    execaSync(process.execPath, [resolve('bin/pulsar.js'), 'build', '--release', '--no-cargo'], { cwd: root });
    const manifests = glob.sync('**/Cargo.toml', { cwd: folder, ignore: ['**/target', '**/generated'] });
    const members = JSON.parse(
      execaSync('cargo', ['metadata', '--no-deps', '--format-version=1'], { cwd: root }).stdout,
    );
    const own = manifests.map((manifest) => /^name = "(.*)"/m.exec(readFileSync(join(folder, manifest), 'utf8'))?.[1]);
    const packages = members.packages.map(({ name }) => name).filter((name) => own.includes(name));
    clippy(root, '--no-deps', ...packages.map((name) => `--package=${name}`));
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

const sources = glob.sync('{templates,runtime,examples,bench,tests}/**/*.rs', {
  ignore: ['**/target', '**/generated', '**/.pulsar-cache'],
});
// Through stdin, since a template may declare a module that only exists once it has been generated.
const unformatted = sources.filter((file) => {
  const input = readFileSync(file, 'utf8');
  const args = ['--edition=2024', '--config-path=runtime/rustfmt.toml'];
  return execaSync('rustfmt', args, { input, stripFinalNewline: false }).stdout !== input;
});
if (unformatted.length > 0) throw new Error(`rustfmt would change:\n${unformatted.join('\n')}`);

clippy('runtime', '--workspace', '--all-targets', '--all-features');
// The features with no C code, which would need a compiler for Windows.
clippy('runtime', '--package=pulsar-runtime', '--target=x86_64-pc-windows-gnu', '--features=headless,files,which');
clippy('tests/shaders/validator');
GAMES.forEach(lintGame);
