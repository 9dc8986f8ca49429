import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import glob from 'fast-glob';
import { expect, it } from 'vitest';
import { copyRuntime } from '../../src/emit/rust/crate/runtime.ts';
import { packagePath } from '../../src/platform/package-files.ts';
import { TestProject } from '../support/project.ts';

it("passes the runtime's Rust unit tests", async () => {
  const paths = glob.sync('runtime/*/{Cargo.toml,src/**}', { cwd: packagePath('') });
  const templates = paths.map((path) => [path, readFileSync(packagePath(path), 'utf8')]);
  const copy = new TestProject(copyRuntime(Object.fromEntries(templates), []).files);
  const { exitCode, all } = await execa('cargo', ['test', '--lib', '--offline'], {
    cwd: copy.path('runtime'),
    env: { CARGO_PROFILE_DEV_DEBUG: 'false', CARGO_INCREMENTAL: '0', CARGO_TARGET_DIR: copy.path('target') },
    all: true,
    reject: false,
  });
  expect(exitCode, all).toBe(0);
  expect(all).toMatch(/test world::tests::\w+ \.\.\. ok/);
});
