import { build } from '../../build/build.ts';
import { statOf } from '../../cache/stamp.ts';
import type { ConfigLocation } from '../../config/config.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { UserError } from '../../platform/errors.ts';
import { analyse } from '../../run/profile/analyse.ts';
import type { Recording } from '../../run/profile/recording.ts';
import type { Trace } from '../../run/trace-format.ts';
import { faultsOf } from '../document/faults.ts';
import type { ThemeName } from '../drawing/theme.ts';
import type { CoverageView, DocumentEntry, ProjectIndex } from '../model.ts';
import type { ProjectView } from '../project/project-view.ts';
import { Surveyor } from '../project/surveyor.ts';
import { type Resource, resourcePath } from '../resources.ts';
import { layOutMap } from '../survey/map-layout.ts';
import { fitsOneMap, splitByHub } from '../survey/neighbourhood.ts';
import { relationsOf } from '../survey/relations.ts';
import { pageHtml } from './html.ts';
import { renderSvg, type Sheet } from './svg.ts';

export interface ExportOptions extends ConfigLocation {
  /** The one document to export, if not the whole project. */
  readonly only: DocumentEntry | undefined;
  readonly profile?: Recording | undefined;
  readonly coverage?: CoverageView | undefined;
  readonly signal: AbortSignal;
}

/** The whole project, or only one document and the classes of the trace. */
export async function projectHtml(
  view: ProjectView,
  options: ExportOptions,
  replayed: { readonly trace: Trace; readonly file: string } | undefined,
): Promise<Iterable<string>> {
  const { only } = options;
  const checked = await check(options);
  const traced = new Set(replayed?.trace.instances.map((instance) => instance.class));
  const shown = only ? view.narrowedTo((entry) => entry === only || traced.has(entry.name)) : view;
  // File times would make the page differ from one machine to the next, so they are kept only where nothing else tells.
  const needsTimes = replayed?.trace.revisions === undefined;

  function* resources(): Generator<Resource> {
    const own: Diagnostic[] = [];
    for (const entry of shown.documents) {
      const opened = shown.open(entry);
      if (only) own.push(...faultsOf(opened.view, checked));
      yield [resourcePath('document', entry.key), opened.view];
      yield [resourcePath('code', entry.key), opened.code()];
    }
    yield [resourcePath('survey'), new Surveyor().survey(shown)];
    if (replayed) yield [resourcePath('trace'), replayed.trace];
    if (options.profile) yield [resourcePath('profile'), analyse(options.profile, view.project)];
    if (options.coverage) yield [resourcePath('coverage'), options.coverage];
    const revisions = view.revisionsOf(new Set(replayed ? shown.documents.map(({ name }) => name) : []));
    yield [resourcePath('revisions'), needsTimes ? revisions : revisions.map((it) => ({ ...it, savedAt: undefined }))];
    const index: ProjectIndex = {
      title: view.title,
      documents: shown.documents,
      diagnostics: only ? view.arranged(own) : checked,
      start: only?.key,
      hasMap: !only,
      hasProfile: options.profile !== undefined,
      hasCoverage: options.coverage !== undefined,
      trace: replayed && { savedAt: needsTimes ? statOf(replayed.file)?.mtimeMs : undefined },
    };
    yield [resourcePath('index'), index];
  }
  return pageHtml(only?.name ?? view.title, resources());
}

/** One document with its own macros beneath it, or else the project map. */
export async function projectSvg(view: ProjectView, options: ExportOptions, theme: ThemeName): Promise<string> {
  const { only } = options;
  if (!only) return renderSvg(mapSheets(view), theme);
  const opened = view.open(only).view;
  const diagnostics = faultsOf(opened, only.kind === 'library' ? await check(options) : []);
  if (opened.graphs.length === 0) {
    const details = { root: view.project.config.root, diagnostics };
    throw new UserError(`${only.name} cannot be read, so there is nothing to draw.`, 1, details);
  }
  const notes = diagnostics.map(({ severity, code, message }) => ({
    sign: severity,
    text: `${severity} ${code}: ${message}`,
  }));
  const graphs = opened.graphs.filter(({ library }) => library === undefined);
  return renderSvg([{ title: only.name, notes, graphs, diagnostics }], theme);
}

function mapSheets(view: ProjectView): Sheet[] {
  const relations = relationsOf(new Surveyor().survey(view));
  const parts = fitsOneMap(relations) ? [] : splitByHub(relations);
  const titled =
    parts.length > 0
      ? parts.map((part) => ({ ...part, title: part.hub.title }))
      : [{ ...relations, title: view.title }];
  return titled.map((part) => ({
    title: part.title,
    notes: [],
    graphs: [layOutMap(part, 'main', part.title)],
    diagnostics: [],
  }));
}

async function check({ root, config, signal }: ExportOptions): Promise<readonly Diagnostic[]> {
  return (await build({ root, config, signal, mode: 'check' })).diagnostics;
}
