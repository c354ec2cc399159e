// A copy of one kind of object, kept current by a watch. Unlike the library's informer it outlives any error, lists
// in pages, keeps only what is asked for, and takes the operator's own writes at once, so that none is made twice.
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE, SECOND } from '../../domain/time.ts';
import { log, messageOf } from '../../services/shared/log.ts';
import type { Metadata } from '../resource.ts';
import { type Kind, type KubernetesApi, type Stored, hasStatus } from './api.ts';

/** A watch can miss a change without saying so. */
const RELIST_EVERY = 10 * MINUTE;
const LONGEST_BACKOFF = 5 * SECOND;

export interface MirrorOptions<Item, Kept> {
  kind: Kind;
  labelSelector?: string;
  keep(item: Item): Kept;
  /** Items are found by group, such as the UID of their Wedding. */
  groupOf(metadata: Metadata): string;
  onChange(group: string): void;
}

interface Entry<Kept> {
  version: bigint;
  group: string;
  /** Absent once deleted, which is remembered until the next list: the answer to a write may come later still. */
  kept?: Kept;
}

export class Mirror<Item, Kept> {
  /** False while the API server does not know the kind. */
  served = true;
  readonly #loaded = Promise.withResolvers<void>();
  readonly loaded = this.#loaded.promise;
  readonly #entries = new Map<string, Entry<Kept>>();
  readonly #groups = new Map<string, Map<string, Kept>>();
  readonly #api: KubernetesApi;
  readonly #signal: AbortSignal;
  readonly #options: MirrorOptions<Item, Kept>;

  constructor(api: KubernetesApi, signal: AbortSignal, options: MirrorOptions<Item, Kept>) {
    this.#api = api;
    this.#signal = signal;
    this.#options = options;
    void this.#follow();
  }

  /** By name. */
  group(key: string): ReadonlyMap<string, Kept> {
    return this.#groups.get(key) ?? new Map();
  }

  groups(): string[] {
    return [...this.#groups.keys()];
  }

  take(item: Item & Stored, deleted = false): void {
    const { name, resourceVersion } = item.metadata;
    const version = BigInt(resourceVersion);
    const known = this.#entries.get(name);
    if (known && (deleted ? known.version > version : known.version >= version)) return;
    const group = this.#options.groupOf(item.metadata);
    this.#set(name, { version, group, kept: deleted ? undefined : this.#options.keep(item) });
  }

  #set(name: string, entry: Entry<Kept>): void {
    const before = this.#entries.get(name)?.group ?? entry.group;
    this.#entries.set(name, entry);
    this.#groups.get(before)?.delete(name);
    if (this.#groups.get(before)?.size === 0) this.#groups.delete(before);
    if (entry.kept) {
      this.#groups.set(entry.group, (this.#groups.get(entry.group) ?? new Map<string, Kept>()).set(name, entry.kept));
    }
    for (const group of new Set([before, entry.group])) this.#options.onChange(group);
  }

  async #list(): Promise<string> {
    const { kind, labelSelector = '' } = this.#options;
    const listed = new Set<string>();
    let page = { items: [] as (Item & Stored)[], metadata: {} as { continue?: string; resourceVersion: string } };
    do {
      const query = new URLSearchParams({ labelSelector, limit: '50', continue: page.metadata.continue ?? '' });
      page = await this.#api.send('GET', kind, { at: `?${query.toString()}`, signal: this.#signal });
      for (const item of page.items) {
        listed.add(item.metadata.name);
        this.take(item);
      }
    } while (page.metadata.continue);
    const { resourceVersion } = page.metadata;
    for (const [name, { version, group, kept }] of this.#entries) {
      if (listed.has(name) || version > BigInt(resourceVersion)) continue;
      if (kept) this.#set(name, { version, group });
      this.#entries.delete(name);
    }
    return resourceVersion;
  }

  /** Resolves when it is time to list again. */
  async #watchFrom(resourceVersion: string): Promise<void> {
    const { kind, labelSelector = '' } = this.#options;
    const query = { labelSelector, allowWatchBookmarks: 'true', resourceVersion };
    for (const relistAt = Date.now() + RELIST_EVERY; Date.now() < relistAt;) {
      await sleep(100, undefined, { signal: this.#signal });
      for await (const { type, object } of this.#api.watch<Item & Stored>(kind, query, this.#signal)) {
        if (type === 'ERROR') return;
        query.resourceVersion = object.metadata.resourceVersion;
        if (type !== 'BOOKMARK') this.take(object, type === 'DELETED');
      }
    }
  }

  async #follow(): Promise<void> {
    let failures = 0;
    while (!this.#signal.aborted) {
      try {
        const listedAt = await this.#list();
        this.served = true;
        this.#loaded.resolve();
        failures = 0;
        await this.#watchFrom(listedAt);
      } catch (error) {
        if (this.#signal.aborted) return;
        if (hasStatus(error, 404)) this.served = false;
        // A kind that is not served has no objects. Weddings are another matter: their absence withdraws them.
        if (!this.served && this.#options.kind !== 'Wedding') this.#loaded.resolve();
        if (failures % 12 === 0) log.warn({ kind: this.#options.kind, cause: messageOf(error) }, 'cannot watch');
        await sleep(Math.min(LONGEST_BACKOFF, 200 * 2 ** failures++), undefined, { ref: false });
      }
    }
  }
}
