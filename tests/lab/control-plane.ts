import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { get } from 'node:https';
import { join } from 'node:path';
import { type Daemon, freePort, listening, startDaemon, stateFolder } from './daemon.ts';
import { tool } from './tools.ts';

export const serviceRange = '10.96.0.0/24';

export interface ControlPlaneOptions {
  folder?: string;
  /** The address at which pods reach the API server. Without one it listens on loopback alone. */
  address?: string;
  /** More flags for the API server, such as an audit log. */
  flags?: string[];
}

export interface ControlPlane {
  /** The path of an administrator's kubeconfig. */
  kubeconfig: string;
  port: number;
  apiServer: Daemon;
  controllers: Daemon;
  stop(this: void): Promise<void>;
}

async function startEtcd(folder: string): Promise<Daemon & { url: string }> {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const peer = `http://127.0.0.1:${await freePort()}`;
  const args = [`--listen-client-urls=${url}`, `--advertise-client-urls=${url}`, `--listen-peer-urls=${peer}`];
  const env = process.arch === 'arm64' ? { ETCD_UNSUPPORTED_ARCH: 'arm64' } : {};
  return Object.assign(await startDaemon(await tool('etcd'), args, { folder, env, ready: () => listening(port) }), {
    url,
  });
}

function kubeconfigFor(server: string, certificate: string, token: string): string {
  return JSON.stringify({
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'lab',
    contexts: [{ name: 'lab', context: { cluster: 'lab', user: 'admin' } }],
    clusters: [{ name: 'lab', cluster: { server, 'certificate-authority': certificate } }],
    users: [{ name: 'admin', user: { token } }],
  });
}

/** Starts etcd, a real API server and its controllers. With no node, pods stay Pending. */
export async function startControlPlane(options: ControlPlaneOptions = {}): Promise<ControlPlane> {
  const { folder = stateFolder('control-plane'), address, flags = [] } = options;
  const [apiServerProgram, controllersProgram] = [await tool('kube-apiserver'), await tool('kube-controller-manager')];
  const etcd = await startEtcd(folder);
  const port = await freePort();
  const server = `https://${address ? 'localhost' : '127.0.0.1'}:${port}`;
  const token = randomUUID();
  const certificate = join(folder, 'apiserver.crt');
  const kubeconfig = join(folder, 'kubeconfig');
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  await writeFile(join(folder, 'accounts.key'), privateKey.export({ type: 'sec1', format: 'pem' }));
  await writeFile(join(folder, 'tokens.csv'), `${token},admin,admin,system:masters\n`);
  await writeFile(kubeconfig, kubeconfigFor(server, certificate, token), { mode: 0o600 });

  function serves(path: string): Promise<boolean> {
    if (!existsSync(certificate)) return Promise.resolve(false);
    const request = { ca: readFileSync(certificate), headers: { authorization: `Bearer ${token}` }, agent: false };
    return new Promise((resolve) => {
      get(server + path, request, (answer) => resolve(answer.resume().statusCode === 200)).on('error', () =>
        resolve(false),
      );
    });
  }

  const apiServer = await startDaemon(
    apiServerProgram,
    [
      `--etcd-servers=${etcd.url}`,
      `--cert-dir=${folder}`,
      `--secure-port=${port}`,
      `--bind-address=${address ? '0.0.0.0' : '127.0.0.1'}`,
      `--advertise-address=${address ?? '127.0.0.1'}`,
      `--endpoint-reconciler-type=${address ? 'lease' : 'none'}`,
      `--service-cluster-ip-range=${serviceRange}`,
      '--token-auth-file=tokens.csv',
      '--authorization-mode=RBAC',
      '--enable-admission-plugins=OwnerReferencesPermissionEnforcement',
      '--service-account-issuer=https://kubernetes.default.svc',
      '--service-account-key-file=accounts.key',
      '--service-account-signing-key-file=accounts.key',
      '--kubelet-preferred-address-types=Hostname',
      // The watch cache needs progress notifications, which etcd 3.4.23 does not send.
      '--watch-cache=false',
      '--feature-gates=SizeBasedListCostEstimate=false',
      ...flags,
    ],
    { folder, ready: () => serves('/readyz') },
  );
  const controllers = await startDaemon(
    controllersProgram,
    [
      `--kubeconfig=${kubeconfig}`,
      '--leader-elect=false',
      '--secure-port=0',
      '--kube-api-qps=200',
      '--service-account-private-key-file=accounts.key',
      `--root-ca-file=${certificate}`,
      `--flex-volume-plugin-dir=${folder}/plugins`,
    ],
    { folder, ready: () => serves('/api/v1/namespaces/default/serviceaccounts/default') },
  );

  async function stop(): Promise<void> {
    await Promise.all([controllers.kill(), apiServer.kill(), etcd.kill()]);
  }
  return { kubeconfig, port, apiServer, controllers, stop };
}
