// What a reconcile knows of the world, and how Kubernetes objects boil down to it.
import type { V1ConfigMap, V1Deployment, V1Job, V1Pod } from '@kubernetes/client-node';
import type { Progress, Registration } from '../services/shared/registry-messages.ts';
import { LABELS } from './objects/names.ts';

export interface SeenTopic {
  ready: boolean;
  problem?: string;
}

export interface SeenDeployment {
  replicas: number;
  readyPods: number;
  /** Its controller has seen the latest change. */
  current: boolean;
  problem?: string;
}

export interface SeenJob {
  failure?: string;
  finished: boolean;
}

export interface SeenPod {
  /** The number of the run whose guests it plays. */
  run?: number;
  problem?: string;
  lastWords?: string;
}

/** One Wedding's objects, each by name. */
export interface Observed {
  now: number;
  strimzi: boolean;
  topics: ReadonlyMap<string, SeenTopic>;
  deployments: ReadonlyMap<string, SeenDeployment>;
  jobs: ReadonlyMap<string, SeenJob>;
  pods: ReadonlyMap<string, SeenPod>;
  /** The keys of each ConfigMap in the namespace. */
  configMaps: ReadonlyMap<string, string[]>;
  /** Absent while Kafka cannot be reached. */
  kafka?: {
    registration?: Registration;
    /** An unreadable message has followed the registration. */
    spoiled?: boolean;
    progress?: Progress;
  };
  /** Why the API server refused a write in the last reconcile. */
  refusal?: string;
}

export interface KafkaTopic {
  metadata?: { generation?: number; deletionTimestamp?: unknown };
  status?: { observedGeneration?: number; conditions?: { type: string; status: string; message?: string }[] };
}

export function seeTopic({ metadata, status }: KafkaTopic): SeenTopic {
  const condition = status?.conditions?.find(({ type }) => type === 'Ready');
  if (metadata?.deletionTimestamp) return { ready: false, problem: 'it is being deleted' };
  if (status?.observedGeneration !== metadata?.generation) return { ready: false };
  return condition?.status === 'True' ? { ready: true } : { ready: false, problem: condition?.message };
}

export const seeDeployment = ({ metadata, spec, status }: V1Deployment): SeenDeployment => ({
  replicas: spec?.replicas ?? 0,
  readyPods: status?.readyReplicas ?? 0,
  current: status?.observedGeneration === metadata?.generation,
  problem: status?.conditions?.find(({ type, status }) => type === 'ReplicaFailure' && status === 'True')?.message,
});

export function seeJob({ status = {} }: V1Job): SeenJob {
  const holding = status.conditions?.filter((condition) => condition.status === 'True') ?? [];
  const failed = holding.find(({ type }) => type === 'Failed' || type === 'FailureTarget');
  return {
    failure: failed && (failed.message ?? failed.reason ?? 'the Job failed'),
    finished: holding.some(({ type }) => type === 'Failed' || type === 'Complete'),
  };
}

const ON_ITS_WAY = new Set(['ContainerCreating', 'PodInitializing']);

export function seePod({ metadata, status }: V1Pod): SeenPod {
  const { state, lastState } = status?.containerStatuses?.[0] ?? {};
  const ended = state?.terminated ?? lastState?.terminated;
  const lastWords = ended?.exitCode
    ? (ended.message?.trim() ?? `${ended.reason}, exit code ${ended.exitCode}`)
    : undefined;
  const unscheduled = status?.conditions?.find(({ type, status }) => type === 'PodScheduled' && status === 'False');
  const stuck = ON_ITS_WAY.has(state?.waiting?.reason ?? '') ? undefined : (state?.waiting ?? unscheduled);
  const run = metadata?.labels?.[LABELS.run];
  return {
    run: run === undefined ? undefined : Number(run),
    problem: stuck && !metadata?.deletionTimestamp ? `${stuck.reason}: ${lastWords ?? stuck.message}` : undefined,
    lastWords,
  };
}

export const seeConfigMap = ({ data, binaryData }: V1ConfigMap): string[] => Object.keys({ ...data, ...binaryData });
