import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { BenchProject, ratioOf, timeBareNode, timeProcess } from './project.ts';
import type { Row } from './row.ts';

/*
 * General task runners on the same 1,000 classes, with one cached task for each. The task only copies the file, so
 * these rows show the runner's own cost: a real compiler would add to it. They take minutes, and run only for a runner
 * that is in this repo's node_modules, or in the one that TASK_RUNNERS names.
 */

const MODULES = process.env.TASK_RUNNERS ?? fileURLToPath(new URL('../node_modules', import.meta.url));
const COPY = 'cp graph_save.json out.json';
const RUNS = 3;

interface Runner {
  readonly name: string;
  readonly command: readonly string[];
  readonly env: Record<string, string>;
  readonly rootFiles: Record<string, object>;
  classFiles(name: string): Record<string, object>;
}

const RUNNERS: Runner[] = [
  {
    name: 'Turborepo',
    command: ['turbo', 'run', 'build', '--output-logs=none'],
    env: { TURBO_TELEMETRY_DISABLED: '1', TURBO_NO_UPDATE_NOTIFIER: '1' },
    rootFiles: {
      'package.json': { name: 'game', packageManager: 'npm@10.0.0', workspaces: ['assets/blueprints/*'] },
      'package-lock.json': { name: 'game', lockfileVersion: 3, packages: {} },
      'turbo.json': { tasks: { build: { inputs: ['graph_save.json'], outputs: ['out.json'] } } },
    },
    classFiles: (name) => ({ 'package.json': { name, scripts: { build: COPY } } }),
  },
  {
    name: 'Nx',
    command: ['nx', 'run-many', '-t', 'build', '--output-style=static'],
    env: { NX_DAEMON: 'false', NX_USE_LOCAL: 'true', NX_NO_CLOUD: 'true', NX_TUI: 'false' },
    rootFiles: { 'package.json': { name: 'game' }, 'nx.json': { analytics: false } },
    classFiles: (name) => {
      const files = { inputs: ['{projectRoot}/graph_save.json'], outputs: ['{projectRoot}/out.json'] };
      const build = { command: COPY, options: { cwd: '{projectRoot}' }, cache: true, ...files };
      return { 'project.json': { name, targets: { build } } };
    },
  },
];

export function taskRunnerRows(size = 1000): Row[] {
  return RUNNERS.filter(({ command }) => existsSync(join(MODULES, '.bin', command[0]!))).flatMap((runner) => {
    const project = new BenchProject(size);
    try {
      return measure(runner, project);
    } finally {
      project.remove();
    }
  });
}

function measure({ name, command, env, rootFiles, classFiles }: Runner, project: BenchProject): Row[] {
  const { root, size } = project;
  const write = (folder: string, files: Record<string, object>) => {
    for (const [file, content] of Object.entries(files)) writeFileSync(join(folder, file), JSON.stringify(content));
  };
  write(root, rootFiles);
  for (let index = 0; index < size; index++) write(project.folderOf(index), classFiles(`class${index}`));
  // A real folder, so that whatever the runner writes in node_modules stays in the project.
  const link = join(root, 'node_modules', command[0]!);
  mkdirSync(dirname(link));
  symlinkSync(join(MODULES, command[0]!), link, 'junction');
  writeFileSync(join(root, '.gitignore'), 'node_modules\nout.json\n.nx\n.turbo\n');
  timeProcess(['git', 'init', '--quiet'], root);
  timeProcess(['git', 'add', '.'], root);
  timeProcess(
    ['git', '-c', 'user.name=bench', '-c', 'user.email=', 'commit', '--quiet', '-m', 'Add the classes'],
    root,
  );

  const run = () => timeProcess([join(MODULES, '.bin', command[0]!), ...command.slice(1)], root, env).ms;
  const changed = () => {
    project.edit();
    return run();
  };
  run();
  const classes = `${size.toLocaleString('en')} classes`;
  return [
    { work: `${name}: nothing changed, ${classes}`, against: 'node -e 0', ...ratioOf(RUNS, run, timeBareNode) },
    { work: `${name}: one class changed, ${classes}`, against: 'node -e 0', ...ratioOf(RUNS, changed, timeBareNode) },
  ];
}
