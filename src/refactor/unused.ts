import { readFileSync } from 'node:fs';
import glob from 'fast-glob';
import type { BuildOptions, BuildResult } from '../build/build-types.ts';
import { Game } from '../cargo/game.ts';
import { compileOptionsOf, loadConfig } from '../config/config.ts';
import type { Config } from '../config/types.ts';
import { arrangeDiagnostics } from '../diagnostics/arrange.ts';
import { unusedThing } from '../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose, hasErrors, type JsonPath } from '../diagnostics/diagnostic.ts';
import { snakeCase, traitClosure } from '../graph/engine/traits.ts';
import type { BlueprintDocument, GraphSource } from '../graph/model.ts';
import { ownGraphs, reachedLibraryMacros } from '../graph/node-types.ts';
import { analyzeGraph } from '../passes/analyze.ts';
import { ClassContext } from '../passes/class-context.ts';
import type { FlatNode } from '../passes/flat-graph.ts';
import { CLASS_KIND } from '../project/kinds/asset-source.ts';
import { openProject } from '../project/project.ts';
import { type FoundUse, Sources } from './sources.ts';

/** These neither read a variable nor make an event happen. */
const PASSIVE: ReadonlySet<FoundUse['role']> = new Set(['writes', 'handles', 'hears', 'awaits']);

/** The result of a check, with what is unused among its diagnostics. */
export async function withUnused(checked: BuildResult, options: BuildOptions): Promise<BuildResult> {
  const config = await loadConfig(options);
  const levels = { levels: config.diagnostics, denyWarnings: options.denyWarnings };
  // The list is what was asked for, so it is not cut short as a flood of diagnostics is.
  const unused = (await findUnused(config)).flatMap((found) => arrangeDiagnostics([found], levels));
  const diagnostics = [...checked.diagnostics, ...unused];
  return { ...checked, ok: !hasErrors(diagnostics), diagnostics };
}

/**
 * Reports variables that nothing reads, and events, macros and classes that nothing reaches. Other classes, scenarios,
 * levels and the game's Rust all count as reaching. Within a class, only what can run counts.
 */
async function findUnused(config: Config): Promise<Diagnostic[]> {
  const sources = new Sources(await openProject(config));
  const { project } = sources;
  const usesByFile = new Map(sources.all.map((source) => [source.file, sources.usesOf(source) ?? []]));

  /** The files that use each thing, by its kind and name. */
  const users = new Map<string, Set<string>>();
  for (const [file, uses] of usesByFile) {
    for (const { kind, name, role } of uses) {
      if (PASSIVE.has(role)) continue;
      const key = kind === 'class' || kind === 'folder' ? `class ${sources.classOf(name)}` : `${kind} ${name}`;
      users.getOrInsert(key, new Set()).add(file);
    }
  }
  const inRust = namesInRust(config);
  const found: Diagnostic[] = [];
  const calledInLibraries = new Set<string>();

  for (const asset of [...project.classes, ...project.materials]) {
    const { document } = project.loadSource(asset);
    if (!document) continue;
    const borrowed = reachedLibraryMacros(document, (id) => project.environment.macro(id));
    for (const { id } of borrowed) calledInLibraries.add(id);
    if (asset.kind !== CLASS_KIND) continue;

    const { name, main } = document;
    const usedElsewhere = (key: string): boolean =>
      users
        .get(key)
        ?.values()
        .some((file) => file !== asset.file) ?? false;
    const isWanted = (kind: string, member: string): boolean =>
      usedElsewhere(`${kind} ${name}.${member}`) || inRust.has(member);
    const methods = traitClosure(document.traits, project.environment).traits.flatMap((trait) => trait.methods);
    const isMethod = (member: string): boolean =>
      methods.some((method) => snakeCase(method.name) === snakeCase(member));
    const started = document.events.filter(
      (event) =>
        isMethod(event.name) ||
        [event.name, event.uid, `on_${event.uid.replaceAll('-', '_')}`].some((it) => isWanted('event', it)),
    );
    const live = liveUses(sources, document, usesByFile.get(asset.file) ?? [], new Set(started.map((it) => it.name)));
    const report = (noun: string, member: string, source: GraphSource, path: JsonPath): void => {
      found.push(diagnose(unusedThing, { class: name, file: source.file, ...source.position(path) }, noun, member));
    };

    if (!usedElsewhere(`class ${name}`) && !inRust.has(name)) report('class', name, main.source, []);
    for (const { name: member, file, path } of document.variables) {
      if (live.has(`variable ${name}.${member}`) || isWanted('variable', member)) continue;
      if (file === main.source.file) report('variable', `${name}.${member}`, main.source, path);
      else found.push(diagnose(unusedThing, { class: name, file }, 'variable', `${name}.${member}`));
    }
    for (const event of document.events) {
      if (started.includes(event) || live.has(`event ${name}.${event.name}`)) continue;
      report('event', `${name}.${event.name}`, main.source, event.path);
    }
    for (const { id, name: member, graph } of document.macros) {
      if (!live.has(`macro ${name}.${id}`) && !isMethod(member))
        report('macro', `${name}.${member}`, main.source, graph.path);
    }
  }
  for (const { id, name, graph } of project.libraries.flatMap(({ macros }) => macros)) {
    const place = { file: graph.source.file, ...graph.source.position(graph.path) };
    if (!calledInLibraries.has(id)) found.push(diagnose(unusedThing, place, 'macro', name));
  }
  return found;
}

