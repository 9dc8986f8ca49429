import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { packagePath } from '../../platform/package-files.ts';
import type { Resource } from '../resources.ts';
import { embedJson, escapeMarkup } from './markup.ts';

/**
 * The page, in pieces, since a whole project may not fit in one string. With `resources` it needs nothing else;
 * without, it asks the server that it came from. Its policy lets no script or style run but its own.
 */
export function* pageHtml(title: string, resources?: Iterable<Resource>): Generator<string> {
  const script = readFileSync(packagePath('dist/view/page.js'), 'utf8');
  const style = readFileSync(packagePath('dist/view/page.css'), 'utf8');
  const hash = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  const connect = resources ? "'none'" : "'self'";
  const policy = `default-src 'none'; script-src ${hash(script)}; style-src ${hash(style)}; img-src data:; connect-src ${connect}`;
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeMarkup(title)}</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
`;
  for (const [path, value] of resources ?? []) {
    yield `<script type="application/json" id="${escapeMarkup(path)}">${embedJson(value)}</script>\n`;
  }
  yield `<script>${script}</script>\n</body>\n</html>\n`;
}
