import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from '../../src/build/build.ts';
import {
  announcer,
  broken,
  caller,
  greeter,
  hostCaller,
  implementer,
  library,
  resaved,
  sloppy,
  snapshotOf,
  trait,
} from '../build/classes.ts';
import { Dice } from '../random/dice.ts';
import { classFile, TestProject, temporaryFolder } from '../support/project.ts';

const LIBRARY = 'libraries/steps.json';
const TRAIT = 'types/Openable.trait.json';
const HUB = classFile('Hub');
/** A link to a folder outside the project. */
const LINK = 'assets/blueprints/linked';
const CLASS_FILES = [
  ...['A', 'B', 'sub/C', 'my_door', 'linked/E'].map(classFile),
  // `sub.json` has its outputs in `sub/`, among other classes.
  ...['Lone', 'sub', 'sub/My Door'].map((name) => `assets/blueprints/${name}.json`),
  'src/classes/D/graph_save.json',
];
const SWAPPED_FOLDERS = [
  'assets',
  'assets/blueprints',
  'assets/blueprints/sub',
  'assets/blueprints/A.class',
  'libraries',
];
const WORDS = ['one', 'two', 'three'];
const TYPES = ['i64', 'f64'];

/** A project that a seed changes step by step, and what a clean build of it gives. */
export class History {
  /** What has been done, for the message of a failure. */
  readonly log: string[] = [];
  readonly dice: Dice;
  readonly project: TestProject;
  private readonly targets: readonly string[];
  private readonly outside = temporaryFolder();
  private linkTarget = join(this.outside, 'target');
  private readonly sources: Record<string, string> = {
    [LIBRARY]: library({ outer: '@inner', inner: 'one', other: 'one' }),
    [TRAIT]: JSON.stringify(trait('openable', ['open'])),
    [HUB]: announcer(),
    [classFile('A')]: announcer({ hears: ['Hub'] }),
    [classFile('sub/C')]: caller('macro:outer'),
    'assets/blueprints/Lone.json': implementer('openable'),
  };

  constructor(seed: number, targets: readonly string[]) {
    this.dice = new Dice(seed);
    this.targets = targets;
    this.log.push(`seed ${seed}`);
    this.project = new TestProject(this.sources);
    mkdirSync(this.linkTarget);
    this.link();
    this.write(classFile('linked/E'), greeter());
  }

  /** Gives false if the step touched only what a watcher does not follow. */
  async step(): Promise<boolean> {
    const { dice, project, sources } = this;
    const weights = { sound: 8, faulty: 2, shared: 4, remove: 2, rename: 2, resave: 1, swap: 2, relink: 2, damage: 2 };
    const kind = dice.weighted(weights);
    const file = dice.pick(CLASS_FILES);
    const victim = dice.pick(CLASS_FILES.filter((candidate) => candidate in sources));
    this.log.push(`${kind} (${victim} or ${file})`);
    if (kind === 'sound') this.write(file, this.soundGraph());
    else if (kind === 'faulty') this.write(file, this.faultyGraph());
    else if (kind === 'shared') this.editShared();
    else if (kind === 'swap') this.swap(dice.pick(SWAPPED_FOLDERS));
    else if (kind === 'relink') await this.relink();
    else if (kind === 'damage') this.damage();
    else if (victim && kind === 'resave') {
      if (sources[victim].includes('position')) this.write(victim, resaved(sources[victim], dice.below(999)));
    } else if (victim && victim !== file) {
      if (kind === 'remove') project.remove(victim);
      else project.rename(victim, file);
      if (kind === 'rename') sources[file] = sources[victim];
      delete sources[victim];
    }
    return kind !== 'damage';
  }

  async kill() {
    this.log.push('kill');
    this.write(this.dice.pick(CLASS_FILES), greeter('killed'));
    const doomed = this.project.start(['build', '--force', ...this.targets.flatMap((target) => ['--target', target])]);
    await sleep(40 + this.dice.below(160));
    await doomed.stop('SIGKILL');
  }

  /** A last step that leaves no error, so that every history ends with its outputs compared. */
  mend() {
    this.log.push('mend');
    for (const file of Object.keys(this.sources)) if (/blueprints|classes/.test(file)) this.write(file, announcer());
  }