/** What the nodes that can run use, by kind and name. A custom event runs if it is `started`, or if such a node calls it. */
function liveUses(
  { project }: Sources,
  document: BlueprintDocument,
  uses: readonly FoundUse[],
  started: Set<string>,
): Set<string> {
  const options = compileOptionsOf(project.config, {});
  const { events } = analyzeGraph(new ClassContext(document, project.environment, options));
  const byNode = Map.groupBy(uses, ({ graph, node }) => `${graph}\0${node}`);
  const prefix = `${document.name}.`;
  const declared = new Set(document.events.map(({ name }) => name));
  const handlers = Map.groupBy(events.entryPoints, ({ handler: { eventName } }) =>
    eventName !== null && declared.has(eventName) && !started.has(eventName) ? prefix + eventName : 'started',
  );
  const entriesOf = (event: string): FlatNode[] => handlers.get(event)?.flatMap(({ nodes }) => nodes) ?? [];

  const live = new Set<string>();
  const running = new Set([...entriesOf('started'), ...events.brokenEntries]);
  const needed = new Set<FlatNode>();
  const note = (first: FlatNode): void => {
    // A node's inputs are needed, but an exec node among them does not run because of that.
    for (const pending = [first]; pending.length > 0; ) {
      const node = pending.pop();
      if (!node || needed.has(node)) continue;
      needed.add(node);
      for (let copy: FlatNode | null = node; copy; copy = copy.call) {
        for (const { kind, name, role } of byNode.get(`${copy.graph}\0${copy.node}`) ?? []) {
          if (PASSIVE.has(role)) continue;
          live.add(`${kind} ${name}`);
          if (kind === 'event') for (const entry of entriesOf(name)) running.add(entry);
        }
      }
      for (const input of node.inputs) if (input?.kind === 'wire' && !input.source.isExec) pending.push(input.source);
    }
  };
  // A set's iterator also visits what is added on the way.
  for (const node of running) {
    note(node);
    for (const { target } of node.exits) running.add(target);
  }
  // A macro that only passes its pins on leaves no node behind, so any call of it counts.
  for (const { id, nodes } of ownGraphs(document)) {
    if (nodes.length <= 2 && uses.some(({ kind, name }) => kind === 'macro' && name === prefix + id))
      live.add(`macro ${prefix}${id}`);
  }
  return live;
}

/** The words that the game's Rust has in quotes, or behind `::`. It spawns classes and sends events by name. */
function namesInRust(config: Config): Set<string> {
  const game = new Game(config);
  const crates = game.isLinked ? game.reachedFrom([...game.packages, ...game.linkedCrates()]) : [];
  const ignore = ['**/target/**', `${glob.escapePath(game.generated)}/**`];
  const files = crates.flatMap((cwd) => glob.sync('**/*.rs', { cwd, ignore, absolute: true, suppressErrors: true }));
  const words = files.flatMap((file) => [
    ...readFileSync(file, 'utf8').matchAll(/"([^"\n]+)"|(?:classes::|vars\.)(\w+)/g),
  ]);
  return new Set(words.flatMap(([, quoted, path = '']) => (quoted ? [quoted, quoted.replace(/.*\./, '')] : path)));
}
