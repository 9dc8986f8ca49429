import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { messageOf, UserError } from '../../platform/errors.ts';
import type { LiveProject } from '../project/live-project.ts';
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

export interface ServeOptions {
  /** 0 takes any that is free. */
  readonly port: number;
  readonly signal: AbortSignal;
  onListening(url: string): void;
}

/** Serves the page and tells it of every save, until the signal is aborted. */
export async function serve(project: LiveProject, { port, signal, onListening }: ServeOptions): Promise<void> {
  const followers = new Set<ServerResponse>();
  const server = createServer((request, response) => {
    answer(project, followers, request, response).catch((error) => send(response, 500, 'text/plain', messageOf(error)));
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
    onListening(`http://${LOOPBACK}:${typeof address === 'object' ? address?.port : port}/`);
    await project.follow(signal, () => {
      for (const follower of followers) follower.write('data: changed\n\n');
    });
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

async function answer(
  project: LiveProject,
  followers: Set<ServerResponse>,
  { headers, method, url = '' }: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (!LOOPBACK_HOST.test(headers.host ?? ''))
    return send(response, 403, 'text/plain', `Open this page as ${LOOPBACK} or localhost.`);
  if (method !== 'GET' && method !== 'HEAD') return send(response, 405, 'text/plain', 'The viewer only reads.');
  const [path = '', query] = url.split('?');
  if (path === '/') return send(response, 200, 'text/html', [...pageHtml(project.title)].join(''));
  if (path === '/events') {
    response.writeHead(200, { ...HEADERS, 'content-type': 'text/event-stream' }).flushHeaders();
    followers.add(response.on('close', () => followers.delete(response)));
    return;
  }
  const value =
    path.startsWith('/api/') &&
    (await project.resource(path.slice('/api/'.length), new URLSearchParams(query).get('key') ?? ''));
  if (value) send(response, 200, 'application/json', JSON.stringify(value));
  else send(response, 404, 'text/plain', 'It is not in the project.');
}

function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);
}
