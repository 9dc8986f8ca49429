import type { JSX } from 'preact';
import { nearMatch } from '../../../diagnostics/near-match.ts';
import { index } from '../state/project.ts';
import { resource } from '../state/resources.ts';
import { entry, faults, graph, isOnMap, loadedDocument, openDocument, place, relations } from '../state/screen.ts';
import { go, MAP } from '../state/state.ts';
import { Action, counted, FaultCard } from '../widgets/controls.tsx';
import { Declarations } from './declarations.tsx';
import { MapLegend } from './map-details.tsx';

const MOST_FAULTS = 3;

/** What stands in the middle of the page when there is no graph to draw, and says why. */
export function Notice(): JSX.Element | null {
  const content = contentOf();
  if (content) return <div class="notice">{content}</div>;
  return isOnMap.value && graph.value ? <MapLegend /> : null;
}

function contentOf(): JSX.Element | undefined {
  const project = index.value;
  const key = place.value?.document;
  const error =
    resource('index').error ?? loadedDocument.value.error ?? (isOnMap.value ? resource('map').error : undefined);
  if (!project || key === undefined) return error === undefined ? undefined : <p>{error}</p>;
  if (project.documents.length === 0)
    return <p>{project.changes ? 'No changes.' : 'This project has no classes yet.'}</p>;
  if (key !== '' && !entry.value) return <Gone file={key} />;
  if (error !== undefined) return <p>{`Cannot show ${key || 'the map'}. ${error}`}</p>;
  if (relations.value?.pending) return <p>Reading the project: {counted(relations.value.pending, 'file')} to go.</p>;
  const document = openDocument.value;
  if (!document || graph.value) return undefined;
  if (faults.value.length === 0) return <Declarations />;
  return (
    <>
      <p>{document.name} cannot be read.</p>
      {faults.value.slice(0, MOST_FAULTS).map((fault) => (
        <FaultCard key={`${fault.file} ${fault.message}`} fault={fault} />
      ))}
    </>
  );
}

/** A renamed document is followed while the page is open. An old link or a deletion ends here. */
function Gone({ file }: { file: string }): JSX.Element {
  const { documents = [], hasMap } = index.value ?? {};
  const name = /([^/]+?)(?:\.class|\.material)?(?:\/(?:shader_)?graph_save)?\.json$/.exec(file)?.[1] ?? file;
  const near = nearMatch(
    name,
    documents.map((it) => it.name),
  );
  const guess =
    documents.find((it) => it.name === name) ??
    documents.find((it) => it.name === near) ??
    documents.find((it) => it.name.includes(name));
  return (
    <>
      <p>{name} is not in the project. It may have been renamed or deleted.</p>
      <div class="actions">
        {guess && <Action onClick={() => go({ ...place.value, document: guess.key })}>Open {guess.name}</Action>}
        <Action onClick={() => go(MAP)}>{hasMap ? 'Go to the project map' : 'Go to the start'}</Action>
      </div>
    </>
  );
}
