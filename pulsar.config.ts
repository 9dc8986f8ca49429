import { defineConfig } from 'pulsar-blueprints';

// The small examples. The game in examples/siege is a project of its own.
export default defineConfig({
  sources: ['examples/blueprints/**'],
  libraries: ['examples/libraries/**'],
  materials: ['examples/materials/**'],
});
