import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.ts';

export default defineConfig({
  test: { ...base.test, include: ['tests/browser/*.browser.ts'], expect: { poll: { timeout: 30_000 } } },
});
