import { readFileSync, writeFileSync } from 'node:fs';
import { catalogueMarkdown } from '../src/diagnostics/explain.ts';

/* Rewrites the reference at the end of docs/diagnostics.md. Run it with `node scripts/document-diagnostics.ts`. */

const MARKER = '<!-- The rest is written by scripts/document-diagnostics.ts from src/diagnostics/catalogue. -->';

const page = new URL('../docs/diagnostics.md', import.meta.url);
const [introduction] = readFileSync(page, 'utf8').split(MARKER);
writeFileSync(page, `${introduction}${MARKER}\n\n${catalogueMarkdown()}`);
