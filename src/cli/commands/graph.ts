import { printable } from '../../diagnostics/printable.ts';
import { UsageError } from '../../platform/errors.ts';
import { defineCommand } from '../command.ts';
import { PICTURE_FLAGS } from '../picture-flags.ts';
import { printJson } from '../report.ts';

export default defineCommand({
  describe: "Show the project's graphs in a browser, or write them as a page or a picture",
  positionals: { class: { describe: 'A class, material or macro library to show first, or with --out to show alone' } },
  flags: {
    ...PICTURE_FLAGS,
    trace: { type: 'string', describe: 'Replay a trace that `run --trace` or `test --trace` wrote' },
    profile: { type: 'string', describe: 'Shade the nodes by their cost, from `run --profile` or from a game' },
    coverage: { type: 'boolean', describe: 'Shade the nodes that the last `test --coverage` missed' },
    port: { type: 'number', describe: 'The port to serve on (default: any that is free)' },
    open: { type: 'boolean', describe: 'From a terminal, open the browser; --no-open does not', default: true },
  },
  examples: [
    ['pulsar graph', 'Serve the project on this machine, and follow saves'],
    ['pulsar graph --out graphs.html', 'The same as one file'],
    ['pulsar graph Door --out door.svg', 'A picture for a pull request'],
    ['pulsar graph --trace .pulsar-cache/traces/run.vm.trace.json', 'Step through a run'],
  ],
  async run(args, signal): Promise<number> {
    const { out, port = 0, format } = args;
    if (!Number.isInteger(port) || port < 0 || port > 65535)
      throw new UsageError(`--port needs a whole number up to 65535, not \`${port}\`.`);
    const { outputKind, writeOutput } = await import('../../view/output/output-file.ts');
    const kind = out === undefined ? undefined : outputKind(out);
    const recorded = args.trace ?? args.profile;
    if (kind === 'svg' && (recorded !== undefined || args.coverage))
      throw new UsageError('A picture cannot show a trace, a profile or coverage. Write an .html page instead.');

    const { readTrace, rootOfRecording } = await import('../../view/replay/read-trace.ts');
    const replayed = args.trace === undefined ? undefined : { file: args.trace, trace: readTrace(args.trace) };
    const profile =
      args.profile === undefined ? undefined : (await import('../../run/profile/files.ts')).readRecording(args.profile);
    const recordedIn = recorded !== undefined && args.config === undefined ? rootOfRecording(recorded) : undefined;
    const location = { root: args.root ?? recordedIn, config: args.config };
    const { loadConfig } = await import('../../config/config.ts');
    const view = await (await import('../../view/project/project-view.ts')).ProjectView.open(
      await loadConfig(location),
    );
    const chosen = args.class === undefined ? undefined : view.named(args.class);
    const coverage = args.coverage
      ? (await import('../../view/project/coverage-view.ts')).readCoverage(view)
      : undefined;

    if (out !== undefined) {
      const { projectHtml, projectSvg } = await import('../../view/output/export-project.ts');
      const options = { ...location, only: chosen, profile, coverage, signal };
      const content =
        kind === 'svg' ? [await projectSvg(view, options, args.theme)] : await projectHtml(view, options, replayed);
      await writeOutput(out, content, signal);
      if (format === 'json') printJson({ ok: true, written: [out] });
      else process.stdout.write(`Wrote ${printable(out)}\n`);
      return 0;
    }
    const { LiveProject } = await import('../../view/project/live-project.ts');
    const { openBrowser } = await import('../../view/output/open-browser.ts');
    const onListening = (url: string): void => {
      if (format === 'json') printJson({ ok: true, url });
      else process.stdout.write(`Serving the graphs at ${url}\nPress Ctrl-C to stop.\n`);
      if (args.open && process.stdout.isTTY) openBrowser(url);
    };
    const project = new LiveProject(view, {
      ...location,
      start: chosen?.key,
      trace: args.trace,
      profile: args.profile,
      showsCoverage: args.coverage,
    });
    await (await import('../../view/output/server.ts')).serve(project, { port, signal, onListening });
    return 0;
  },
});
