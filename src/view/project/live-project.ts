import { type ConfigLocation, loadConfig } from '../../config/config.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { messageOf } from '../../platform/errors.ts';
import { watch } from '../../watch/watch.ts';
import type { Resources } from '../model.ts';
import { readTrace } from '../replay/read-trace.ts';
import { type LinkCache, ProjectView } from './project-view.ts';

/** How long one request for the map may keep the others waiting. */
const MAP_SLICE_MS = 300;

export interface LiveOptions extends ConfigLocation {
  /** The key of the document to show first. */
  readonly start: string | undefined;
  readonly trace: string | undefined;
}

/** Answers the page's requests from the files as they are now. */
export class LiveProject {
  private current: Promise<ProjectView> | undefined;
  private diagnostics: readonly Diagnostic[] | null = null;
  private failure: string | undefined;
  private readonly links: LinkCache = new Map();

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
    const changed = (failure?: string): void => {
      this.failure = failure;
      this.current = undefined;
      onChange();
    };
    await watch({
      root: this.options.root,
      config: this.options.config,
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
  async resource(kind: string, key: string | null): Promise<Resources[keyof Resources] | undefined> {
    this.current ??= this.reopen();
    const view = await this.current;
    const { start, trace } = this.options;
    const entry = view.withKey(key);
    switch (kind) {
      case 'index': {
        const { diagnostics, failure } = this;
        const { title, documents } = view;
        return { title, documents, diagnostics, failure, start, hasMap: true, hasTrace: trace !== undefined };
      }
      case 'map':
        return view.map(this.links, MAP_SLICE_MS);
      case 'trace':
        return trace === undefined ? undefined : readTrace(trace);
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
