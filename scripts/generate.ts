// Rewrites the files that are derived from the source but are committed. A test fails if one of them is stale.
import { writeFileSync } from 'node:fs';
import { generatedFiles } from './generated-files.ts';

for (const [path, text] of Object.entries(generatedFiles()))
  writeFileSync(new URL(`../${path}`, import.meta.url), text);
