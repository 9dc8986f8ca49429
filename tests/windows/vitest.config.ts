import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

export default defineConfig({
  test: {
    ...base.test,
    include: ['tests/windows/*.windows.ts'],
    globalSetup: ['tests/support/build-package.ts', 'tests/package/pack.ts', 'tests/windows/set-up-wine.ts'],
    expect: { poll: { timeout: 120_000, interval: 200 } },
  },
});
