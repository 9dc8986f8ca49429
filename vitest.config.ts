import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    // The default leaves a core free, which on two cores runs one file at a time.
    maxWorkers: '100%',
    globalSetup: 'tests/support/build-package.ts',
    // These only catch hangs: many tests run cargo, perhaps on a busy machine.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
