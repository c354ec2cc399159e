// The passes of all weddings, on a compacted topic that every coordinator follows: checking one takes no I/O.
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { encode } from '../../shared/format.ts';
import type { KafkaConnection } from '../../shared/kafka.ts';
import { PartitionReader } from '../../shared/partition.ts';
import { type Pass, passSchema } from '../../shared/pass.ts';
import { type Table, followTable } from '../../shared/table.ts';
import { platformTopics } from '../../shared/topics.ts';
import type { Owner } from '../archive.ts';
import { Problem, unavailable } from '../http/problem.ts';
import { MAX_PASSES } from '../limits.ts';

/** How long a change may take to come back from Kafka, clocks that differ included. */
const SPREADS_WITHIN = 3000;

export const randomId = (): string => randomBytes(8).toString('hex');

const hasExpired = ({ expiresAt = Infinity }: Pass): boolean => expiresAt <= Date.now();

export class Passes {
  readonly #kafka: KafkaConnection;
  readonly #topic: string;
  readonly #table: Table<Pass>;
  #changed = Promise.withResolvers<void>();

  constructor(kafka: KafkaConnection, signal: AbortSignal) {
    this.#kafka = kafka;
    this.#topic = platformTopics(kafka.prefix).passes.name;
    this.#table = followTable(new PartitionReader(kafka, signal, this.#topic), passSchema, () => {
      this.#changed.resolve();
      this.#changed = Promise.withResolvers();
    });
  }

  get loaded(): boolean {
    return this.#table.freshAt > 0;
  }

  find(id: string): Pass | undefined {
    if (!this.loaded) throw unavailable('the coordinator has not yet reached Kafka');
    const pass = this.#table.rows.get(id);
    return pass && !hasExpired(pass) ? pass : undefined;
  }

  /** Another coordinator may have issued it a moment ago. */
  async findIssued(id: string, issuedAt: number): Promise<Pass | undefined> {
    const isKnown = (): boolean => this.#table.rows.has(id) || this.#table.freshAt > issuedAt + SPREADS_WITHIN;
    if (!(await this.#until(isKnown, 2 * SPREADS_WITHIN))) throw unavailable('the coordinator is behind Kafka');
    return this.find(id);
  }

  /** Oldest first. */
  of({ name, uid }: Owner): Pass[] {
    return [...this.#table.rows.values()].filter(
      (pass) => pass.wedding.name === name && pass.wedding.uid === (uid ?? pass.wedding.uid) && !hasExpired(pass),
    );
  }

  async issue({ uid, name }: Pass['wedding'], details: Omit<Pass, 'id' | 'wedding' | 'createdAt'>): Promise<Pass> {
    // By kind, so that open registration cannot use up a planner's invitations and cards.
    const alike = this.of({ uid, name }).filter(({ kind, role }) => kind === details.kind && role === details.role);
    if (alike.length >= MAX_PASSES) throw new Problem(409, `a wedding may have at most ${MAX_PASSES} such passes`);
    const pass: Pass = { id: randomId(), wedding: { uid, name }, createdAt: Date.now(), ...details };
    const expired = [...this.#table.rows.values()].filter(hasExpired).slice(0, 100);
    await this.#write([{ key: pass.id, value: encode(pass) }, ...expired.map(({ id }) => ({ key: id, value: null }))]);
    await this.#until(() => this.#table.rows.has(pass.id));
    return pass;
  }

  async revoke(id: string): Promise<void> {
    await this.#write([{ key: id, value: null }]);
    await this.#until(() => !this.#table.rows.has(id));
  }

  async #write(messages: { key: string; value: string | null }[]): Promise<void> {
    await this.#kafka.write([{ topic: this.#topic, messages }]).catch(() => {
      throw unavailable('Kafka did not confirm the change; try again');
    });
  }

  /** Or a short while, since the table also grows fresher without one. */
  #nextChange(): Promise<unknown> {
    return Promise.race([this.#changed.promise, sleep(50)]);
  }

  async #until(holds: () => boolean, limit = SPREADS_WITHIN): Promise<boolean> {
    for (const end = Date.now() + limit; !holds() && Date.now() < end;) await this.#nextChange();
    return holds();
  }
}
