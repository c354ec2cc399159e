// Everything that the operator watches, in Kubernetes and in Kafka.
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../domain/time.ts';
import type { KafkaConnection } from '../services/shared/kafka.ts';
import type { Progress, Registration } from '../services/shared/registry-messages.ts';
import { followProgress, followRegistry } from '../services/shared/registry.ts';
import type { Table } from '../services/shared/table.ts';
import type { KubernetesApi } from './kubernetes/api.ts';
import { type Mirrors, watchKubernetes } from './mirrors.ts';
import type { Observed } from './observed.ts';
import type { Wedding } from './resource.ts';

/** Kafka counts as unreachable after this long without an answer. */
const KAFKA_SILENCE = 30 * SECOND;
const KAFKA_PATIENCE = 5 * SECOND;

export class World {
  readonly mirrors: Mirrors;
  readonly #registry: Table<Registration>;
  readonly #progress: Table<Progress>;

  constructor(api: KubernetesApi, kafka: KafkaConnection, signal: AbortSignal, onChange: (uid: string) => void) {
    this.mirrors = watchKubernetes(api, signal, onChange);
    this.#registry = followRegistry(kafka, signal, onChange);
    this.#progress = followProgress(kafka, signal, onChange);
    // Kafka and Strimzi come and go without an event about any one Wedding.
    let before = '';
    const timer = setInterval(() => {
      const now = [this.#hasKafka(), this.mirrors.KafkaTopic.served].join();
      if (now !== before) this.uids().forEach(onChange);
      before = now;
    }, SECOND);
    signal.addEventListener('abort', () => clearInterval(timer));
  }

  /** Kafka gets a moment too, so that a restart does not report it missing, but Weddings get a status without it. */
  async loaded(): Promise<void> {
    const kafka = Promise.all([this.#registry.loaded, this.#progress.loaded]);
    await Promise.race([kafka, sleep(KAFKA_PATIENCE, undefined, { ref: false })]);
    await Promise.all(Object.values(this.mirrors).map(({ loaded }: Mirrors[keyof Mirrors]) => loaded));
  }

  /** Of every Wedding, and of those that are gone but still in Kafka. */
  uids(): string[] {
    return [...this.mirrors.Wedding.groups(), ...this.#registry.rows.keys(), ...this.#progress.rows.keys()];
  }

  wedding(uid: string): Wedding | undefined {
    return [...this.mirrors.Wedding.group(uid).values()][0];
  }

  weddings(): Wedding[] {
    return this.mirrors.Wedding.groups().map((uid) => this.wedding(uid)!);
  }

  observe(uid: string): Observed {
    const { KafkaTopic, Deployment, Job, Pod, ConfigMap } = this.mirrors;
    const kafka = {
      registration: this.#registry.rows.get(uid),
      spoiled: this.#registry.spoiled.has(uid),
      progress: this.#progress.rows.get(uid),
    };
    return {
      now: Date.now(),
      strimzi: KafkaTopic.served,
      topics: new Map(KafkaTopic.group(uid)),
      deployments: new Map(Deployment.group(uid)),
      jobs: new Map(Job.group(uid)),
      pods: Pod.group(uid),
      configMaps: ConfigMap.group(''),
      kafka: this.#hasKafka() ? kafka : undefined,
    };
  }

  #hasKafka(): boolean {
    return Date.now() - Math.min(this.#registry.freshAt, this.#progress.freshAt) < KAFKA_SILENCE;
  }
}
