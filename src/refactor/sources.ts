import { existsSync, readFileSync } from 'node:fs';
import { hasErrors } from '../diagnostics/diagnostic.ts';
import { JsonText } from '../graph/edit/json-text.ts';
import type { Value } from '../graph/edit/value.ts';
import { JsonFile } from '../graph/json-file.ts';
import { readClassId } from '../graph/read-sidecars.ts';
import { findUses, type Use, type User } from '../graph/uses.ts';
import { absolutePath, nameOf, parentOf, projectPath } from '../platform/paths.ts';
import { findInProject } from '../project/find-files.ts';
import type { Project } from '../project/project.ts';
import { type ClassSource, SIDECAR_FILES } from '../project/scan.ts';
import {
  type Mention,
  mentionsInLevel,
  mentionsInScenario,
  mentionsInSettings,
  type Surroundings,
} from './mentions.ts';

const SETTINGS_FILE = 'Pulsar/project.json';
const LEVEL_GLOBS = ['**/*.level', 'scenes/default_level.json', '!**/*.class/**', '!**/target/**', '!Content/**'];

/** A file of the project that can use things. */
export type Source = GraphSource | DataSource;

export interface GraphSource {
  readonly kind: 'graph';
  readonly file: string;
  /** A library has none. */
  readonly asset?: ClassSource;
}

export interface DataSource {
  readonly kind: 'data';
  readonly file: string;
  mentions(root: Value): Mention[];
}

/** A use, with the file that it is written in. That is a library's, for a use inside one of its macros. */
export interface FoundUse {
  readonly kind: Mention['kind'];
  readonly name: string;
  readonly role: Use['role'] | Mention['role'];
  readonly file: string;
  readonly class?: string;
  readonly graph?: string;
  readonly node?: string;
  readonly pin?: string;
}

/** Every file of a project that can use something, and what each uses. */
export class Sources implements Surroundings {
  readonly project: Project;
  readonly all: readonly Source[];
  readonly levels: readonly string[];
  private readonly texts = new Map<string, JsonText | undefined>();
  private references: Map<string, string> | undefined;
  private ids: Map<string, string> | undefined;

  constructor(project: Project) {
    const { root } = project.config;
    this.project = project;
    this.levels = findInProject(root, LEVEL_GLOBS).sort();
    const data = (files: readonly string[], find: (root: Value, around: Surroundings) => Mention[]): Source[] =>
      files.map((file) => ({ kind: 'data', file, mentions: (value) => find(value, this) }));
    this.all = [
      ...[...project.classes, ...project.materials].map(
        (asset): Source => ({ kind: 'graph', file: asset.file, asset }),
      ),
      ...project.libraries.map(({ file }): Source => ({ kind: 'graph', file })),
      ...data(project.scenarioFiles, mentionsInScenario),
      ...data(this.levels, mentionsInLevel),
      ...data(existsSync(absolutePath(root, SETTINGS_FILE)) ? [SETTINGS_FILE] : [], mentionsInSettings),
    ];
  }

  /** Nothing if the file has errors. */
  usesOf(source: Source): FoundUse[] | undefined {
    const { file } = source;
    if (source.kind === 'data') {
      const root = this.parse(file)?.root;
      return root === undefined
        ? undefined
        : source.mentions(root).map(({ kind, name, role }) => ({ kind, name, role, file }));
    }
    const user = this.userOf(source);
    if (!user) return undefined;
    const { environment, nodes } = this.project;
    const own = new Set(['main', ...user.macros.map(({ id }) => id)]);
    return findUses(
      user,
      (id) => environment.macro(id),
      (type) => nodes.node(type)?.params,
    ).map((use) => {
      const library = use.graph === undefined || own.has(use.graph) ? undefined : environment.macro(use.graph);
      return { ...use, class: source.asset?.name, file: library?.graph.source.file ?? file };
    });
  }

  userOf({ file, asset }: GraphSource): User | undefined {
    if (asset) return this.project.loadSource(asset).document ?? undefined;
    const macros = this.project.libraries.find((library) => library.file === file)?.macros ?? [];
    return { name: '', macros, variables: [], events: [], traits: [] };
  }

  textOf(file: string): string | undefined {
    try {
      return readFileSync(absolutePath(this.project.config.root, file), 'utf8');
    } catch {
      return undefined;
    }
  }

  /** A new copy, which may be edited. Nothing if the file is missing, or is not JSON. */
  parse(file: string, text = this.textOf(file)): JsonText | undefined {
    return text === undefined || hasErrors(new JsonFile(text, file).diagnostics) ? undefined : new JsonText(text);
  }

  level(file: string): Value | undefined {
    return file === '' ? undefined : this.texts.getOrInsertComputed(file, () => this.parse(file))?.root;
  }

  classOf(reference: string): string | undefined {
    if (reference === '') return undefined;
    const { classes, config } = this.project;
    this.references ??= new Map(
      classes.flatMap(({ name, folder }) => [
        [name, name],
        [folder, name],
      ]),
    );
    const path = projectPath(config.root, reference);
    const named = this.references.get(reference) ?? this.references.get(path) ?? this.references.get(parentOf(path));
    if (named !== undefined) return named;
    this.ids ??= new Map(classes.map((asset) => [this.idOf(asset) ?? '', asset.name]));
    return this.ids.get(reference);
  }

  /** The id in the class's `class.json`, by which graphs and levels may name it. */
  idOf({ sidecars }: ClassSource): string | undefined {
    const file = sidecars.find((sidecar) => nameOf(sidecar) === SIDECAR_FILES.identity);
    return file && readClassId(new JsonFile(this.textOf(file) ?? '', file));
  }
}
