import { findFault } from './catalogue/index.ts';
import { describeCall, describeInFull } from './describe-place.ts';
import type { Diagnostic, Place } from './diagnostic.ts';
import { isAbsolutePath } from './paths.ts';
import { type RepositoryPaths, repositoryPath } from './render-github.ts';

export interface SarifOptions extends RepositoryPaths {
  /** Of pulsar. */
  readonly version: string;
  /** The file that stands for the project. Uploads need a location on every result, so one that has none goes here. */
  readonly projectFile?: string | undefined;
}

/** A SARIF 2.1.0 log, on one line. */
export function renderSarif(diagnostics: readonly Diagnostic[], options: SarifOptions): string {
  const codes = [...new Set(diagnostics.map(({ code }) => code))].sort();
  const results = diagnostics.map((diagnostic) => ({
    ruleId: diagnostic.code,
    ruleIndex: codes.indexOf(diagnostic.code),
    level: diagnostic.severity,
    message: { text: plainMessage([...describeInFull(diagnostic), ...trueLocation(diagnostic, options)].join('\n')) },
    locations: [
      { physicalLocation: physicalLocation(diagnostic, options), logicalLocations: logicalLocations(diagnostic) },
    ],
    relatedLocations: diagnostic.calls?.map((call, id) => ({
      id,
      physicalLocation: physicalLocation(call, options),
      message: { text: plainMessage(describeCall(call)) },
    })),
  }));
  const driver = { name: 'pulsar', version: options.version, rules: codes.map(rule) };
  const runs = [{ tool: { driver }, columnKind: 'utf16CodeUnits', results }];
  return `${JSON.stringify({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs })}\n`;
}

/** A plugin's codes are not in the catalogue. */
function rule(id: string): object {
  const fault = findFault(id);
  if (!fault) return { id };
  return {
    id,
    shortDescription: { text: fault.title },
    fullDescription: { text: fault.explanation },
    help: { text: fault.help },
    defaultConfiguration: { level: id.startsWith('W') ? 'warning' : 'error' },
  };
}

/** In SARIF, `[text](target)` is a link, which a node's name must not be able to make. */
function plainMessage(text: string): string {
  return text.replace(/\]\(/g, '\\](');
}

function isInRepository(file: string, paths: RepositoryPaths): boolean {
  return !isAbsolutePath(file) && !repositoryPath(file, paths).startsWith('../');
}

/** A result cannot point outside the repository, so its message says where it really is. */
function trueLocation({ file, line = 1 }: Place, paths: RepositoryPaths): string[] {
  return file === undefined || isInRepository(file, paths) ? [] : [`It is outside the repository, at ${file}:${line}.`];
}

function physicalLocation({ file, line = 1, column }: Place, options: SarifOptions): object {
  if (file === undefined || !isInRepository(file, options)) {
    return { artifactLocation: artifact(options.projectFile ?? '.', options), region: { startLine: 1 } };
  }
  return { artifactLocation: artifact(file, options), region: { startLine: line, startColumn: column } };
}

function artifact(file: string, paths: RepositoryPaths): object {
  return { uri: repositoryPath(file, paths).split('/').map(encodeURIComponent).join('/') || '.' };
}

function logicalLocations(place: Place): object[] | undefined {
  const names = [place.class, place.graph, place.node, place.pin].filter((name) => name !== undefined);
  return names.length === 0 ? undefined : [{ name: names.at(-1), fullyQualifiedName: names.join('/') }];
}
