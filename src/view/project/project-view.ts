import { basename } from 'node:path';
import { currentStamp, type Stamp } from '../../cache/stamp.ts';
import { type Config, compileOptionsOf } from '../../config/config.ts';
import { arrangeDiagnostics } from '../../diagnostics/arrange.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { locateDiagnostics } from '../../graph/locate.ts';
import type { BlueprintDocument, GraphDescription, Macro } from '../../graph/model.ts';
import { calledMacroId } from '../../graph/node-types.ts';
import { compileMaterial } from '../../passes/material/pipeline.ts';
import { type Compilation, compileProgram } from '../../passes/pipeline.ts';
import { openProject, type Project } from '../../project/project.ts';
import type { ClassSource } from '../../project/scan.ts';
import { classCode, materialCode, NO_CODE } from '../document/code-view.ts';
import { declarationsOf, graphView } from '../document/graph-view.ts';
import { nodesFor, type Vocabulary } from '../document/node-heading.ts';
import type { CodeView, DocumentEntry, DocumentKind, DocumentView, GraphView, MapView } from '../model.ts';
import { type Links, linksOf, projectMap } from './project-map.ts';

export interface OpenedDocument {
  readonly view: DocumentView;
  code(): CodeView;
}

/** What the map needs of each class, by file, with the stamp that the file had. It outlives a `ProjectView`. */
export type LinkCache = Map<string, { readonly stamp: Stamp; readonly links: Links | undefined }>;

/** A project as the viewer shows it. Opening it reads no class: each is read and compiled when it is asked for. */
export class ProjectView {
  readonly title: string;
  readonly documents: readonly DocumentEntry[];
  private readonly sources: ReadonlyMap<string, ClassSource>;
  private readonly libraries: ReadonlyMap<string, readonly Macro[]>;

  static async open(config: Config): Promise<ProjectView> {
    return new ProjectView(await openProject(config));
  }

  readonly project: Project;

  private constructor(project: Project) {
    this.project = project;
    this.title = basename(project.config.root);
    this.libraries = new Map(project.libraries.map(({ file, macros }) => [file, macros]));
    this.sources = new Map([...project.classes, ...project.materials].map((source) => [source.file, source]));
    const byName = (a: DocumentEntry, b: DocumentEntry): number => (a.name < b.name ? -1 : a.name > b.name ? 1 : 0);
    this.documents = [
      ...[...this.sources.values()]
        .map(
          ({ file, name, isMaterial }): DocumentEntry => ({ key: file, kind: isMaterial ? 'material' : 'class', name }),
        )
        .sort(byName),
      ...[...this.libraries.keys()].map(
        (key): DocumentEntry => ({ key, kind: 'library', name: basename(key, '.json') }),
      ),
    ];
  }

  /** Throws a `UsageError` with a near match if there is none. */
  named(name: string): DocumentEntry {
    const [first] = this.documents.filter((entry) => entry.name === name);
    return first?.kind === 'library' ? first : this.withKey(this.project.findClass(name).file)!;
  }

  withKey(key: string | null): DocumentEntry | undefined {
    return this.documents.find((entry) => entry.key === key);
  }

  open(entry: DocumentEntry): OpenedDocument {
    const { project } = this;
    const blank = { ...entry, description: '', graphs: [], declarations: [], help: [] };
    if (entry.kind === 'library') {
      const macros = this.libraries.get(entry.key)!;
      const diagnostics = this.arranged(project.diagnostics.filter(({ file }) => file === entry.key));
      const graphs = this.graphsOf(entry.kind, { name: entry.name, macros, variables: [], events: [] });
      return { view: { ...blank, ...graphs, diagnostics }, code: (): CodeView => NO_CODE };
    }
    const { document, diagnostics: readingFaults } = project.loadSource(this.sources.get(entry.key)!);
    if (!document)
      return { view: { ...blank, diagnostics: this.arranged(readingFaults) }, code: (): CodeView => NO_CODE };
    const { code, diagnostics, graphs } = this.compile(document, entry.kind);
    const view = {
      ...entry,
      ...this.graphsOf(entry.kind, document),
      description: document.description,
      declarations: declarationsOf({
        ...document,
        traits: document.traits.map((id) => project.environment.trait(id)?.name ?? id),
      }),
      diagnostics: this.arranged([...readingFaults, ...locateDiagnostics(diagnostics, graphs)]),
    };
    return { view, code };
  }

