// The Kubernetes Events that a change of status is worth.
import { log, messageOf } from '../services/shared/log.ts';
import { type KubernetesApi, microTime } from './kubernetes/api.ts';
import { childName, referenceTo } from './objects/names.ts';
import { OPERATOR_NAME, type ReadyReason, type RunStatus, type Wedding, type WeddingStatus } from './resource.ts';
import type { OperatorSettings } from './settings.ts';
import { runTitle } from './status.ts';

/** Leaves room within an Event's 1 KiB for the replacement of a character that was cut. */
const MAX_NOTE_BYTES = 1000;

interface Announcement {
  type: 'Normal' | 'Warning';
  reason: string;
  note: string;
}

const ORDINARY: ReadyReason[] = ['Ready', 'Finished', 'TopicNotReady', 'PodsStarting', 'Suspended', 'Deleting'];

const staffing = (run: RunStatus): string =>
  Object.entries(run.staffing)
    .map(([team, workers]) => `${team} ${workers}`)
    .join(', ');

function aboutRun(run: RunStatus, before: RunStatus | undefined): Announcement[] {
  const say = (reason: string, text: string): Announcement[] => [
    { type: run.state === 'Failed' ? 'Warning' : 'Normal', reason, note: `${runTitle(run)} ${text}` },
  ];
  if (run.state === before?.state) {
    const restaffed = Object.keys({ ...run.staffing, ...before.staffing }).some(
      (team) => run.staffing[team] !== before.staffing[team],
    );
    return restaffed ? say('Restaffed', `now has ${staffing(run)}.`) : [];
  }
  switch (run.state) {
    case 'Starting':
      return say('RunRequested', `is requested, with ${staffing(run)}.`);
    case 'Running':
      return say('RunStarted', 'has started.');
    case 'Completed':
      return say('RunCompleted', `ended with stress ${run.stress}: ${run.events} events, ${run.rejected} rejected.`);
    default:
      return say(`Run${run.state}`, `ended early. ${run.message}`);
  }
}

export function announcements(before: WeddingStatus | undefined, after: WeddingStatus): Announcement[] {
  const run = after.runs.at(-1);
  const earlier = before?.runs.find(({ id }) => id === run?.id);
  const ofRun = run ? aboutRun(run, earlier) : [];
  const { reason, message } = after.conditions.find(({ type }) => type === 'Ready')!;
  const said = before?.conditions.some((old) => old.type === 'Ready' && old.reason === reason);
  if (said || reason === 'RunFailed') return ofRun;
  const ready: Announcement = {
    type: ORDINARY.includes(reason as ReadyReason) ? 'Normal' : 'Warning',
    reason,
    note: message,
  };
  return reason === 'Ready' ? [ready, ...ofRun] : [...ofRun, ready];
}

/** An Event is a courtesy, so one that is refused fails nothing. */
export async function announce(
  api: KubernetesApi,
  { NAMESPACE, POD_NAME }: OperatorSettings,
  { metadata }: Wedding,
  { type, reason, note }: Announcement,
  signal: AbortSignal,
): Promise<void> {
  log.info({ wedding: metadata.name, reason }, note);
  const body = {
    metadata: { generateName: childName(metadata, '') },
    regarding: { ...referenceTo(metadata), namespace: NAMESPACE },
    eventTime: microTime(),
    reportingController: OPERATOR_NAME,
    reportingInstance: POD_NAME,
    action: 'Reconcile',
    type,
    reason,
    note: Buffer.from(note).subarray(0, MAX_NOTE_BYTES).toString(),
  };
  await api
    .send('POST', 'Event', { body, signal })
    .catch((error: unknown) => log.warn({ wedding: metadata.name, cause: messageOf(error) }, 'cannot record an event'));
}
