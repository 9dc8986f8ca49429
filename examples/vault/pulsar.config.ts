import { defineConfig } from 'pulsar-blueprints';

export default defineConfig({
  systems: ['input', 'physics', 'audio'],
});
