import { readFileSync } from 'node:fs';
import { CACHE_FOLDER } from '../../cache/store.ts';
import { OutputWriter } from '../../cache/writer.ts';
import { systemReason, UsageError } from '../../platform/errors.ts';
import type { Project } from '../../project/project.ts';
import { analyse } from './analyse.ts';
import { type Profile, speedscopeFile } from './profile.ts';
import { parseRecording, type Recording } from './recording.ts';

export interface SavedProfile extends Profile {
  /** These are paths from the root. */
  readonly file: string;
  readonly speedscope: string;
}

/** Keeps a runner's recording for the viewer, and a copy for speedscope. */
export function saveProfile(text: string, name: string, project: Project): SavedProfile {
  const recording = parseRecording(text);
  if (!recording) throw new Error("The runner's profile cannot be read.");
  const analysis = analyse(recording, project);
  const [file, speedscope] = [
    `${CACHE_FOLDER}/profiles/${name}.profile`,
    `${CACHE_FOLDER}/profiles/${name}.speedscope.json`,
  ];
  const writer = new OutputWriter(project.config.root);
  writer.write(file, Buffer.from(text));
  writer.write(speedscope, Buffer.from(speedscopeFile(name, analysis)));
  return { ...analysis.profile, file, speedscope };
}

export function readRecording(file: string): Recording {
  let text: string;
  try {
    text = readFileSync(file, 'utf8');
  } catch (error) {
    throw new UsageError(`Cannot read the profile ${file}: ${systemReason(error)}.`);
  }
  const recording = parseRecording(text);
  if (!recording) throw new UsageError(`${file} is not a profile. Record one with \`pulsar run --profile\`.`);
  return recording;
}
