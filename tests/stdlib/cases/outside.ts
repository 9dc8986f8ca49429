import { chmodSync, mkdirSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { availableParallelism, hostname } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { call, err, fails, holds, MAX, map, ok, some, spans, succeeds, table } from './case.ts';

/* Nodes that reach outside the game. */

const refused = holds('(false, ');

/** `root` is the file root. `outside` is a folder beside it, which must stay as it is. */
export function prepareFiles(root: string, outside: string) {
  mkdirSync(join(root, 'data'), { recursive: true });
  mkdirSync(outside);
  writeFileSync(join(outside, 'kept.txt'), 'kept');
  writeFileSync(join(root, 'data/lines.txt'), 'one\r\n\ntwo\n');
  writeFileSync(join(root, 'data/binary'), Uint8Array.of(0xff));
  chmodSync(join(root, 'data/binary'), 0o500);
  utimesSync(join(root, 'data/binary'), 1e9, 1e9);
  symlinkSync('lines.txt', join(root, 'data/near'));
  symlinkSync(outside, join(root, 'data/far'));
  symlinkSync('../../outside/kept.txt', join(root, 'data/up'));
  symlinkSync('../../outside/new.txt', join(root, 'data/dangling'));
}

export const files = (root: string) => [
  ...table({
    file_read_lines: [['data/near', ok(['one', '', 'two'])]],
    file_permissions: [
      ['data/binary', ok([true, false, true])],
      ['data/lines.txt', ok([true, true, false])],
    ],
    file_modified_time: [['data/binary', ok(1e9)]],
    file_size: [[join(root, 'data/lines.txt'), ok(10)]],
    file_read: [
      ['data/binary', refused],
      ['data/absent', holds('cannot read "data/absent"')],
      ['a\0b', refused],
    ],
    file_exists: [
      ['data', true],
      ['data/absent', false],
    ],
    file_is_file: [
      ['data/near', true],
      ['data', false],
    ],
    'file_is_dir dir_exists': [
      ['data', true],
      [root, true],
      ['data/near', false],
    ],
    path_absolute: [
      ['data/../data/near', ok(join(root, 'data/lines.txt'))],
      ['.', ok(root)],
      ['absent', refused],
    ],
    dir_create: [['save/a/b', ok()]],
    file_write: [
      ['save/z', 'stale', ok()],
      ['save/z', 'grün', ok()],
      ['absent/z', '', refused],
    ],
    file_append: [
      ['save/z', '!', ok()],
      ['save/a/b/new', '?', ok()],
    ],
    file_write_lines: [['save/lines', ['a', 'b'], ok()]],
    file_copy: [
      ['save/z', 'save/./z', ok()],
      ['save/z', 'save/copy', ok()],
    ],
    file_move: [['save/copy', 'save/a/moved', ok()]],
    dir_list: [['save', ok(['a', 'lines', 'z'])]],
    dir_walk: [
      ['save', ok(['a/b/new', 'a/moved', 'lines', 'z'].map((file) => join(root, 'save', file)))],
      ['data', ok(['binary', 'dangling', 'far', 'lines.txt', 'near', 'up'].map((file) => join(root, 'data', file)))],
    ],
  }),
  call('file_read', 'save/a/moved', ok('grün!')),
  call('file_write', 'data/near', 'through a link', ok()),
  call('file_read', 'data/lines.txt', ok('through a link')),
  call('file_read', 'save/lines', ok('a\nb')),
  call('file_delete', 'save/z', ok()),
  call('file_exists', 'save/z', false),
  call('dir_remove', 'save', ok()),
  call('dir_exists', 'save', false),
];

/** What `changes` starts from. */
export const LEVELS = { 'levels/one': '1', 'levels/two': '2', 'levels/old/three': '3', 'levels/old/four': '4' };

/** Changes to files that were there before. They give the same results in a real folder and over the project. */
export const changes = [
  call('file_append', 'levels/one', '!', ok()),
  call('file_read', 'levels/old/../one', ok('1!')),
  call('file_write', 'levels/new', 'n', ok()),
  call('file_write', 'levels/two/inside', '', refused),
  call('file_write', '../beside', '', refused),
  call('file_delete', 'levels/two', ok()),
  call('file_delete', 'levels/two', refused),
  call('file_delete', '.', refused),
  call('dir_list', 'levels', ok(['new', 'old', 'one'])),
  call('file_delete', 'levels/old/four', ok()),
  call('file_move', 'levels/new', 'levels/old', refused),
  call('file_move', 'levels/old', 'levels/older', ok()),
  call('file_move', 'levels/older', 'levels/older', ok()),
  call('dir_list', 'levels/older', ok(['three'])),
  call('file_exists', 'levels/old/three', false),
  call('file_write', 'levels/old/three', '', refused),
  call('dir_create', 'levels/old', ok()),
  call('dir_list', 'levels/old', ok([])),
  call('file_move', 'levels/older/three', 'levels/one', ok()),
  call('file_read', 'levels/one', ok('3')),
  call('dir_remove', 'levels', ok()),
  call('dir_exists', 'levels', false),
];

export function fileRoot(root: string, outside: string) {
  const paths = ['../outside/kept.txt', join(outside, 'kept.txt'), `${root}/../outside/kept.txt`, 'data/far/kept.txt'];
  const targets = [...paths, 'data/up', 'data/dangling', 'data/far/new.txt'];
  return table({
    'file_read file_size path_absolute': targets.map((path) => [path, refused]),
    file_exists: targets.map((path) => [path, false]),
    'file_write file_append': targets.map((path) => [path, 'changed', refused]),
    file_copy: targets.flatMap((path) => [
      [path, 'copy', refused],
      ['data/lines.txt', path, refused],
    ]),
    file_move: paths.flatMap((path) => [
      [path, 'moved', refused],
      ['data/lines.txt', path, refused],
    ]),
    file_delete: [...paths, '', '.', 'data/..', root, 'data/far/'].map((path) => [path, refused]),
    'dir_list dir_walk': ['..', outside, 'data/far'].map((path) => [path, refused]),
    dir_create: ['../outside/new', 'data/far/new'].map((path) => [path, refused]),
  });
}

export const waitingFiles = [
  call('wait_file_write', 'note.txt', 'one', false, ok()),
  call('wait_file_write', 'note.txt', ' two', true, ok()),
  call('wait_file_read', 'note.txt', ok('one two')),
  call('wait_file_write', 'note.txt', '3', false, ok()),
  call('wait_file_read', 'note.txt', ok('3')),
  call('wait_file_read', '../outside/kept.txt', refused),
];

export const shell = (root: string) => [
  ...table({
    shell_execute: [
      ['echo "a  b"; echo c >&2', ok('a  b\n')],
      ['echo a; echo c >&2; false', err('c\n')],
      ['cat', ok('')],
      ['a\0', refused],
    ],
    shell_pipe: [
      ['echo abc', 'tr b x', ok('axc\n')],
      ['yes', 'head -n 1', ok('y\n')],
    ],
    shell_exit_code: [
      ['exit 3', ok(3)],
      ['kill -9 $$', ok(-1)],
    ],
    shell_timeout: [
      ['echo a', MAX, ok('a\n')],
      ['head -c 200000 /dev/zero >&2; echo a', 600, ok('a\n')],
      ['sleep 600; true', 0, err('Command timed out')],
    ],
    wait_command: [
      ['echo a; echo b >&2; exit 3', 0, [3, 'a\n', 'b\n']],
      ['sleep 600; true', 0.05, [-1, '', 'Command timed out']],
    ],
    shell_which: [
      ['sh', holds('/sh, )')],
      ['no-such-program', err("Command 'no-such-program' not found")],
    ],
    run_command: [
      ['echo a', 'a\n'],
      ['echo why >&2; false', fails('failed: why')],
    ],
    command_success: [
      ['true', true],
      ['false', false],
    ],
    process_id: [[spans(2 ** 22, 2 ** 22, 2 ** 22 - 2)]],
  }),
  // Neither end of a named pipe opens before the other, so this passes only if the first command is left running.
  call('run_command', `mkfifo '${root}/pipe'`, ''),
  call('shell_execute_async', `echo late > '${root}/pipe'`, holds('(true, ')),
  call('run_command', `cat '${root}/pipe' && rm '${root}/pipe'`, 'late\n'),
];

export const ENVIRONMENT = { BENCH_GREETING: 'grüß', USER: 'player' };

export const system = table({
  set_env: [
    ['BENCH_SET', 'a=b', succeeds],
    ['', 'a', fails('cannot name')],
    ['A=B', 'a', fails('cannot name')],
    ['A', '\0', fails('NUL')],
  ],
  get_env: [
    ['BENCH_GREETING', 'grüß'],
    ['BENCH_SET', 'a=b'],
    ['BENCH_ABSENT', ''],
    ['=\0', ''],
  ],
  list_env: [[holds('BENCH_GREETING=grüß\nBENCH_SET=a=b\n')]],
  system_os: [[process.platform === 'darwin' ? 'macos' : process.platform]],
  system_arch: [[holds(process.arch === 'arm64' ? 'aarch64' : 'x86')]],
  system_family: [['unix']],
  system_hostname: [[ok(hostname())]],
  system_username: [[some('player')]],
  system_home_dir: [[some(process.env.HOME)]],
  system_temp_dir: [[holds(process.env.TMPDIR ?? '/')]],
  system_exe_path: [[holds('(true, /')]],
  system_args: [[holds('[/')]],
  // A container's quota may allow fewer than the machine has.
  system_cpu_count: [[spans(availableParallelism(), availableParallelism(), availableParallelism() - 1)]],
  system_memory: [[ok('memory report')]],
  system_uptime: [[ok('uptime report')]],
  debug_memory_usage: [[succeeds]],
});

/** Stand-ins for the system's programs, which a small container may lack. They go first on `PATH`. */
export function preparePrograms(folder: string) {
  mkdirSync(folder);
  const reports = { free: 'memory report', vm_stat: 'memory report', uptime: 'uptime report', hostname: hostname() };
  for (const [name, report] of Object.entries(reports)) {
    writeFileSync(join(folder, name), `#!/bin/sh\necho ' ${report} '\n`, { mode: 0o755 });
  }
}

export async function startServer() {
  const server = createServer(async (request, response) => {
    const bytes = await buffer(request);
    const body = bytes.toString();
    // With no date and no other headers of the server's own, a whole response can be compared.
    response.sendDate = false;
    response.removeHeader('connection');
    if (request.url === '/drop') response.destroy();
    else if (request.url === '/silent') return;
    else if (/^\/30[378]$/.test(`${request.url}`))
      response.writeHead(Number(request.url?.slice(1)), { location: '/here' }).end();
    else if (request.url === '/latin')
      response.writeHead(200, { 'content-type': 'text/plain; charset=iso-8859-1' }).end(Buffer.from([0x67, 0xfc]));
    else if (request.url === '/binary') response.end(Buffer.concat([Buffer.from([0xff, 0]), bytes]));
    else if (request.url === '/token') response.end(`${request.method} ${request.headers['x-token']} ${body}`);
    else if (request.url === '/moved') response.writeHead(302, { location: '/here' }).end();
    else if (request.url === '/absent') response.writeHead(404).end('gone');
    else response.end(body || `${request.method} ${request.url}`);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return { server, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

export const http = (origin: string) =>
  table({
    http_get: [
      [`${origin}/a?b=c`, 'GET /a?b=c'],
      [`${origin}/moved`, 'GET /here'],
      [`${origin}/absent`, 'HTTP/1.1 404 Not Found\r\n\r\ngone'],
      [`${origin}/latin`, 'gü'],
      [`${origin}/binary`, '\ufffd\0'],
      [`${origin}/drop`, fails('the request to')],
      ['', fails('the request to')],
    ],
    http_post: [
      [origin, 'grün', 'grün'],
      [origin, '', 'POST /'],
      [`${origin}/307`, 'kept', 'kept'],
      [`${origin}/308`, '', 'POST /here'],
      [`${origin}/303`, 'dropped', 'GET /here'],
      [origin, 'HTTP/1.1 500', 'HTTP/1.1 200 OK\r\n\r\nHTTP/1.1 500'],
    ],
    wait_http: [
      ['put', `${origin}/token`, map({ 'X-Token': 't' }), 'b', 0, [200, map({ 'content-length': '7' }), 'PUT t b', '']],
      ['', `${origin}/absent`, map({}), '', 0, holds('(404, ')],
      ['', `${origin}/latin`, map({}), '', 0, holds(', gü, )')],
      ['POST', `${origin}/307`, map({}), 'kept', 0, holds(', kept, )')],
      ['', `${origin}/silent`, map({}), '', 0.05, holds('(0, {}, , the request to')],
      ['no method', origin, map({}), '', 0, holds('invalid HTTP method')],
    ],
    wait_http_bytes: [
      ['POST', `${origin}/binary`, map({}), [200], 0, [200, map({ 'content-length': '3' }), [255, 0, 200], '']],
      ['POST', origin, map({}), [256], 0, fails('out of range')],
    ],
    http_response_status: [
      ['HTTP/1.1 404 Not Found\r\n\r\ngone', 404],
      ['{"a": 404}', 200],
      ['HTTP/', 0],
    ],
  });
