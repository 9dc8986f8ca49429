import { execa } from 'execa';
import { expect, it } from 'vitest';
import { packagePath } from '../../src/platform/package-files.ts';

it("passes the runtime's Rust unit tests", async () => {
  const { exitCode, all } = await execa('cargo', ['test', '--lib', '--features', 'headless'], {
    cwd: packagePath('runtime'),
    env: { CARGO_PROFILE_DEV_DEBUG: 'false' },
    all: true,
    reject: false,
  });
  expect(exitCode, all).toBe(0);
  expect(all).toMatch(/test world::tests::\w+ \.\.\. ok/);
});
