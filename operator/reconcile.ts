// One turn for one Wedding: work out its status, store that, and then make the world match it.
import { SECOND } from '../domain/time.ts';
import type { KafkaConnection } from '../services/shared/kafka.ts';
import { FORMAT_VERSION } from '../services/shared/format.ts';
import { publishRegistration, withdrawWedding } from '../services/shared/registry.ts';
import { announce, announcements } from './announcements.ts';
import { Children } from './children.ts';
import { desired, registrationOf } from './desired.ts';
import { isSame } from './digest.ts';
import { setFinalizer } from './finalizer.ts';
import { intentOf } from './intent.ts';
import { type KubernetesApi, hasStatus } from './kubernetes/api.ts';
import type { Wedding, WeddingStatus } from './resource.ts';
import { type Situation, stopDeadline } from './runs.ts';
import type { OperatorSettings } from './settings.ts';
import { settleAll } from './settle.ts';
import { nextStatus } from './status.ts';
import type { World } from './world.ts';

export interface Context {
  api: KubernetesApi;
  kafka: KafkaConnection;
  world: World;
  settings: OperatorSettings;
}

/** A restart may forget all of this, at the price of a few reads. */
interface Memory {
  children: Children;
  refusal?: string;
}

export class Reconciler {
  readonly #context: Context;
  readonly #memories = new Map<string, Memory>();

  constructor(context: Context) {
    this.#context = context;
  }

  /** Gives the time after which the Wedding needs another turn, even if nothing happens. */
  async reconcile(uid: string, signal: AbortSignal): Promise<number | undefined> {
    const { api, kafka, world, settings } = this.#context;
    let wedding = world.wedding(uid);
    const seen = world.observe(uid);
    if (!wedding) {
      this.#memories.delete(uid);
      if (seen.kafka?.registration ?? seen.kafka?.progress) await withdrawWedding(kafka, uid);
      return undefined;
    }
    const memory = this.#memories.get(uid) ?? { children: new Children(api, world.mirrors, uid) };
    this.#memories.set(uid, memory);
    const situation: Situation = {
      owner: wedding.metadata,
      intent: intentOf(wedding),
      observed: { ...seen, refusal: memory.refusal },
      stopTimeout: settings.STOP_TIMEOUT_SECONDS * SECOND,
    };
    const status = nextStatus(wedding, situation);

    if (status.activeRun) wedding = this.#remember(await setFinalizer(api, wedding, true, signal));
    wedding = await this.#storeStatus(wedding, status, signal);
    if (!status.activeRun) wedding = this.#remember(await setFinalizer(api, wedding, false, signal));
    // Neither waits for the other: an organizer must hear of a stop even while the API server refuses an object.
    await settleAll([this.#register(wedding, status, situation), this.#converge(status, situation, memory, signal)]);

    if (memory.refusal !== situation.observed.refusal) return 0;
    const ending = status.activeRun?.ending;
    return ending && Math.max(0, stopDeadline(ending, situation.stopTimeout) - Date.now());
  }

  #remember(wedding: Wedding): Wedding {
    this.#context.world.mirrors.Wedding.take(wedding);
    return wedding;
  }

  /** The resource version makes this fail if the Wedding has changed since, so nothing is done on an old view. */
  async #storeStatus(wedding: Wedding, status: WeddingStatus, signal: AbortSignal): Promise<Wedding> {
    if (isSame(wedding.status, status)) return wedding;
    const { api, settings } = this.#context;
    const call = { at: `/${wedding.metadata.name}/status`, body: { ...wedding, status }, signal };
    const stored = this.#remember(await api.send('PUT', 'Wedding', call));
    for (const announcement of announcements(wedding.status, status)) {
      await announce(api, settings, wedding, announcement, signal);
    }
    return stored;
  }

  /** Until a write is read back it may be repeated, which is harmless. Reading it gives the Wedding another turn. */
  async #register(wedding: Wedding, status: WeddingStatus, { observed }: Situation): Promise<void> {
    if (!observed.kafka) return;
    const { registration: stored, spoiled } = observed.kafka;
    const wanted = registrationOf(wedding, status, stored, this.#context.settings);
    if (!spoiled && isSame(stored, { ...wanted, v: FORMAT_VERSION })) return;
    await publishRegistration(this.#context.kafka, wanted);
  }

  async #converge(status: WeddingStatus, situation: Situation, memory: Memory, signal: AbortSignal): Promise<void> {
    if (situation.intent.halt === 'Deleting') return;
    try {
      await memory.children.converge(desired(status, situation, this.#context.settings), signal);
      memory.refusal = undefined;
    } catch (error) {
      // The first refusal stands: a message that differs each time would rewrite the status for ever.
      if (hasStatus(error, 400, 403, 422, 500)) memory.refusal ??= error.message;
      throw error;
    }
  }
}
