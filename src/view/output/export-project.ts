import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { UserError } from '../../platform/errors.ts';
import type { Trace } from '../../run/trace-format.ts';
import type { ThemeName } from '../drawing/theme.ts';
import { type DocumentEntry, type ProjectIndex, resourcePath } from '../model.ts';
import type { ProjectView } from '../project/project-view.ts';
import { pageHtml, type Resource } from './html.ts';
import { renderSvg } from './svg.ts';

/** The whole project, or only one document and the classes of the trace. */
export function projectHtml(
  view: ProjectView,
  only: DocumentEntry | undefined,
  trace: Trace | undefined,
): Iterable<string> {
  return pageHtml(only?.name ?? view.title, resourcesOf(view, only, trace));
}

function* resourcesOf(
  view: ProjectView,
  only: DocumentEntry | undefined,
  trace: Trace | undefined,
): Generator<Resource> {
  const traced = new Set(trace?.instances.map((instance) => instance.class));
  const documents = view.documents.filter((entry) => !only || entry === only || traced.has(entry.name));
  const found: Diagnostic[] = only ? [] : [...view.project.diagnostics];
  for (const entry of documents) {
    const opened = view.open(entry);
    found.push(...opened.view.diagnostics);
    yield [resourcePath('document', entry.key), opened.view];
    yield [resourcePath('code', entry.key), opened.code()];
  }
  if (!only) yield [resourcePath('map'), view.map()];
  if (trace) yield [resourcePath('trace'), trace];
  const index: ProjectIndex = {
    title: view.title,
    documents,
    diagnostics: view.arranged(found),
    start: only?.key,
    hasMap: !only,
    hasTrace: trace !== undefined,
  };
  yield [resourcePath('index'), index];
}

/** One document with its own macros beneath it, or else the project map. */
export function projectSvg(view: ProjectView, only: DocumentEntry | undefined, theme: ThemeName): string {
  if (!only) return renderSvg([{ title: view.title, notes: [], graphs: [view.map().graph], diagnostics: [] }], theme);
  const { graphs, diagnostics } = view.open(only).view;
  if (graphs.length === 0) {
    throw new UserError(`${only.name} cannot be read, so there is nothing to draw.`, 1, {
      root: view.project.config.root,
      diagnostics,
    });
  }
  const notes = diagnostics.map(({ severity, code, message }) => ({
    sign: severity,
    text: `${severity} ${code}: ${message}`,
  }));
  const own = graphs.filter(({ library }) => library === undefined);
  return renderSvg([{ title: only.name, notes, graphs: own, diagnostics }], theme);
}
