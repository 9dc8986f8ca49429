import { FAULTS, findFault } from './catalogue/index.ts';

/** The text of `pulsar explain <code>`, in either letter case. Undefined if there is no such code. */
export function explainCode(code: string): string | undefined {
  const fault = findFault(code.toUpperCase());
  if (!fault) return undefined;
  const paragraphs = [`${fault.code}: ${fault.title}`, fault.explanation, `What to do: ${fault.help}`];
  if (fault.code.startsWith('W')) {
    paragraphs.push(
      `To silence it, put \`diagnostics: { ${fault.code}: 'off' }\` in the config; \`'error'\` enforces it.`,
    );
  }
  return `${paragraphs.join('\n\n')}\n`;
}

/** The reference of all codes, as Markdown. */
export function catalogueMarkdown(): string {
  const index = FAULTS.map(({ code, pass, title }) => `| [${code}](#${code.toLowerCase()}) | ${title} | ${pass} |`);
  const entries = FAULTS.map(
    ({ code, title, explanation, help }) => `### ${code}\n\n**${title}.** ${explanation}\n\n${help}\n`,
  );
  return ['| Code | Meaning | Pass |', '|---|---|---|', ...index, '', ...entries].join('\n');
}
