// A snapshot only shortens recovery: without one, a successor reads the ledger from the Wedding's creation.
import { promisify } from 'node:util';
import { constants, gunzip, gzip } from 'node:zlib';
import * as z from 'zod';
import type { Books, Offsets, Position } from '../../domain/run/ledger.ts';
import { type RunSnapshot, snapshotOf } from '../../domain/run/snapshot.ts';
import { MINUTE } from '../../domain/time.ts';
import { decode, encode } from '../shared/format.ts';
import type { KafkaConnection } from '../shared/kafka.ts';
import { log, messageOf } from '../shared/log.ts';
import { offsets } from '../shared/messages.ts';
import { PartitionReader } from '../shared/partition.ts';
import { weddingTopics } from '../shared/topics.ts';

/** Bounds what a successor must replay. */
const DUE_AFTER = { facts: 400_000, time: 5 * MINUTE };

export interface Snapshot {
  position: Position;
  offsets: Offsets;
  run: RunSnapshot;
}

export const snapshotMessage: z.ZodType<Snapshot> = z.object({
  position: z.object({ offset: z.int(), epoch: z.int(), seq: z.int() }),
  offsets,
  run: z.custom<RunSnapshot>((run) => Array.isArray((run as RunSnapshot | null)?.open)),
});

export class Snapshots {
  readonly #kafka: KafkaConnection;
  readonly #uid: string;
  readonly #books: Books;
  /** The first is due at once, or each crash in a row would leave more to replay. */
  #last = { at: 0, factsSince: 0 };

  constructor(kafka: KafkaConnection, uid: string, books: Books) {
    this.#kafka = kafka;
    this.#uid = uid;
    this.#books = books;
  }

  saveIfDue(newFacts: number): void {
    this.#last.factsSince += newFacts;
    if (this.#last.factsSince < DUE_AFTER.facts && Date.now() - this.#last.at < DUE_AFTER.time) return;
    this.#last = { at: Date.now(), factsSince: 0 };
    void this.save();
  }

  /** Serialises the state before it returns, so the next step may begin. */
  async save(): Promise<void> {
    const { position, offsets, state } = this.#books;
    if (!state) return;
    const topic = weddingTopics(this.#kafka.prefix, this.#uid).snapshots.name;
    try {
      const json = encode({ position, offsets, run: snapshotOf(state) } satisfies Snapshot);
      const value = await promisify(gzip)(json, { level: constants.Z_BEST_SPEED });
      await this.#kafka.write([{ topic, messages: [{ key: this.#uid, value }] }]);
    } catch (error) {
      log.warn({ cause: messageOf(error) }, 'cannot save a snapshot');
    }
  }
}

/** The last one that can be read. */
export async function loadSnapshot(
  kafka: KafkaConnection,
  signal: AbortSignal,
  uid: string,
): Promise<Snapshot | undefined> {
  const reader = new PartitionReader(kafka, signal, weddingTopics(kafka.prefix, uid).snapshots.name);
  try {
    for (let offset = (await reader.end()) - 1; offset >= 0; offset--) {
      const [stored] = (await reader.read(offset)).messages;
      // Compaction has removed this one, and so all before it.
      if (stored?.offset !== offset) break;
      const snapshot = await promisify(gunzip)(stored.value ?? '').then(
        (json) => decode(snapshotMessage, json),
        messageOf,
      );
      if (typeof snapshot === 'object') return snapshot;
      log.warn({ offset, cause: snapshot }, 'unreadable snapshot');
    }
    return undefined;
  } finally {
    reader.close();
  }
}
