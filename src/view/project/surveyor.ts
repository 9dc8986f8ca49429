import { currentStamp } from '../../cache/stamp.ts';
import { ownGraphs } from '../../graph/node-types.ts';
import { absolutePath } from '../../platform/paths.ts';
import { declarationsOf } from '../document/graph-view.ts';
import { headingOf } from '../document/node-heading.ts';
import { propertyText } from '../document/saved-text.ts';
import type { DocumentEntry } from '../model.ts';
import type { NodeOutline, Outline, Survey } from '../survey/survey.ts';
import type { ProjectView } from './project-view.ts';

/** Makes the survey of a project. After a save it reads again only the documents that may have changed. */
export class Surveyor {
  /** By key, each outline with the stamps of the files that it was made from. */
  private readonly known = new Map<string, { readonly stamps: string; readonly outline: Outline }>();
  private readonly complete = new WeakMap<ProjectView, Survey>();

  /** Reads until `milliseconds` have passed, and gives what is known by then. */
  survey(view: ProjectView, milliseconds = Number.POSITIVE_INFINITY): Survey {
    const complete = this.complete.get(view);
    if (complete) return complete;
    const { config, libraries, traits, environment } = view.project;
    const stampsOf = (files: readonly string[]): string =>
      files.map((file) => currentStamp(absolutePath(config.root, file))).join();
    const shared = stampsOf([...libraries, ...traits].map(({ file }) => file));
    let deadline: number | undefined;
    const outlines = view.documents.flatMap((entry) => {
      const stamps = `${shared} ${stampsOf(view.filesOf(entry))}`;
      const known = this.known.get(entry.key);
      if (known?.stamps === stamps) return known.outline;
      deadline ??= performance.now() + milliseconds;
      if (performance.now() > deadline) return [];
      const outline = outlineOf(entry, view);
      this.known.set(entry.key, { stamps, outline });
      return outline;
    });
    const survey = {
      outlines,
      traits: traits.map((trait) => ({
        name: trait.name,
        extends: trait.extends.map((id) => environment.trait(id)?.name ?? id),
      })),
      pending: view.documents.length - outlines.length,
    };
    if (survey.pending === 0) this.complete.set(view, survey);
    return survey;
  }
}

function outlineOf(entry: DocumentEntry, view: ProjectView): Outline {
  const content = view.read(entry);
  if (!content) return { ...entry, nodes: [], declares: [], uses: [] };
  const vocabulary = view.vocabularyOf(entry, content);
  const nodes = ownGraphs(content).flatMap((graph) =>
    graph.nodes.map((node): NodeOutline => {
      const { title, style } = headingOf(node, vocabulary);
      const literals = Object.keys(node.properties).map((name) => propertyText(graph, node, name));
      return { graph: graph.id, id: node.id, type: node.node_type, title, style, literals: literals.join(' ') };
    }),
  );
  const declares = declarationsOf(content).flatMap(({ section, subject }) =>
    section === 'Traits' ? [] : (subject ?? []),
  );
  return { ...entry, nodes, declares, uses: view.usesIn(content) };
}
