import type { BuildResult, BuiltClass } from '../build/build-types.ts';
import { compileOptionsOf } from '../config/config.ts';
import { findTraitMethod } from '../graph/engine/traits.ts';
import { parseType } from '../graph/type-parser.ts';
import type { EventSignature, Expression, Program } from '../ir/program.ts';
import { bodiesOf, forEachStatement } from '../ir/walk.ts';
import type { NodeMetadata } from '../nodes/library/metadata.ts';
import { compileProgram } from '../passes/pipeline.ts';
import type { Project } from '../project/project.ts';
import { ProjectLevels } from './project-levels.ts';
import { revisionOf } from './revision.ts';
import type { Classes } from './scenario/scenario.ts';
import type { FindDataType } from './values.ts';

/** The classes of one build. Only those that a run names are compiled again, for their types and origins. */
export class ProjectClasses implements Classes {
  readonly names: readonly string[];
  readonly dataType: FindDataType = (name) => this.project.nodes.dataType(name);
  readonly levels: ProjectLevels;
  private readonly built: ReadonlyMap<string, BuiltClass>;
  private readonly programs = new Map<string, Program | null>();
  private readonly revisions = new Map<string, string>();
  readonly project: Project;
  readonly build: BuildResult;
  private readonly trace: boolean;

  constructor(project: Project, build: BuildResult, trace: boolean) {
    this.project = project;
    this.build = build;
    this.trace = trace;
    this.built = new Map(build.classes.map((built) => [built.name, built]));
    this.names = [...this.built.keys()];
    this.levels = new ProjectLevels(project, this);
  }

  program(name: string): Program | null {
    if (!this.programs.has(name)) {
      const { config, environment } = this.project;
      const document = this.built.get(name)?.ok ? this.project.loadClass(name).document : null;
      if (document && this.trace) this.revisions.set(name, revisionOf(document, environment));
      const options = compileOptionsOf(config, { optimize: false, trace: this.trace });
      this.programs.set(name, document && compileProgram(document, environment, options).program);
    }
    return this.programs.get(name)!;
  }

  revision(name: string): string | undefined {
    return this.program(name) ? this.revisions.get(name) : undefined;
  }

  event(name: string): EventSignature | undefined {
    const { environment, nodes } = this.project;
    const declared = environment.event(name) ?? findTraitMethod(name, environment);
    const fields = declared?.fields.flatMap((field) => {
      const type = parseType(field.typeText, {
        isDataType: (it) => this.dataType(it) !== undefined,
        alias: (it) => nodes.typeAlias?.(it),
      });
      return typeof type === 'string' ? [] : { name: field.name, type: type.runtime };
    });
    return declared && fields && { name: declared.name, fields };
  }

  eventNames(): Iterable<string> {
    return this.project.environment.names('event');
  }

  get systems(): Project['systems'] {
    return this.project.systems;
  }

  node(name: string): NodeMetadata | undefined {
    return this.project.nodes.node(name);
  }

  /** The classes that a world needs if it starts with these: all, if one of them names a class other than by its name. */
  neededBy(names: readonly string[]): BuiltClass[] {
    const needed = new Set(names);
    for (const name of needed) {
      const named = classArguments(this.program(name)).map((arg) => (arg.kind === 'literal' ? arg.value : null));
      if (!named.every((it) => typeof it === 'string' && this.built.has(it))) {
        return this.build.classes.filter(({ ok }) => ok);
      }
      for (const other of named) needed.add(other as string);
    }
    return [...needed].flatMap((name) => this.built.get(name) ?? []).filter(({ ok }) => ok);
  }
}

/** What names a class at run time. A game's node that is given the world may name any, and has no such argument. */
function classArguments(program: Program | null): (Expression | { kind: 'unknown' })[] {
  if (!program) return [];
  if (program.nodes.some(({ provider, rust }) => provider === 'game' && rust?.takesContext))
    return [{ kind: 'unknown' }];
  const found: Expression[] = [];
  for (const { block } of bodiesOf(program)) {
    forEachStatement(block, (statement) => {
      if (statement.kind === 'publish' && statement.channel === 'to_class') found.push(statement.args[0]!);
      if (statement.kind === 'call')
        found.push(...statement.args.filter((_, at) => statement.node.params[at]?.names === 'class'));
    });
  }
  return found;
}
