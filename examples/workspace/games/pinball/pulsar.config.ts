import { defineConfig } from 'pulsar-blueprints';

export default defineConfig({
  libraries: ['../../libs/scoring'],
});
