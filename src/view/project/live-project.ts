import { unwatchFile, watchFile } from 'node:fs';
import { statOf } from '../../cache/stamp.ts';
import { type ConfigLocation, loadConfig } from '../../config/config.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { messageOf } from '../../platform/errors.ts';
import { analyse } from '../../run/profile/analyse.ts';
import { readRecording } from '../../run/profile/files.ts';
import { watch } from '../../watch/watch.ts';
import { readTrace } from '../replay/read-trace.ts';
import { answer, isQuestion, type Resources } from '../resources.ts';
import { coverageFileOf, readCoverage } from './coverage-view.ts';
import { ProjectView } from './project-view.ts';
import { Surveyor } from './surveyor.ts';

/** How long one question about the whole project may keep other requests waiting. */
const SURVEY_SLICE_MS = 300;
/** Traces, profiles and coverage lie in the cache, which the watcher ignores, so their files are polled. */
const RECORDING_POLL_MS = 400;

export interface LiveOptions extends ConfigLocation {
  /** The key of the document to show first. */
  readonly start: string | undefined;
  /** The files of a trace to replay and of a profile to shade the graphs by. */
  readonly trace?: string | undefined;
  readonly profile?: string | undefined;
  readonly showsCoverage?: boolean;
}

/** Answers the page's requests from the files as they are now. */
export class LiveProject {
  private current: Promise<ProjectView> | undefined;
  private diagnostics: readonly Diagnostic[] | null = null;
  private failure: string | undefined;
  private readonly surveyor = new Surveyor();
  private view: ProjectView;
  private readonly options: LiveOptions;

  constructor(view: ProjectView, options: LiveOptions) {
    this.view = view;
    this.options = options;
    this.current = Promise.resolve(view);
  }

  get title(): string {
    return this.view.title;
  }

  /** Checks the project now and after each save, until the signal is aborted. It writes no outputs. */
  async follow(signal: AbortSignal, onChange: () => void): Promise<void> {
    const { root, config, trace, profile, showsCoverage } = this.options;
    const changed = (failure?: string): void => {
      this.failure = failure;
      this.current = undefined;
      onChange();
    };
    using cleanUp = new DisposableStack();
    for (const file of [trace, profile, showsCoverage ? coverageFileOf(this.view) : undefined].filter(
      (it) => it !== undefined,
    )) {
      watchFile(file, { interval: RECORDING_POLL_MS }, onChange);
      cleanUp.defer(() => unwatchFile(file, onChange));
    }
    await watch({
      root,
      config,
      mode: 'check',
      signal,
      onBuild: ({ diagnostics }) => {
        this.diagnostics = diagnostics;
        changed();
      },
      onError: (error) => changed(messageOf(error)),
    });
  }

  /** Undefined if there is no such thing. A key is only ever looked up, never used as a path. */
  async resource(kind: string, key: string): Promise<Resources[keyof Resources] | undefined> {
    this.current ??= this.reopen();
    const view = await this.current;
    if (isQuestion(kind)) return answer(kind, key, this.surveyor.survey(view, SURVEY_SLICE_MS));
    const { start, trace, profile, showsCoverage } = this.options;
    const entry = view.withKey(key);
    switch (kind) {
      case 'index': {
        const { diagnostics, failure } = this;
        const { title, documents } = view;
        const traceFile = trace === undefined ? undefined : { savedAt: statOf(trace)?.mtimeMs };
        return {
          title,
          documents,
          diagnostics,
          failure,
          start,
          hasMap: true,
          hasProfile: profile !== undefined,
          hasCoverage: showsCoverage,
          trace: traceFile,
        };
      }
      case 'trace':
        return trace === undefined ? undefined : readTrace(trace);
      case 'profile':
        return profile === undefined ? undefined : analyse(readRecording(profile), view.project);
      case 'coverage':
        return showsCoverage ? readCoverage(view) : undefined;
      case 'revisions':
        return view.revisionsOf(new Set(key.split('\n')));
      case 'document':
        return entry && view.open(entry).view;
      case 'code':
        return entry && view.open(entry).code();
      default:
        return undefined;
    }
  }

  /** While the config is broken, the project stays as it last was. */
  private async reopen(): Promise<ProjectView> {
    try {
      this.view = await ProjectView.open(await loadConfig(this.options));
    } catch (error) {
      this.failure ??= messageOf(error);
    }
    return this.view;
  }
}