  /** Reads the classes that `cache` lacks until `milliseconds` have passed, and draws what is known by then. */
  map(cache: LinkCache = new Map(), milliseconds = Number.POSITIVE_INFINITY): MapView {
    const deadline = performance.now() + milliseconds;
    let pending = 0;
    const linksFor = ({ key, kind }: DocumentEntry): Links | undefined => {
      if (kind === 'library') return linksOf(this.libraries.get(key)!.map(({ graph }) => graph));
      const stamp = currentStamp(`${this.project.config.root}/${key}`);
      if (cache.get(key)?.stamp !== stamp) {
        if (performance.now() > deadline) {
          pending++;
        } else {
          const { document } = this.project.loadSource(this.sources.get(key)!);
          cache.set(key, { stamp, links: document ? linksOf(ownGraphs(document), document) : undefined });
        }
      }
      return cache.get(key)?.links;
    };
    const linked = this.documents.map((entry) => [entry, linksFor(entry)] as const);
    return { graph: projectMap(this.project, linked), pending };
  }

  arranged(diagnostics: readonly Diagnostic[]): Diagnostic[] {
    return arrangeDiagnostics(diagnostics, { levels: this.project.config.diagnostics });
  }

  private compile(
    document: BlueprintDocument,
    kind: DocumentKind,
  ): Pick<Compilation, 'diagnostics' | 'graphs'> & Pick<OpenedDocument, 'code'> {
    const { config, environment, shaderNodes } = this.project;
    if (kind === 'material') {
      const compiled = compileMaterial(document, environment, shaderNodes);
      return { ...compiled, code: (): CodeView => materialCode(compiled.partial) };
    }

    const compiled = compileProgram(document, environment, compileOptionsOf(config, {}));
    return { ...compiled, code: (): CodeView => (compiled.partial ? classCode(compiled.partial) : NO_CODE) };
  }

  private graphsOf(
    kind: DocumentKind,
    owner: Pick<BlueprintDocument, 'name' | 'macros' | 'variables' | 'events'> & { main?: GraphDescription },
  ): Pick<DocumentView, 'graphs' | 'help'> {
    const { environment } = this.project;
    const nodes = nodesFor(kind, this.project.nodes, this.project.shaderNodes);
    const own = new Map(owner.macros.map((macro) => [macro.id, macro]));
    const vocabulary: Vocabulary = { ...owner, nodes, macro: (id) => own.get(id) ?? environment.macro(id) };
    const graphs: GraphView[] = owner.main ? [graphView(owner.main, owner.name, vocabulary)] : [];
    const reached = new Set(owner.macros);
    const help = new Map<string, string>();
    const reach = (graph: GraphDescription | undefined): void => {
      for (const { node_type: type } of graph?.nodes ?? []) {
        const id = calledMacroId(type);
        const macro = id === undefined ? undefined : vocabulary.macro(id);
        if (macro) reached.add(macro);
        const doc = nodes.node(type)?.doc;
        if (doc) help.set(type, doc);
      }
    };
    reach(owner.main);
    for (const { id, name, graph } of reached) {
      graphs.push({ ...graphView(graph, name, vocabulary), ...(!own.has(id) && { library: graph.source.file }) });
      reach(graph);
    }
    return { graphs, help: [...help] };
  }
}

function ownGraphs({ main, macros }: BlueprintDocument): GraphDescription[] {
  return [main, ...macros.map(({ graph }) => graph)];
}
