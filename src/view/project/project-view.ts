import { basename } from 'node:path';
import { statOf } from '../../cache/stamp.ts';
import { type Config, compileOptionsOf } from '../../config/config.ts';
import { arrangeDiagnostics } from '../../diagnostics/arrange.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { locateDiagnostics } from '../../graph/locate.ts';
import type { BlueprintDocument, Macro } from '../../graph/model.ts';
import { reachedLibraryMacros } from '../../graph/node-types.ts';
import { findUses, type Use } from '../../graph/uses.ts';
import { withDerivedNodes } from '../../nodes/library/whole-library.ts';
import { compileMaterial } from '../../passes/material/pipeline.ts';
import { type Compilation, compileProgram } from '../../passes/pipeline.ts';
import { absolutePath } from '../../platform/paths.ts';
import { openProject, type Project } from '../../project/project.ts';
import type { ClassSource } from '../../project/scan.ts';
import { revisionOf } from '../../run/revision.ts';
import { classCode, materialCode, NO_CODE } from '../document/code-view.ts';
import { type Content, NO_CONTENT } from '../document/content.ts';
import { declarationsOf, graphView } from '../document/graph-view.ts';
import { nodesFor, type Vocabulary } from '../document/node-heading.ts';
import { previewOf } from '../document/preview.ts';
import type { DocumentEntry, DocumentKind, DocumentView } from '../model.ts';
import type { DocumentCode, Revision } from '../resources.ts';

export interface OpenedDocument {
  readonly view: DocumentView;
  code(): DocumentCode;
}

/** A project as the viewer shows it. Opening it reads no class: each is read and compiled when it is asked for. */
export class ProjectView {
  readonly project: Project;
  readonly title: string;
  readonly documents: readonly DocumentEntry[];
  private readonly sources: ReadonlyMap<string, ClassSource>;
  private readonly libraries: ReadonlyMap<string, readonly Macro[]>;

  static async open(config: Config): Promise<ProjectView> {
    return new ProjectView(await openProject(config));
  }

  private constructor(project: Project, isShown: (entry: DocumentEntry) => boolean = () => true) {
    this.project = project;
    this.title = basename(project.config.root);
    this.libraries = new Map(project.libraries.map(({ file, macros }) => [file, macros]));
    this.sources = new Map([...project.classes, ...project.materials].map((source) => [source.file, source]));
    const byName = (a: DocumentEntry, b: DocumentEntry): number => (a.name < b.name ? -1 : a.name > b.name ? 1 : 0);
    this.documents = [
      ...[...this.sources.values()]
        .map(
          ({ file, name, kind }): DocumentEntry => ({
            key: file,
            kind: kind === 'material' ? 'material' : 'class',
            name,
          }),
        )
        .sort(byName),
      ...[...this.libraries.keys()].map(
        (key): DocumentEntry => ({ key, kind: 'library', name: basename(key, '.json') }),
      ),
    ].filter(isShown);
  }

  /** The same project with only some of its documents. */
  narrowedTo(isShown: (entry: DocumentEntry) => boolean): ProjectView {
    const keys = new Set(this.documents.filter(isShown).map(({ key }) => key));
    return new ProjectView(this.project, ({ key }) => keys.has(key));
  }

  /** Throws a `UsageError` with a near match if there is none. */
  named(name: string): DocumentEntry | undefined {
    const first = this.documents.find((entry) => entry.name === name);
    return first?.kind === 'library' ? first : this.withKey(this.project.findClass(name).file);
  }

  withKey(key: string): DocumentEntry | undefined {
    return this.documents.find((entry) => entry.key === key);
  }

  /** The files that a document is read from. */
  filesOf({ key }: DocumentEntry): string[] {
    return [key, ...(this.sources.get(key)?.sidecars ?? [])];
  }

  /** Undefined if its file cannot be read. */
  read({ key, name }: DocumentEntry): Content | undefined {
    const source = this.sources.get(key);
    if (!source) return { ...NO_CONTENT, name, macros: this.libraries.get(key) ?? [] };
    return this.project.loadSource(source).document ?? undefined;
  }

