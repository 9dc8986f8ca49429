// Rewrites docs/nodes.md and the end of docs/shaders.md. Run it with `node scripts/document-nodes.ts`.
import './extract-nodes.ts';
import { readFileSync, writeFileSync } from 'node:fs';
import { referenceMarkdown, shaderReferenceMarkdown } from '../src/nodes/library/reference.ts';
import { standardNodes } from '../src/nodes/library/standard.ts';
import { standardShaderNodes } from '../src/nodes/library/standard-shaders.ts';

writeFileSync(new URL('../docs/nodes.md', import.meta.url), referenceMarkdown(standardNodes));

const shaderPage = new URL('../docs/shaders.md', import.meta.url);
const manual = readFileSync(shaderPage, 'utf8').replace(/(?<=<!-- The rest is written by .* -->\n)[\s\S]*/, '');
writeFileSync(shaderPage, `${manual}\n${shaderReferenceMarkdown(standardShaderNodes)}`);