  saveAgain() {
    this.write(LIBRARY, this.sources[LIBRARY]);
  }

  /** The ids that builds have given to classes are sources from then on. */
  async cleanBuild() {
    const ids = this.project.list('**/class.json').map((file) => [file, this.project.read(file)]);
    const clean = new TestProject({ ...this.sources, ...Object.fromEntries(ids) });
    const { ok, diagnostics } = await build({ root: clean.root, targets: this.targets });
    const files = ok ? snapshotOf(clean) : undefined;
    clean.remove('.');
    return { diagnostics: JSON.parse(JSON.stringify(diagnostics)), files };
  }

  [Symbol.dispose]() {
    for (const folder of [this.project.root, this.outside]) rmSync(folder, { recursive: true, force: true });
  }

  private write(file: string, text: string) {
    this.sources[file] = text;
    this.project.write(file, text);
  }

  private soundGraph() {
    const { dice } = this;
    const [message, type] = [dice.pick(WORDS), dice.pick(TYPES)];
    return dice.pick([
      () => greeter(message),
      () => announcer({ type, message, hears: dice.chance(50) ? ['Hub'] : [] }),
      () => caller(dice.pick(['macro:outer', 'macro:other'])),
      () => implementer('openable'),
      () => hostCaller(type),
      sloppy,
    ])();
  }

  private faultyGraph() {
    return this.dice.pick([
      broken(),
      '{"main_graph":',
      '{"gold":5}',
      announcer({ hears: ['A'] }),
      caller('macro:outr'),
    ]);
  }

  private editShared() {
    const { dice } = this;
    const [file, text] = dice.pick([
      [LIBRARY, library({ outer: dice.pick(['@inner', 'own']), inner: dice.pick(WORDS), other: dice.pick(WORDS) })],
      [HUB, announcer({ type: dice.pick(TYPES), message: dice.pick(WORDS) })],
      [TRAIT, JSON.stringify(trait('openable', dice.pick([[], ['open']])))],
    ]);
    this.write(file, text);
  }

  /** Puts a copy of the folder's sources in its place, by two renames. */
  private swap(folder: string) {
    if (!this.project.exists(folder)) return;
    const copy = this.copyOf(folder, (file) => !file.startsWith(`${LINK}/`));
    renameSync(this.project.path(folder), join(this.outside, `away-${this.log.length}`));
    renameSync(copy, this.project.path(folder));
    if (LINK.startsWith(`${folder}/`)) this.link();
  }

  /** Points the link at a copy of its target, or deletes the target and makes it again. */
  private async relink() {
    const copy = this.copyOf(LINK);
    if (this.dice.chance(50)) {
      this.linkTarget = copy;
      this.link();
    } else {
      rmSync(this.linkTarget, { recursive: true });
      await sleep(this.dice.pick([0, 0, 60]));
      renameSync(copy, this.linkTarget);
    }
  }

  private link() {
    rmSync(this.project.path(LINK), { force: true });
    symlinkSync(this.linkTarget, this.project.path(LINK), 'junction');
  }

  private copyOf(folder: string, isWanted = (_file: string) => true) {
    const inside = Object.entries(this.sources).filter(([file]) => file.startsWith(`${folder}/`) && isWanted(file));
    const root = join(this.outside, `copy-${this.log.length}`);
    mkdirSync(root);
    return new TestProject(Object.fromEntries(inside.map(([file, text]) => [file.slice(folder.length), text])), root)
      .root;
  }

  private damage() {
    const { dice, project } = this;
    const output = dice.pick(project.list().filter((file) => /(bytecode|module|source)\.json$|\.rs$/.test(file)));
    const cached = `.pulsar-cache/${dice.pick(['', 'manifest', 'inventory', 'outputs'])}`;
    const file = output && dice.chance(50) ? output : cached;
    if (file.endsWith('/') || dice.chance(50)) rmSync(project.path(file), { recursive: true, force: true });
    else project.write(file, file === output ? `${project.read(file)} ` : 'damaged');
  }
}
