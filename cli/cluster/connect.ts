// Finds the coordinator and its token through the kubeconfig.
import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import type { V1Deployment, V1Secret } from '@kubernetes/client-node';
import { InputError } from '../../domain/problems.ts';
import { type ClusterOptions, getObject, kubectlError, startKubectl } from './kubectl.ts';
import { whereToLook } from './operator-presence.ts';

const COORDINATOR = 'marry-me-coordinator';

export interface Connection {
  url: string;
  /** The admin secret. */
  token: string;
}

async function readToken(options: ClusterOptions): Promise<string> {
  const deployment = await getObject<V1Deployment>(options, 'deployment', COORDINATOR);
  if (!deployment) throw new InputError(`this namespace has no coordinator. ${await whereToLook(options)}`);
  const variables = deployment.spec!.template.spec!.containers.flatMap(({ env }) => env ?? []);
  const { name = '', key = '' } = variables.find((each) => each.name === 'API_TOKEN')?.valueFrom?.secretKeyRef ?? {};
  const token = (await getObject<V1Secret>(options, 'secret', name))?.data?.[key];
  if (!token) throw new InputError(`the coordinator's token is missing: Secret ${name} has no key ${key}`);
  if (!deployment.status?.readyReplicas) {
    throw new InputError(`no coordinator is ready; see kubectl describe deployment ${COORDINATOR}`);
  }
  return Buffer.from(token, 'base64').toString();
}

/** The tunnel listens on loopback, and ends with this process without keeping it alive. */
async function openTunnel(options: ClusterOptions): Promise<string> {
  const tunnel = await startKubectl(options, [
    'port-forward',
    '--address=127.0.0.1',
    `service/${COORDINATOR}`,
    ':http',
  ]);
  process.once('exit', () => tunnel.kill());
  process.once('SIGTERM', () => process.exit(143));
  const complaint = text(tunnel.stderr);
  for await (const line of createInterface(tunnel.stdout)) {
    const address = /^Forwarding from (\S+)/.exec(line)?.[1];
    if (!address) continue;
    tunnel.unref();
    for (const pipe of [tunnel.stdin, tunnel.stdout, tunnel.stderr]) (pipe as Socket).unref();
    setImmediate(() => tunnel.stdout.resume());
    return `http://${address}`;
  }
  throw kubectlError(await complaint);
}

/** MARRY_ME_URL and MARRY_ME_TOKEN name a coordinator directly, as for `make dev` or behind an Ingress. */
export async function connect(options: ClusterOptions): Promise<Connection> {
  const { MARRY_ME_URL: url, MARRY_ME_TOKEN: token } = process.env;
  if (!url) return { token: token ?? (await readToken(options)), url: await openTunnel(options) };
  // The cluster's secret is never sent to an address that came from elsewhere.
  if (!token) throw new InputError('MARRY_ME_URL is set, so set MARRY_ME_TOKEN too');
  return { url: url.replace(/\/+$/, ''), token };
}
