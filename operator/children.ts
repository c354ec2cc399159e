// Creates, repairs and removes a Wedding's objects.
import { log } from '../services/shared/log.ts';
import type { Desired } from './desired.ts';
import { digest } from './digest.ts';
import { type KubernetesApi, type Stored, allowing } from './kubernetes/api.ts';
import type { Mirrors } from './mirrors.ts';
import { DESIRED_ANNOTATION, contains, contentDigest } from './objects/drift.ts';
import type { Child } from './objects/names.ts';
import { settleAll } from './settle.ts';

export class Children {
  readonly #api: KubernetesApi;
  readonly #mirrors: Mirrors;
  readonly #uid: string;
  /** For each child, what was wanted and what the API server held when the two were last known to agree. */
  readonly #agreed = new Map<string, string>();

  constructor(api: KubernetesApi, mirrors: Mirrors, uid: string) {
    this.#api = api;
    this.#mirrors = mirrors;
    this.#uid = uid;
  }

  /** One object's failure holds up no other. */
  async converge({ children, surplus }: Desired, signal: AbortSignal): Promise<void> {
    await settleAll([
      ...children.map((child) => this.#ensure(child, signal)),
      ...surplus.map(({ kind, name }) => this.#remove(kind, name, signal)),
    ]);
  }

  async #ensure(child: Child, signal: AbortSignal): Promise<void> {
    const { kind, metadata } = child;
    const mirror = this.#mirrors[kind];
    const [key, wanted] = [`${kind}/${metadata.name}`, digest(child)];
    const kept = mirror.group(this.#uid).get(metadata.name);
    // A Job cannot be changed, so the one that exists is the one.
    if (kept && (kind === 'Job' || this.#agreed.get(key) === wanted + kept.digest)) return;
    // The annotation shows when a field is no longer wanted, which a comparison of the rest would miss.
    const body = { ...child, metadata: { ...metadata, annotations: { [DESIRED_ANNOTATION]: wanted } } };
    const stored = (kept ? undefined : await this.#create(body, signal)) ?? (await this.#repair(body, signal));
    this.#agreed.set(key, wanted + contentDigest(stored));
    mirror.take(stored as never);
  }

  /** Gives nothing if it exists after all, as one that lost its labels does. */
  #create(body: Child, signal: AbortSignal): Promise<Stored | undefined> {
    return this.#api.send<Stored>('POST', body.kind, { body, signal }).catch(allowing(409));
  }

  /** Replaces the whole spec: a patch would leave in place whatever someone has added. */
  async #repair(wanted: Child & { metadata: { annotations: object } }, signal: AbortSignal): Promise<Stored> {
    const { kind, metadata } = wanted;
    const at = `/${metadata.name}`;
    const actual = await this.#api.send<Child & Stored>('GET', kind, { at, signal });
    if (contains(actual, wanted)) return actual;
    const labels = { ...actual.metadata.labels, ...metadata.labels };
    const annotations = { ...actual.metadata.annotations, ...metadata.annotations };
    const spec = kind === 'Job' ? actual.spec : wanted.spec;
    log.info({ kind, name: metadata.name }, 'updating');
    const body = { ...wanted, spec, metadata: { ...actual.metadata, ...metadata, labels, annotations } };
    return this.#api.send('PUT', kind, { at, body, signal });
  }

  async #remove(kind: Child['kind'], name: string, signal: AbortSignal): Promise<void> {
    const key = `${kind}/${name}`;
    // An object with a finalizer stays in view after its deletion.
    if (this.#agreed.get(key) === 'removed') return;
    await this.#api.send('DELETE', kind, { at: `/${name}?propagationPolicy=Background`, signal }).catch(allowing(404));
    this.#agreed.set(key, 'removed');
  }
}
