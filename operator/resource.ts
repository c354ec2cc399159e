// The Wedding as the API server holds it. The CRD and the reference take the status from here.
import * as z from 'zod';
import { API_GROUP } from '../domain/spec/manifest.ts';
import type { WeddingSpec } from '../domain/spec/schema.ts';

export const FINALIZER = `${API_GROUP}/end-run`;
/** Each new value runs the simulations again. */
export const RERUN_ANNOTATION = `${API_GROUP}/rerun`;
/** Of its Deployment, and as the manager of what it makes. */
export const OPERATOR_NAME = 'marry-me-operator';
export const LEASE_NAME = OPERATOR_NAME;

export const MAX_LISTED_RUNS = 50;
export const MAX_MESSAGE_LENGTH = 1024;

export const PHASES = {
  Pending: 'A run is due, and waits for what the Ready condition names.',
  Starting: 'The run is requested. A live wedding stays here until its start time.',
  Running: 'The clock runs and guests report events.',
  Stopping: 'The organizer is closing what is open, after a suspension, a deletion or a failure.',
  Completed: 'Every run has ended, and the pods are scaled to zero.',
  Failed: 'Every run has ended, at least one of them in failure, and the pods are scaled to zero.',
  Suspended: '`spec.suspend` is set, and the pods are scaled to zero.',
  Invalid: 'The spec has a fault that the API server could not see. Nothing starts until it is mended.',
};

export const READY_REASONS = {
  Ready: 'True: the topics, the organizer and every team pod are ready.',
  Finished: 'True: every run has ended, so nothing is needed.',
  InvalidSpec: 'The message names the field and the cause. An open run goes on under the last valid spec.',
  StrimziAbsent: 'The cluster has no KafkaTopic resource.',
  CreateRefused: 'The API server refused one of the objects, as a quota or an admission policy may.',
  TopicNotReady: 'The Topic Operator has not confirmed a topic, or reports an error.',
  KafkaUnavailable: 'The operator cannot reach Kafka.',
  ConfigMapMissing: 'The ConfigMap or the key of `eventsFrom` does not exist.',
  PodCannotStart: 'A pod is refused, has no node, cannot pull its image or keeps crashing.',
  PodsStarting: 'Some pods are not ready yet.',
  RunFailed: 'A run failed. The message says why.',
  Suspended: '`spec.suspend` is set.',
  Deleting: 'The Wedding is being deleted.',
};

const message = z.string().max(MAX_MESSAGE_LENGTH);
const time = z.string().meta({ format: 'date-time' });
const count = z.int().min(0);

const condition = z.object({
  type: z.enum(['Ready', 'Completed']).describe('What the condition is about.'),
  status: z.enum(['True', 'False']).describe('Whether it holds.'),
  reason: z.string().describe('Why, in one word.'),
  message: message.describe('Why, in a sentence.'),
  observedGeneration: count.describe('The generation of the spec that it is about.'),
  lastTransitionTime: time.describe('When its status last changed.'),
});

const team = z.object({
  name: z.string().describe('The name of the team.'),
  workers: count.describe('Its size, given or worked out from its routine.'),
  pods: count.describe('The pods that it should have now.'),
  readyPods: count.describe('The pods that are ready.'),
});

const run = z.object({
  number: count.describe("Counts the Wedding's runs, from 1."),
  id: z.string().describe('Names the run in the API.'),
  name: z.string().describe('The name of the simulation, or live.'),
  live: z.boolean().describe('Whether it is the day itself.'),
  state: z.enum(['Starting', 'Running', 'Completed', 'Stopped', 'Failed']).describe('How far it has come.'),
  fingerprint: z.string().describe('A digest of what it runs under. When that changes, the simulation is due again.'),
  staffing: z.record(z.string(), count).describe('Its workers, by team.'),
  stress: count.optional().describe('Its stress marks so far.'),
  events: count.optional().describe('The events that it accepted.'),
  handled: count.optional().describe('The events that were handled in time.'),
  rejected: count.optional().describe('The invalid events, which earn no mark.'),
  stressedGuests: count.optional().describe('The guests with at least one mark.'),
  startedAt: time.optional().describe('When its clock started.'),
  dueToEndAt: time.optional().describe('When its clock reaches the duration.'),
  endedAt: time.optional().describe('When the operator saw it end.'),
  message: message.optional().describe('Why it was stopped, or failed.'),
});

const activeRun = z.object({
  spec: z.custom<WeddingSpec>().describe('The spec that it runs under.'),
  ending: z
    .object({
      as: z.enum(['Completed', 'Stopped', 'Failed']).describe('The state that the run will have.'),
      since: time.describe('When the organizer was asked to end it.'),
    })
    .optional()
    .describe('Set while the run is being ended early.'),
});

export const statusShape = z.object({
  observedGeneration: count.describe('The generation of the spec that this status is about.'),
  phase: z.enum(Object.keys(PHASES) as Phase[]).describe('The state of the Wedding in one word.'),
  run: z.string().optional().describe('The name of the latest run.'),
  stress: count.optional().describe('The stress of the latest run. It moves while the run goes on.'),
  rejected: count.optional().describe('The invalid events of the latest run.'),
  conditions: z
    .array(condition)
    .max(2)
    .meta({ 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['type'] })
    .describe('Ready and Completed.'),
  teams: z.array(team).max(64).describe('The size of each team.'),
  runs: z.array(run).max(MAX_LISTED_RUNS).describe('The latest runs, oldest first. MongoDB keeps them all.'),
  activeRun: activeRun.optional().describe('Present while the latest run is open.'),
  rerun: z.string().optional().describe(`The last value of the ${RERUN_ANNOTATION} annotation that was seen.`),
});

export type Phase = keyof typeof PHASES;
export type ReadyReason = keyof typeof READY_REASONS;
export type Condition = z.infer<typeof condition>;
export type RunStatus = z.infer<typeof run>;
export type ActiveRun = z.infer<typeof activeRun>;
export type WeddingStatus = z.infer<typeof statusShape>;

export interface Metadata {
  name: string;
  uid: string;
  resourceVersion: string;
  generation: number;
  creationTimestamp: string;
  deletionTimestamp?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
}

export interface Wedding {
  metadata: Metadata;
  /** The API server has checked most of it, but not all. */
  spec?: WeddingSpec;
  status?: WeddingStatus;
}
