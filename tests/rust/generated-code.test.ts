import { cpSync } from 'node:fs';
import { execa } from 'execa';
import { beforeAll, describe, expect, test } from 'vitest';
import { LIMIT_SHAPES } from '../support/limit-shapes.ts';
import { TestProject } from '../support/project.ts';
import { CASES, type Case, WORKSPACE } from './cases.ts';

const LIMITS: Case[] = Object.entries(LIMIT_SHAPES).map(([title, make]) => {
  const { name, text, expected } = make();
  return { title: `the limit shape ${title} gives its value`, name, text, printed: [`result = ${expected}`] };
});
const ALL = [...CASES, ...LIMITS];

let project: TestProject;

function cargo(...args: string[]) {
  return execa('cargo', [...args], { cwd: project.root });
}

beforeAll(async () => {
  project = new TestProject({ 'pulsar.config.ts': `export default { nodes: ['rules'] };` });
  cpSync(WORKSPACE, project.root, { recursive: true });
  for (const { name, text } of ALL) project.writeClass(name, text);
  const { diagnostics, ok } = await project.json(['build', '--release', '--no-cargo']);
  expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(ok).toBe(true);
}, 120_000);

describe.each([
  ['generated Rust', []],
  ['the VM', ['--features', 'vm']],
])("in a game's workspace, on %s", (_, features) => {
  let outputs: string[];
  let log: string;

  beforeAll(async () => {
    log = (await cargo('build', '--package', 'game', ...features)).stderr;
    const { stdout } = await execa(
      project.path('target/debug/game'),
      ALL.map(({ name }) => name),
      { stripFinalNewline: false },
    );
    outputs = stdout.split('=====\n').slice(1);
  }, 600_000);

  test('rustc gives no warning', () => {
    expect(log).not.toContain('warning');
  });

  test.each(ALL.map((each, index) => [each.title, each.printed, index] as const))('%s', (_, printed, index) => {
    expect(outputs[index]).toBe(printed.map((line) => `${line}\n`).join(''));
  });
});
