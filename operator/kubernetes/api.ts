// Plain JSON to and from the API server. The library's generated clients open a TLS connection for every request,
// never time out, and drop the fields that they do not know. Its watch keeps a second HTTP client in memory.
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { Agent, type RequestOptions, request } from 'node:https';
import { createInterface } from 'node:readline';
import { json, text } from 'node:stream/consumers';
import { KubeConfig } from '@kubernetes/client-node';
import { API_GROUP, API_VERSION } from '../../domain/spec/manifest.ts';
import { SECOND } from '../../domain/time.ts';
import { type Metadata, OPERATOR_NAME } from '../resource.ts';

const REQUEST_TIMEOUT = 10 * SECOND;
/** The server is asked to end each watch after this long, which tells a quiet one from a dead one. */
const WATCH_LENGTH = 30 * SECOND;

const PATHS = {
  Wedding: [`apis/${API_GROUP}/${API_VERSION}`, 'weddings'],
  KafkaTopic: ['apis/kafka.strimzi.io/v1', 'kafkatopics'],
  Deployment: ['apis/apps/v1', 'deployments'],
  Job: ['apis/batch/v1', 'jobs'],
  Lease: ['apis/coordination.k8s.io/v1', 'leases'],
  Event: ['apis/events.k8s.io/v1', 'events'],
  Service: ['api/v1', 'services'],
  Pod: ['api/v1', 'pods'],
  ConfigMap: ['api/v1', 'configmaps'],
  /** Only the operator's own. */
  Namespace: ['api/v1'],
};

export type Kind = keyof typeof PATHS;

export interface Stored {
  metadata: Metadata;
}

class ApiError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const hasStatus = (error: unknown, ...statuses: number[]): error is ApiError =>
  error instanceof ApiError && statuses.includes(error.status);

/** For a `catch`: an answer with this status gives nothing, instead of an error. */
export const allowing =
  (status: number) =>
  (error: unknown): undefined => {
    if (!hasStatus(error, status)) throw error;
  };

/** Now, in the form that Leases and Events demand. */
export const microTime = (): string => new Date().toISOString().replace('Z', '000Z');

interface Call {
  /** What follows the kind in the URL: a name, a subresource or a query. */
  at?: string;
  body?: object;
  signal?: AbortSignal;
}

interface Change<Item> {
  type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK' | 'ERROR';
  object: Item;
}

type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

export class KubernetesApi {
  readonly #config = new KubeConfig();
  readonly #agent = new Agent({ keepAlive: true, timeout: REQUEST_TIMEOUT });
  readonly #namespace: string;

  constructor(namespace: string) {
    this.#namespace = namespace;
    this.#config.loadFromDefault();
  }

  async send<Answer>(method: Method, kind: Kind, call: Call = {}): Promise<Answer> {
    return (await json(await this.#open(method, kind, call, REQUEST_TIMEOUT))) as Answer;
  }

  /** Gives each change, until the server ends the watch. */
  async *watch<Item>(kind: Kind, query: Record<string, string>, signal: AbortSignal): AsyncGenerator<Change<Item>> {
    const search = new URLSearchParams({ ...query, watch: 'true', timeoutSeconds: String(WATCH_LENGTH / SECOND) });
    const call = { at: `?${search.toString()}`, signal };
    const response = await this.#open('GET', kind, call, WATCH_LENGTH + REQUEST_TIMEOUT);
    try {
      for await (const line of createInterface(response)) yield JSON.parse(line) as Change<Item>;
    } finally {
      response.destroy();
    }
  }

  #url(kind: Kind): string {
    const [group, ...plural] = PATHS[kind];
    return [this.#config.getCurrentCluster()!.server, group, 'namespaces', this.#namespace, ...plural].join('/');
  }

  async #open(method: Method, kind: Kind, { at = '', body, signal }: Call, timeout: number): Promise<IncomingMessage> {
    const options: RequestOptions = {
      method,
      headers: {
        'content-type': method === 'PATCH' ? 'application/merge-patch+json' : 'application/json',
        'user-agent': OPERATOR_NAME,
      },
      signal: AbortSignal.any([AbortSignal.timeout(timeout), ...(signal ? [signal] : [])]),
    };
    await this.#config.applyToHTTPSOptions(options);
    const sent = request(this.#url(kind) + at, { ...options, agent: this.#agent }).end(body && JSON.stringify(body));
    const [response] = (await once(sent, 'response')) as [IncomingMessage];
    // From here on, a failure surfaces in the response.
    sent.on('error', () => {});
    if (response.statusCode! < 300) return response;
    const isStatus = response.headers['content-type'] === 'application/json';
    const message = isStatus ? ((await json(response)) as Error).message : (await text(response)).trim();
    throw new ApiError(response.statusCode!, message);
  }
}
