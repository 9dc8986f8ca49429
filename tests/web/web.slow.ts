import { cpSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { draw, print } from '../run/classes.ts';
import { TestProject } from '../support/project.ts';

const TARGET = 'wasm32-unknown-unknown';

/** Node has these, but its types leave them to a browser's. */
declare const WebAssembly: {
  instantiate(
    bytes: Uint8Array,
    imports: object,
  ): Promise<{ instance: { exports: { run(): void; memory: { buffer: ArrayBuffer } } } }>;
};

const project = new TestProject();

beforeAll(async () => {
  cpSync(new URL('game', import.meta.url), project.root, { recursive: true });
  const clock = draw('Clock', (g) => {
    const pauses = [g.node('sleep_ms', { ms: 1 }), g.node('delay', { milliseconds: 1500 })];
    g.node('begin_play').next(print(g, 'begun'), ...pauses, print(g, g.node('unix_timestamp_ms')));
  });
  project.writeClass('Clock', clock.save());
  expect((await project.json(['build', '--target', 'bytecode', '--target', 'rust'])).ok).toBe(true);
});

async function play(...features: string[]) {
  await execa('cargo', ['build', '--target', TARGET, '--target-dir', 'target', ...features], { cwd: project.root });
  const lines: string[] = [];
  const show = (start: number, length: number) => {
    lines.push(Buffer.from(instance.exports.memory.buffer, start, length).toString());
  };
  const bytes = readFileSync(project.path(`target/${TARGET}/debug/web_game.wasm`));
  const { instance } = await WebAssembly.instantiate(bytes, { page: { show } });
  instance.exports.run();
  return lines;
}

test('native classes run, read the clock and are saved as WebAssembly', async () => {
  expect(await play()).toEqual(['begun', '2000']);
});

test('the VM says that it has no files there, and loads bytecode from memory', async () => {
  expect(await play('--features', 'vm')).toEqual([expect.stringContaining('load_bytecode'), 'begun', '2000']);
});
