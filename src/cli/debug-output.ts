import { type ConfigLocation, loadConfig } from '../config/config.ts';
import { DebugSession } from '../run/debug/session.ts';
import { DebugDoor } from '../view/output/debug-door.ts';
import { openBrowser } from '../view/output/open-browser.ts';
import { serve } from '../view/output/server.ts';
import { LiveProject } from '../view/project/live-project.ts';
import { ProjectView } from '../view/project/project-view.ts';

/**
 * Serves the debugger's page while a command runs its world, and afterwards for as long as the page is open. `start`
 * names the class to show first.
 */
export async function withDebugger(
  { root, config, start }: ConfigLocation & { readonly start?: string | undefined },
  signal: AbortSignal,
  run: (session: DebugSession, signal: AbortSignal) => Promise<number>,
): Promise<number> {
  const view = await ProjectView.open(await loadConfig({ root, config }));
  const first = view.documents.find(({ kind, name }) => kind === 'class' && name === start);
  const project = new LiveProject(view, { root, config, start: first?.key });
  const over = new AbortController();
  const whileServing = AbortSignal.any([signal, over.signal]);
  const session = new DebugSession(whileServing);
  const onListening = (url: string): void => {
    process.stderr.write(`The debugger is at ${url}\nPress Ctrl-C to stop.\n`);
    if (process.stdout.isTTY) openBrowser(url);
  };
  const serving = serve(project, { port: 0, signal: whileServing, door: new DebugDoor(session), onListening });
  const debugging = (async (): Promise<number> => {
    const status = await run(session, whileServing);
    session.end();
    if (session.hasHadWorld) await session.untilAbandoned();
    return status;
  })();
  try {
    return await Promise.race([debugging, serving.then(() => debugging)]);
  } finally {
    over.abort();
    await Promise.allSettled([serving, debugging]);
  }
}
