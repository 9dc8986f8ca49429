import { type FileText, FileTooLarge, readAndHash } from '../cache/file-hash.ts';
import { hashValue, startHasher } from '../cache/hash.ts';
import { fileTooLarge } from '../diagnostics/catalogue/files.ts';
import { unreadableFile } from '../diagnostics/catalogue/project.ts';
import { type Diagnostic, diagnose } from '../diagnostics/diagnostic.ts';
import { locateDiagnostics } from '../graph/locate.ts';
import { type ReadResult, readDocument, type Sidecar } from '../graph/read-document.ts';
import { systemReason } from '../platform/errors.ts';
import { nameOf } from '../platform/paths.ts';
import { type ClassSource, SIDECAR_FILES } from './scan.ts';

/** The file, or why it cannot be read. */
export function readSource(root: string, file: string): FileText | Diagnostic {
  try {
    return readAndHash(root, file);
  } catch (error) {
    return error instanceof FileTooLarge
      ? diagnose(fileTooLarge, { file }, error.size)
      : diagnose(unreadableFile, { file }, file, systemReason(error));
  }
}

/** The graph file and then its sidecars, or why one cannot be read. */
export function readClassFiles(root: string, source: ClassSource): FileText[] | Diagnostic {
  const files: FileText[] = [];
  for (const file of [source.file, ...source.sidecars]) {
    const read = readSource(root, file);
    if ('code' in read) return { ...read, class: source.name };
    files.push(read);
  }
  return files;
}

export function parseClass({ name, file, isLone }: ClassSource, files: readonly FileText[]): ReadResult {
  const sidecar = (wanted: string): Sidecar | undefined => {
    const found = files.find(({ state }) => nameOf(state[0]) === wanted);
    return found && { file: found.state[0], text: found.text };
  };
  const [vars, prefab, identity] = [SIDECAR_FILES.vars, SIDECAR_FILES.prefab, SIDECAR_FILES.identity].map(sidecar);
  const read = (text: string): ReadResult => readDocument(text, { name, file, vars, prefab, identity });
  const text = files[0]?.text ?? '';
  const result = read(text);
  if (!result.document && /^<{7}/m.test(text)) {
    // Other classes build against the events that either side of the merge declares.
    const [ours, theirs] = [read(sideOfMerge(text, '<')), read(sideOfMerge(text, '='))];
    const events = new Map([...theirs.events, ...ours.events].map((event) => [event.name, event]));
    const traits = [...new Set([...ours.traits, ...theirs.traits])];
    return { ...result, typeUsage: ours.typeUsage, variables: ours.variables, events: [...events.values()], traits };
  }
  const { variables = [], slots } = result.document ?? {};
  const shape = hashValue([variables.map(({ id, name, typeText }) => [id, name, typeText]), slots, prefab?.text]);
  if (result.isGraph) return { ...result, shape };
  // Any JSON may lie among lone files, but a `graph_save.json` that holds something else is a broken class.
  return isLone ? { ...result, diagnostics: [] } : { ...result, isGraph: true };
}

/** The text with each of git's conflicts settled for the side that starts with this marker. */
function sideOfMerge(text: string, side: '<' | '='): string {
  let marker = '>';
  const lines = text.split('\n').filter((line) => {
    if (!/^([<|=>])\1{6}/.test(line)) return marker === '>' || marker === side;
    marker = line.charAt(0);
    return false;
  });
  return lines.join('\n');
}

/** Finds the line of a fault that was found after its class was compiled. */
export async function locateInClass(root: string, source: ClassSource, diagnostic: Diagnostic): Promise<Diagnostic> {
  await startHasher();
  const files = readClassFiles(root, source);
  const document = 'code' in files ? null : parseClass(source, files).document;
  const graphs = document ? [document.main, ...document.macros.map(({ graph }) => graph)] : [];
  return { file: source.file, ...(locateDiagnostics([diagnostic], graphs)[0] ?? diagnostic) };
}
