import type { Subject } from '../graph/uses.ts';
import type { Analysis } from '../run/profile/profile.ts';
import type { Trace } from '../run/trace-format.ts';
import type { PreviewView } from './document/probes.ts';
import type { CodeView, CoverageView, DocumentView, ProjectIndex } from './model.ts';
import { type Relations, relationsOf } from './survey/relations.ts';
import { type Hits, listUses, search } from './survey/search.ts';
import type { Survey } from './survey/survey.ts';

/* What the page can ask for. A served page asks the server, and an exported one finds it in its own HTML. */

/** A class as it is now, to be compared with the class that a trace recorded. */
export interface Revision {
  readonly class: string;
  /** Absent if the class cannot be read. */
  readonly revision?: string | undefined;
  /** When its graph was last saved, in milliseconds. An exported page has it only for a trace without revisions. */
  readonly savedAt?: number | undefined;
}

export interface DocumentCode extends CodeView {
  /** Present for a material. */
  readonly preview?: PreviewView;
}

/** An answer about the whole project. While documents are `pending` it covers only the others, so ask again. */
type Surveyed<Answer> = Answer & Pick<Survey, 'pending'>;

export interface Questions {
  readonly map: Surveyed<Relations>;
  /** The key is the open document's key, a line break, and the words to look for. */
  readonly search: Surveyed<Hits>;
  /** The key comes from `subjectKey`. */
  readonly uses: Surveyed<Hits>;
}

export interface Resources extends Questions {
  readonly index: ProjectIndex;
  readonly trace: Trace;
  readonly profile: Analysis;
  readonly coverage: CoverageView;
  /** These take a document's key. */
  readonly document: DocumentView;
  readonly code: DocumentCode;
  /** The key is the names of the classes, one to a line. */
  readonly revisions: readonly Revision[];
  /** Only an exported page holds it, and answers the `Questions` from it. */
  readonly survey: Survey;
}

/** A path from `resourcePath`, and its content. */
export type Resource = readonly [path: string, value: unknown];

export function resourcePath(kind: keyof Resources, key?: string): string {
  return key === undefined ? `api/${kind}` : `api/${kind}?key=${encodeURIComponent(key)}`;
}

const SUBJECT_KINDS: readonly Subject['kind'][] = ['class', 'variable', 'event', 'macro', 'trait', 'node'];

export function subjectKey({ kind, name }: Subject): string {
  return `${kind}:${name}`;
}

export function subjectOfKey(key: string): Subject | undefined {
  const kind = SUBJECT_KINDS.find((it) => key.startsWith(`${it}:`));
  return kind && { kind, name: key.slice(kind.length + 1) };
}

export function isQuestion(kind: string): kind is keyof Questions {
  return kind === 'map' || kind === 'search' || kind === 'uses';
}

export function answer(question: keyof Questions, key: string, survey: Survey): Questions[keyof Questions] | undefined {
  const { pending } = survey;
  if (question === 'map') return { ...relationsOf(survey), pending };
  if (question === 'uses') {
    const subject = subjectOfKey(key);
    return subject && { ...listUses(survey, subject), pending };
  }
  const [openDocument = '', ...words] = key.split('\n');
  return { ...search(survey, words.join(' '), openDocument), pending };
}
