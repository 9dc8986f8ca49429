import { rmSync } from 'node:fs';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { build } from '../../src/build/build.ts';
import { clean } from '../../src/build/clean.ts';
import { loadConfig } from '../../src/config/config.ts';
import { init } from '../../src/init/init.ts';
import { greeter, projectOf } from '../build/classes.ts';
import { Dice } from '../random/dice.ts';
import { classFile, temporaryFolder } from '../support/project.ts';
import { seeds } from './seeds.ts';

const STEPS = 14;
const CONFIGS = ['pulsar.config.ts', 'server.config.ts'];
const NAMES = ['Door', 'door', 'Bell', 'Gate'];
const CRATES = ['generated', 'code', 'crates/scripts'];
const PAGES = ['docs/classes', 'docs', 'site/api/classes'];

/** Paths beside outputs, and the very paths of outputs. Only those that the engine generates too are left out. */
function foreignPath(dice: Dice) {
  const name = dice.pick(NAMES);
  const inCrate = ['.gitignore', 'rustfmt.toml', 'README.md', 'src/main.rs', 'src/lib.rs', 'Cargo.lock'];
  const inModule = ['mod.rs', 'helpers.rs', 'events/more.rs'].map(
    (file) => `src/classes/${name.toLowerCase()}/${file}`,
  );
  return dice.pick([
    `${dice.pick(CRATES)}/${dice.pick([...inCrate, ...inModule])}`,
    `${dice.pick(PAGES)}/${dice.pick(['README.md', `${name}/README.md`, `${name}/notes.md`])}`,
    `assets/blueprints/${name}.class/events/${dice.pick(['mod.rs', '.build/notes.txt', '.build/bytecode.json.tmp'])}`,
    `target/pulsar/${dice.pick(['scripts/other-language/module.json', 'notes.txt'])}`,
    `.pulsar/${dice.pick(['asset_ids.json', 'project/physics.toml', 'manifest'])}`,
  ]);
}

function randomConfig(dice: Dice) {
  const hasPlugin = dice.chance(70);
  const config = {
    sources: ['assets/blueprints/**', ...(dice.chance(30) ? [`!**/${dice.pick(NAMES)}.class/**`] : [])],
    targets: [dice.pick(['bytecode', 'engine']), ...(hasPlugin ? ['markdown'] : [])],
    rust: { outDir: dice.pick(CRATES) },
    plugins: hasPlugin ? [['pulsar-blueprints/plugins/markdown', { outDir: dice.pick(PAGES) }]] : [],
  };
  return `export default ${JSON.stringify(config)};`;
}

let repository: string;
beforeAll(async () => {
  repository = temporaryFolder();
  await execa('git', ['init', '--quiet', '--bare', repository]);
});

test.each(seeds(60))(
  "history %i: no command loses anybody else's file, and clean leaves none of ours",
  async (seed) => {
    const dice = new Dice(seed);
    const project = projectOf({ Door: greeter(), Bell: greeter() });
    const { root } = project;
    for (const file of CONFIGS) project.write(file, randomConfig(dice));
    const foreign = new Set<string>();
    const log: string[] = [];
    const cleanUp = async (config: string) => clean(await loadConfig({ root, config }));

    for (let step = 0; step < STEPS; step++) {
      const kind = dice.weighted({ lay: 8, build: 8, config: 3, rename: 2, edit: 2, clean: 1, init: 1, forget: 2 });
      const config = dice.pick(CONFIGS);
      const [name, other] = [dice.pick(NAMES), dice.pick(NAMES)];
      log.push(`${kind} (${config}, ${name}, ${other})`);
      if (kind === 'lay') {
        const file = foreignPath(dice);
        log.push(file);
        if (!project.exists(file)) project.write(file, `# ${file}\n`);
        if (project.read(file) === `# ${file}\n`) foreign.add(file);
      } else if (kind === 'build') {
        const mode = dice.weighted({ write: 6, check: 1, verify: 1 });
        const { diagnostics } = await build({ root, config, mode, release: dice.chance(12), cargo: false });
        const blamed = diagnostics.filter(({ code }) => code === 'E0308').map(({ file }) => file);
        expect(new Set(blamed).difference(foreign), log.join('\n')).toEqual(new Set());
      } else if (kind === 'config') project.write(config, randomConfig(dice));
      else if (kind === 'edit') project.writeClass(name, dice.pick([greeter(other), greeter(other), '{']));
      else if (kind === 'rename' && project.exists(classFile(name))) project.rename(classFile(name), classFile(other));
      else if (kind === 'clean') await cleanUp(config);
      else if (kind === 'init') await init({ root });
      else if (kind === 'forget') rmSync(project.path('.pulsar-cache'), { recursive: true, force: true });
      for (const file of foreign)
        expect(project.exists(file) && project.read(file), log.join('\n')).toBe(`# ${file}\n`);
    }

    // The lines that `init` adds are among the edits that pulsar may make.
    rmSync(project.path('.gitignore'), { force: true });
    const git = ['--git-dir', repository, '--work-tree', root, 'check-ignore', '--stdin'];
    const ignored = await execa('git', git, { cwd: root, input: [...foreign].join('\n'), reject: false });
    expect([ignored.exitCode, ignored.stdout], log.join('\n')).toEqual([1, '']);

    for (const config of CONFIGS) project.write(config, 'export default {};');
    for (const config of CONFIGS) await cleanUp(config);
    const left = project.list().filter((file) => !/(graph_save|class)\.json$|\.config\.ts$/.test(file));
    expect(left, log.join('\n')).toEqual([...foreign].sort());
    project.remove('.');
  },
);
