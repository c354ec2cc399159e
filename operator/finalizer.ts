// The finalizer that holds a deleted Wedding, and so its pods, until its run has ended.
import { ConstantBackoff, handleAll, retry } from 'cockatiel';
import { log, messageOf } from '../services/shared/log.ts';
import { type KubernetesApi, type Stored, allowing } from './kubernetes/api.ts';
import { FINALIZER, OPERATOR_NAME, type Wedding } from './resource.ts';

export async function setFinalizer(
  api: KubernetesApi,
  wedding: Wedding,
  wanted: boolean,
  signal?: AbortSignal,
): Promise<Wedding> {
  const { name, resourceVersion, finalizers: before = [], deletionTimestamp } = wedding.metadata;
  if (before.includes(FINALIZER) === wanted || (wanted && deletionTimestamp)) return wedding;
  const finalizers = wanted ? [...before, FINALIZER] : before.filter((other) => other !== FINALIZER);
  return api.send('PATCH', 'Wedding', { at: `/${name}`, body: { metadata: { resourceVersion, finalizers } }, signal });
}

/** An uninstall deletes the operator's Deployment. A namespace that is deleted loses its pods before that. */
async function isUninstalled(api: KubernetesApi): Promise<boolean> {
  const homes = await Promise.all([
    api.send<Stored>('GET', 'Deployment', { at: `/${OPERATOR_NAME}` }).catch(allowing(404)),
    api.send<Stored>('GET', 'Namespace'),
  ]);
  return homes.some((home) => !home || home.metadata.deletionTimestamp);
}

/**
 * Through a restart the finalizers stay, for the successor. After an uninstall nobody would lift them, so each
 * replica does as it stops, leader or not: an uninstall may come while none leads.
 */
export async function liftFinalizersIfUninstalled(api: KubernetesApi): Promise<void> {
  async function lift(): Promise<void> {
    if (!(await isUninstalled(api))) return;
    const { items } = await api.send<{ items: Wedding[] }>('GET', 'Wedding');
    await Promise.all(items.map((wedding) => setFinalizer(api, wedding, false)));
  }
  await retry(handleAll, { maxAttempts: 4, backoff: new ConstantBackoff(500) })
    .execute(lift)
    .catch((error: unknown) => log.warn({ cause: messageOf(error) }, 'may leave finalizers behind'));
}
