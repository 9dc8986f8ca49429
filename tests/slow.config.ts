import { defineConfig } from 'vitest/config';
import base from '../vitest.config.ts';

/** The tests that compile large crates, such as Rapier and Bevy. */
export default defineConfig({ test: { ...base.test, include: ['tests/**/*.slow.ts'], passWithNoTests: true } });
