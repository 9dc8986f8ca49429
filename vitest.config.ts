import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    // The default leaves a core free, which on two cores runs one file at a time.
    maxWorkers: '100%',
    globalSetup: 'tests/support/build-package.ts',
    // Scenarios in tests are short, so optimising their runner would cost far more time than it saves.
    env: { CARGO_PROFILE_HEADLESS_OPT_LEVEL: '0' },
    // These only catch hangs: many tests run cargo, perhaps on a busy machine.
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
});
