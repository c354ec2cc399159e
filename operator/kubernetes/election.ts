// Leader election on a Lease. Clocks need not agree: a candidate times the holder's silence on its own.
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../../domain/time.ts';
import { log, messageOf } from '../../services/shared/log.ts';
import { LEASE_NAME } from '../resource.ts';
import { type KubernetesApi, allowing, hasStatus, microTime } from './api.ts';

interface Lease {
  metadata: { name: string; resourceVersion?: string };
  spec: { holderIdentity?: string; leaseDurationSeconds?: number; renewTime?: string };
}

export interface Candidate {
  name: string;
  leaseSeconds: number;
  /** Leads until the signal aborts, and resolves once it has stopped writing. */
  lead(term: AbortSignal): Promise<void>;
}

const at = `/${LEASE_NAME}`;

/** Stands for election until the signal aborts, and then hands the Lease on. */
export async function campaign(api: KubernetesApi, candidate: Candidate, signal: AbortSignal): Promise<void> {
  const { name, leaseSeconds } = candidate;
  const duration = leaseSeconds * SECOND;
  let seen = { version: '', since: 0 };
  let held: Lease | undefined;
  let term: { end: AbortController; ended: Promise<void>; expiry?: NodeJS.Timeout } | undefined;

  async function claim(): Promise<Lease | undefined> {
    const timeout = AbortSignal.timeout(duration / 3);
    const mine = { holderIdentity: name, leaseDurationSeconds: leaseSeconds, renewTime: microTime() };
    const lease = await api.send<Lease>('GET', 'Lease', { at, signal: timeout }).catch(allowing(404));
    if (!lease) {
      return api.send('POST', 'Lease', { body: { metadata: { name: LEASE_NAME }, spec: mine }, signal: timeout });
    }
    const { holderIdentity: holder, leaseDurationSeconds = leaseSeconds } = lease.spec;
    if (lease.metadata.resourceVersion !== seen.version) {
      seen = { version: lease.metadata.resourceVersion!, since: performance.now() };
    }
    if (holder && holder !== name && performance.now() - seen.since < leaseDurationSeconds * SECOND) return undefined;
    return api.send('PUT', 'Lease', { at, body: { ...lease, spec: mine }, signal: timeout });
  }

  async function stepDown(): Promise<void> {
    clearTimeout(term?.expiry);
    term?.end.abort();
    await term?.ended;
    term = undefined;
  }

  async function round(): Promise<void> {
    const askedAt = performance.now();
    held = await claim();
    if (!held || term?.end.signal.aborted) await stepDown();
    if (!held) return;
    const end = term?.end ?? new AbortController();
    term ??= { end, ended: candidate.lead(end.signal) };
    // It stops well before another may start.
    clearTimeout(term.expiry);
    term.expiry = setTimeout(() => end.abort(), askedAt + (duration * 2) / 3 - performance.now());
  }

  while (!signal.aborted) {
    await round().catch((error: unknown) => {
      if (!hasStatus(error, 409)) log.warn({ cause: messageOf(error) }, 'cannot reach the lease');
    });
    await sleep(duration / 7, undefined, { signal }).catch(() => {});
  }
  await stepDown();
  if (!held) return;
  await api
    .send('PUT', 'Lease', { at, body: { ...held, spec: {} } })
    .catch((error: unknown) => log.warn({ cause: messageOf(error) }, 'cannot hand the lease on'));
}
