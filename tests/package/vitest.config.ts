import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

export default defineConfig({
  test: {
    ...base.test,
    include: ['tests/package/*.package.ts'],
    globalSetup: ['tests/support/build-package.ts', 'tests/package/pack.ts'],
  },
});