  open(entry: DocumentEntry): OpenedDocument {
    const source = this.sources.get(entry.key);
    const loaded = source && this.project.loadSource(source);
    const compiled = loaded?.document ? this.compile(loaded.document, entry.kind) : undefined;
    const diagnostics = [
      ...(loaded?.diagnostics ?? this.project.diagnostics.filter(({ file }) => file === entry.key)),
      ...(compiled ? locateDiagnostics(compiled.diagnostics, compiled.graphs) : []),
    ];
    const content = (loaded ? loaded.document : this.read(entry)) ?? NO_CONTENT;
    const view = {
      ...entry,
      ...this.graphsOf(entry, content),
      description: content.description,
      declarations: declarationsOf(content, (reference) => this.traitName(reference)),
      uses: this.usesIn(content),
      diagnostics: this.arranged(diagnostics),
    };
    return { view, code: compiled?.code ?? ((): DocumentCode => NO_CODE) };
  }

  /** All but the uses of node types, with traits under their names. */
  usesIn(content: Content): Use[] {
    const { environment, nodes } = this.project;
    return findUses(
      content,
      (id) => environment.macro(id),
      (type) => nodes.node(type)?.params,
    ).flatMap((use) => {
      if (use.kind === 'node') return [];
      return use.kind === 'trait' ? { ...use, name: this.traitName(use.name) } : use;
    });
  }

  vocabularyOf({ kind }: DocumentEntry, content: Content): Vocabulary {
    const { environment, nodes, shaderNodes } = this.project;
    const own = new Map(content.macros.map((macro) => [macro.id, macro]));
    return {
      ...content,
      nodes: nodesFor(
        kind,
        withDerivedNodes(nodes, { variablesOf: (name) => environment.variablesOf?.(name) }),
        shaderNodes,
      ),
      macro: (id): Macro | undefined => own.get(id) ?? environment.macro(id),
    };
  }

  /** The present versions of those of the classes that the project still has. */
  revisionsOf(names: ReadonlySet<string>): Revision[] {
    const { classes, config, environment } = this.project;
    return classes
      .filter(({ name }) => names.has(name))
      .map((source) => {
        const { document } = this.project.loadSource(source);
        const savedAt = statOf(absolutePath(config.root, source.file))?.mtimeMs;
        return { class: source.name, revision: document ? revisionOf(document, environment) : undefined, savedAt };
      });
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
      return {
        ...compiled,
        code: (): DocumentCode => ({ ...materialCode(compiled.partial), preview: previewOf(compiled, shaderNodes) }),
      };
    }

    const compiled = compileProgram(document, environment, compileOptionsOf(config, {}));
    return { ...compiled, code: (): DocumentCode => (compiled.partial ? classCode(compiled.partial) : NO_CODE) };
  }

  private traitName(reference: string): string {
    return this.project.environment.trait(reference)?.name ?? reference;
  }

  private graphsOf(entry: DocumentEntry, content: Content): Pick<DocumentView, 'graphs' | 'help'> {
    const { name, main, macros } = content;
    const vocabulary = this.vocabularyOf(entry, content);
    const borrowed = reachedLibraryMacros(content, (id) => this.project.environment.macro(id));
    const graphs = [
      ...(main ? [graphView(main, name, vocabulary)] : []),
      ...macros.map((macro) => graphView(macro.graph, macro.name, vocabulary)),
      ...borrowed.map((macro) => ({
        ...graphView(macro.graph, macro.name, vocabulary),
        library: macro.graph.source.file,
      })),
    ];
    const types = new Set(graphs.flatMap(({ nodes }) => nodes.map(({ type }) => type)));
    const help = [...types].flatMap((type) => {
      const doc = vocabulary.nodes.node(type)?.doc;
      return doc ? [[type, doc] as const] : [];
    });
    return { graphs, help };
  }
}
