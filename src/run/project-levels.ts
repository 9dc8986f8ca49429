import { readdirSync, readFileSync } from 'node:fs';
import { parse } from 'smol-toml';
import { assetName } from '../assets/components.ts';
import { classesIn, type ResolvedLevel, ROLES, type Role } from '../assets/levels/level.ts';
import type { BuiltClass } from '../build/build-types.ts';
import { statOf } from '../cache/stamp.ts';
import type { Config } from '../config/types.ts';
import type { Diagnostic } from '../diagnostics/diagnostic.ts';
import { isObject } from '../graph/json-file.ts';
import type { Program } from '../ir/program.ts';
import { bodiesOf, forEachStatement } from '../ir/walk.ts';
import { messageOf, UsageError } from '../platform/errors.ts';
import { absolutePath } from '../platform/paths.ts';
import type { Project } from '../project/project.ts';
import type { Runner } from './runner.ts';

const LOAD_LEVEL = 'native::game::load_level';
/** Where the engine looks for a level to start with, if no setting names one. */
const DEFAULT_LEVELS = ['scene/default.level', 'scenes/default.level', 'scenes/default_level.json'];
const SETTINGS_FOLDER = '.pulsar/project';

/** All that a world needs if it starts with some classes, and perhaps a level. */
export interface WorldContent {
  readonly classes: readonly BuiltClass[];
  /** The levels that it can come to, by path, starting with the first. */
  readonly levels: ReadonlyMap<string, ResolvedLevel>;
  readonly gameInstance: string | undefined;
}

/** The names that the runtime gives the instances which a level spawns for its roles. */
const ROLE_NAMES: Record<Role, string> = {
  game_mode: 'game_mode',
  game_state: 'game_state',
  player_controller: 'player_controller',
  player_character: 'player',
};

interface ClassSet {
  readonly names: readonly string[];
  program(name: string): Program | null;
  neededBy(names: readonly string[]): BuiltClass[];
}

/** The levels of one build. Only those that a run can reach are resolved again. */
export class ProjectLevels {
  /** What the build has not said already of the levels that were asked for. */
  readonly diagnostics: Diagnostic[] = [];
  private readonly resolved = new Map<string, ResolvedLevel | null>();
  private readonly project: Project;
  private readonly classes: ClassSet;

  constructor(project: Project, classes: ClassSet) {
    this.project = project;
    this.classes = classes;
  }

  get paths(): readonly string[] {
    return this.project.levels;
  }

  /** Takes a path from the root. Null for a level with errors, and undefined if there is no such file. */
  level(path: string): ResolvedLevel | null | undefined {
    if (!statOf(absolutePath(this.project.config.root, path))?.isFile()) return undefined;
    return this.resolved.getOrInsertComputed(path, () => {
      const { level, diagnostics, omissions } = this.project.loadLevel(path);
      this.diagnostics.push(...(this.paths.includes(path) ? [] : diagnostics), ...omissions);
      return level;
    });
  }

  /** Follows the classes that levels place, and the levels that classes load. */
  contentOf(spawned: readonly string[], firstLevel: string | undefined): WorldContent {
    const levels = new Map<string, ResolvedLevel>();
    if (firstLevel === undefined) return { classes: this.classes.neededBy(spawned), levels, gameInstance: undefined };
    const gameInstance = this.classes.names.find((name) => name === this.project.config.startup.gameInstance);
    const names = new Set([...spawned, ...(gameInstance ? [gameInstance] : [])]);
    const searched = new Set<string>();
    let classes: BuiltClass[] = [];
    // A set's iterator also visits what is added on the way.
    const paths = new Set([firstLevel]);
    for (const path of paths) {
      const level = this.level(path);
      if (!level) continue;
      levels.set(path, level);
      for (const name of classesIn(level)) names.add(name);
      classes = this.classes.neededBy([...names]);
      for (const { name } of classes.filter((built) => !searched.has(built.name))) {
        searched.add(name);
        for (const other of this.loadedBy(this.classes.program(name))) paths.add(other);
      }
    }
    return { classes, levels, gameInstance };
  }

  /** A path that comes by a wire could be that of any level. */
  private loadedBy(program: Program | null): readonly string[] {
    if (!program?.nodes.some(({ name }) => name === LOAD_LEVEL)) return [];
    const found: (readonly string[])[] = [];
    for (const { block } of bodiesOf(program)) {
      forEachStatement(block, (statement) => {
        if (statement.kind !== 'call' || statement.node.name !== LOAD_LEVEL) return;
        const [path] = statement.args;
        found.push(path?.kind === 'literal' ? [assetName(String(path.value).trim())] : this.paths);
      });
    }
    return found.flat();
  }
}

/** Every name that a thing has in one of the levels, with its class if it has one. */
export function namesIn({ levels, gameInstance }: WorldContent): [name: string, className: string | undefined][] {
  const named = [...levels.values()].flatMap(
    (level): ReturnType<typeof namesIn> => [
      ...ROLES.filter((role) => level[role]).map((role): [string, string | undefined] => [
        ROLE_NAMES[role],
        level[role],
      ]),
      ...level.objects.map((object): [string, string | undefined] => [object.name, object.class]),
    ],
  );
  return gameInstance === undefined ? named : [['game', gameInstance], ...named];
}

/** Gives the runner the levels, and loads the first. Their classes must be loaded already. */
export async function loadLevels(runner: Runner, { levels, gameInstance }: WorldContent): Promise<void> {
  for (const [path, level] of levels) await runner.send({ do: 'add_level', path, text: JSON.stringify(level) });
  const [path] = levels.keys();
  if (path !== undefined) await runner.send({ do: 'load_level', path, gameInstance });
}

/** The level that the engine would start the project with. Throws a `UsageError` if there is none. */
export function startupLevelOf({ root, startup }: Config): string {
  const exists = (path: string): boolean => statOf(absolutePath(root, path))?.isFile() === true;
  const level = startup.level ?? [...defaultMaps(root), ...DEFAULT_LEVELS].find(exists);
  if (level) return assetName(level);
  throw new UsageError(
    level === undefined
      ? `The project has no startup level. Name one, or set \`startup_level\` in Pulsar/project.json. Looked for ${DEFAULT_LEVELS.join(', ')}.`
      : 'The project starts with no level, since `startup_level` in Pulsar/project.json is empty. Name one.',
  );
}

/** The setting `project.default_map`, from the editor's settings or the project's manifest. */
function defaultMaps(root: string): string[] {
  const saved = statOf(`${root}/${SETTINGS_FOLDER}`)?.isDirectory() ? readdirSync(`${root}/${SETTINGS_FOLDER}`) : [];
  const files = [...saved.sort().map((name) => `${SETTINGS_FOLDER}/${name}`), 'Pulsar.toml'];
  return files.flatMap((file) => {
    if (!file.endsWith('.toml') || !statOf(`${root}/${file}`)?.isFile()) return [];
    const settings = readToml(root, file);
    const { default_map: path } = isObject(settings.project) ? settings.project : settings;
    return typeof path === 'string' && path !== '' ? assetName(path) : [];
  });
}

function readToml(root: string, file: string): Record<string, unknown> {
  try {
    return parse(readFileSync(`${root}/${file}`, 'utf8').replace(/^\ufeff/, ''));
  } catch (error) {
    throw new UsageError(`The startup level cannot be read from ${file}: ${messageOf(error)}`);
  }
}
