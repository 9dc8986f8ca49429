// Rewrites docs/nodes.md. Run it with `npx jiti scripts/document-nodes.ts`.
import './extract-nodes.ts';
import { writeFileSync } from 'node:fs';
import { referenceMarkdown } from '../src/nodes/reference.ts';
import { standardNodes } from '../src/nodes/standard.ts';

writeFileSync(new URL('../docs/nodes.md', import.meta.url), referenceMarkdown(standardNodes));
