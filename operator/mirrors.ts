// What the operator watches in Kubernetes, and how much of each object it keeps.
import type { V1ConfigMap, V1Deployment, V1Job, V1Pod } from '@kubernetes/client-node';
import type { Kind, KubernetesApi } from './kubernetes/api.ts';
import { Mirror } from './kubernetes/mirror.ts';
import { type Written, contentDigest } from './objects/drift.ts';
import { LABELS } from './objects/names.ts';
import type { KafkaTopic, SeenDeployment, SeenJob, SeenPod, SeenTopic } from './observed.ts';
import { seeConfigMap, seeDeployment, seeJob, seePod, seeTopic } from './observed.ts';
import { OPERATOR_NAME, type Wedding } from './resource.ts';

/** What is kept of a child: what it tells, and enough to notice that it was changed. */
type Kept<Seen> = Seen & { digest: string };

export interface Mirrors {
  Wedding: Mirror<Wedding, Wedding>;
  KafkaTopic: Mirror<KafkaTopic & Written, Kept<SeenTopic>>;
  Service: Mirror<Written, Kept<object>>;
  Deployment: Mirror<V1Deployment, Kept<SeenDeployment>>;
  Job: Mirror<V1Job, Kept<SeenJob>>;
  Pod: Mirror<V1Pod, SeenPod>;
  ConfigMap: Mirror<V1ConfigMap, string[]>;
}

export function watchKubernetes(api: KubernetesApi, signal: AbortSignal, onChange: (uid: string) => void): Mirrors {
  const owned = <Item, Value>(kind: Kind, keep: (item: Item) => Value): Mirror<Item, Value> =>
    new Mirror(api, signal, {
      kind,
      keep,
      labelSelector: `${LABELS.manager}=${OPERATOR_NAME}`,
      groupOf: ({ labels }) => labels?.[LABELS.uid] ?? '',
      onChange,
    });
  const children = <Item extends Written, Seen>(kind: Kind, see: (item: Item) => Seen): Mirror<Item, Kept<Seen>> =>
    owned(kind, (item: Item) => ({ ...see(item), digest: contentDigest(item) }));
  const Wedding = new Mirror<Wedding, Wedding>(api, signal, {
    kind: 'Wedding',
    keep: (wedding) => ({ ...wedding, metadata: { ...wedding.metadata, managedFields: undefined } }),
    groupOf: ({ uid }) => uid,
    onChange,
  });
  return {
    Wedding,
    KafkaTopic: children('KafkaTopic', (topic: KafkaTopic & Written) => seeTopic(topic)),
    Service: children('Service', () => ({})),
    Deployment: children('Deployment', seeDeployment),
    Job: children('Job', seeJob),
    Pod: owned('Pod', seePod),
    ConfigMap: new Mirror<V1ConfigMap, string[]>(api, signal, {
      kind: 'ConfigMap',
      keep: seeConfigMap,
      groupOf: () => '',
      onChange: () => Wedding.groups().forEach(onChange),
    }),
  };
}
