import { printable } from '../../diagnostics/printable.ts';
import type { TestResult } from '../test.ts';

interface Case {
  readonly suite: string;
  readonly name: string;
  readonly seconds: number;
  /** A failure is a wrong result, and an error something that kept the case from running. */
  readonly problem?: { readonly kind: 'failure' | 'error'; readonly lines: readonly string[] };
  readonly output?: string;
}

/**
 * A JUnit report: a suite for each back end, and a case for each scenario. What fails the run outside any scenario is a
 * case of the suite `project`, so that the report is never green when the exit status is not.
 */
export function junitReport({
  tests,
  diagnostics,
  shortfall,
}: Pick<TestResult, 'tests' | 'diagnostics' | 'shortfall'>): string {
  const scenarioFiles = new Set(tests.map(({ file }) => file));
  const errors = diagnostics.filter(({ severity, file = '' }) => severity === 'error' && !scenarioFiles.has(file));
  const lines = errors.map(
    ({ file = '', line, code, message }) => `${file}${line ? `:${line}` : ''}: ${code}: ${message}`,
  );
  const cases: Case[] = tests.map(({ file, backend, ok, ran, failures, ms, trace }) => ({
    suite: backend,
    name: file,
    seconds: ms / 1000,
    problem: ok ? undefined : { kind: ran ? 'failure' : 'error', lines: failures },
    output: trace && `Its trace is ${trace}`,
  }));
  if (lines.length > 0)
    cases.push({ suite: 'project', name: 'compiles', seconds: 0, problem: { kind: 'error', lines } });
  if (shortfall)
    cases.push({ suite: 'project', name: 'coverage', seconds: 0, problem: { kind: 'failure', lines: [shortfall] } });

  const suites = [...Map.groupBy(cases, ({ suite }) => suite)].flatMap(([name, own]) => [
    `  <testsuite name="${name}" ${totalsOf(own)} skipped="0">`,
    ...own.map(caseElement),
    '  </testsuite>',
  ]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="pulsar" ${totalsOf(cases)}>`,
    ...suites,
    '</testsuites>\n',
  ].join('\n');
}

function totalsOf(cases: readonly Case[]): string {
  const count = (kind: string): number => cases.filter(({ problem }) => problem?.kind === kind).length;
  const seconds = cases.reduce((sum, it) => sum + it.seconds, 0);
  return `tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}" time="${seconds.toFixed(3)}"`;
}

function caseElement({ suite, name, seconds, problem, output }: Case): string {
  const head = `    <testcase classname="${suite}" name="${escaped(name)}" time="${seconds.toFixed(3)}"`;
  const children: string[] = [];
  if (problem) {
    const [first = '', ...rest] = problem.lines.flatMap((text) => text.split('\n')).map(escaped);
    children.push(
      `<${problem.kind} type="${problem.kind}" message="${first}">${[first, ...rest].join('\n')}</${problem.kind}>`,
    );
  }
  if (output) children.push(`<system-out>${escaped(output)}</system-out>`);
  return children.length === 0
    ? `${head}/>`
    : [`${head}>`, ...children.map((child) => `      ${child}`), '    </testcase>'].join('\n');
}

/** XML cannot hold control characters at all, nor half of a surrogate pair. */
function escaped(line: string): string {
  const allowed = printable(line.toWellFormed()).replace(/[\ufffe\uffff]/g, '\ufffd');
  return allowed.replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
