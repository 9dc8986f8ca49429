import { defineConfig } from 'vitest/config';
import base from '../vitest.config.ts';

/** The tests that compile large crates, such as Rapier and Bevy. Physics needs the runner's usual optimisation. */
export default defineConfig({ test: { ...base.test, include: ['tests/**/*.slow.ts'], env: {} } });
