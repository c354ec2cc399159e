// The built services as local processes.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Daemon, freePort, listening, startDaemon, stateFolder } from '../lab/daemon.ts';
import { IMAGE_ENVIRONMENT } from '../lab/images/environment.ts';

export interface ServiceProcess extends Daemon {
  name: string;
  url: string;
  /** Where it serves /metrics. */
  metricsUrl: string;
  /** The JSON lines that it has logged. */
  logged(): Record<string, unknown>[];
}

export const BUILT_SERVICE = join(import.meta.dirname, '../../dist/service.js');

export async function startService(
  name: string,
  env: NodeJS.ProcessEnv,
  program = BUILT_SERVICE,
): Promise<ServiceProcess> {
  const port = Number(env.PORT ?? (await freePort()));
  const metricsPort = name === 'coordinator' ? await freePort() : port;
  const daemon = await startDaemon(process.execPath, [program, name], {
    folder: stateFolder(name),
    env: { ...IMAGE_ENVIRONMENT, HOST: '127.0.0.1', ...env, PORT: String(port), METRICS_PORT: String(metricsPort) },
    // A simulation may be over before anyone looks.
    ready: name === 'guests' ? undefined : () => listening(port),
  });
  return Object.assign(daemon, {
    name,
    url: `http://127.0.0.1:${port}`,
    metricsUrl: `http://127.0.0.1:${metricsPort}/metrics`,
    logged: () =>
      readFileSync(daemon.log, 'utf8')
        .split('\n')
        .filter((line) => line.startsWith('{') && line.endsWith('}'))
        .map((line) => JSON.parse(line)),
  });
}
