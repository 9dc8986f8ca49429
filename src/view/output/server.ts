import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { messageOf, UserError } from '../../platform/errors.ts';
import type { LiveProject } from '../project/live-project.ts';
import type { DebugDoor } from './debug-door.ts';
import { pageHtml } from './html.ts';

const LOOPBACK = '127.0.0.1';
/**
 * A web site can point a name of its own at the loopback address, and would then be allowed to read our answers. Any
 * port is accepted, so that a tunnel can forward the page.
 */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const HEADERS = {
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'cross-origin-resource-policy': 'same-origin',
};

const CHANGE_EVENT = 'data: changed\n\n';

export interface ServeOptions {
  /** 0 takes any that is free. */
  readonly port: number;
  readonly signal: AbortSignal;
  /** Present if the page is to debug a world. */
  readonly door?: DebugDoor;
  onListening(url: string): void;
}

/** Serves the page and tells it of every save, until the signal is aborted. */
export async function serve(project: LiveProject, { port, signal, door, onListening }: ServeOptions): Promise<void> {
  const followers = new Set<ServerResponse>();
  const server = createServer((request, response) => {
    answer(project, door, followers, request, response).catch((error) =>
      send(response, 500, 'text/plain', messageOf(error)),
    );
  });
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const isTaken = error instanceof Error && 'code' in error && error.code === 'EADDRINUSE';
    const reason = isTaken ? 'it is in use' : messageOf(error);
    throw new UserError(`Cannot serve on port ${port}: ${reason}. Leave out --port to take any free one.`);
  }
  try {
    const address = server.address();
    onListening(
      `http://${LOOPBACK}:${typeof address === 'object' ? address?.port : port}/${door ? `?token=${door.token}` : ''}`,
    );
    await project.follow(signal, () => {
      for (const follower of followers) follower.write(CHANGE_EVENT);
    });
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

async function answer(
  project: LiveProject,
  door: DebugDoor | undefined,
  followers: Set<ServerResponse>,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { headers, method, url = '' } = request;
  const [path = '', query] = url.split('?');
  if (!LOOPBACK_HOST.test(headers.host ?? ''))
    return send(response, 403, 'text/plain', `Open this page as ${LOOPBACK} or localhost.`);
  if (door && path.startsWith('/debug/'))
    return answerDebugger(door, path, new URLSearchParams(query), request, response);
  if (method !== 'GET' && method !== 'HEAD') return send(response, 405, 'text/plain', 'The viewer only reads.');
  if (path === '/') return send(response, 200, 'text/html', [...pageHtml(project.title)].join(''));
  if (path === '/events') {
    startEvents(response);
    followers.add(response.on('close', () => followers.delete(response)));
    return;
  }
  const value =
    path.startsWith('/api/') &&
    (await project.resource(path.slice('/api/'.length), new URLSearchParams(query).get('key') ?? ''));
  if (value) send(response, 200, 'application/json', JSON.stringify(value));
  else send(response, 404, 'text/plain', 'It is not in the project.');
}

async function answerDebugger(
  door: DebugDoor,
  path: string,
  query: URLSearchParams,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const refusal = door.refusalOf(request, query);
  if (refusal) return send(response, 403, 'text/plain', refusal);
  if (path === '/debug/events') {
    startEvents(response);
    using _presence = door.session.join(() => response.write(CHANGE_EVENT));
    await once(response, 'close');
    return;
  }
  const [status, body] = await door.answer(request);
  send(response, status, status === 200 ? 'application/json' : 'text/plain', body);
}

function startEvents(response: ServerResponse): void {
  response.writeHead(200, { ...HEADERS, 'content-type': 'text/event-stream' }).flushHeaders();
}

function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);
}
