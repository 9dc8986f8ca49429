import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

export default defineConfig({
  test: {
    ...base.test,
    include: ['tests/package/*.package.ts'],
    // Most of their time is spent waiting for npm and Nx, which use one core.
    maxWorkers: 2,
    globalSetup: ['tests/support/build-package.ts', 'tests/package/pack.ts'],
  },
});
