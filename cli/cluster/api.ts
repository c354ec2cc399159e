// The coordinator's HTTP API, as the commands call it.
import { InputError } from '../../domain/problems.ts';
import type { Connection } from './connect.ts';

/** The path of one wedding's runs, events and so on, or of every wedding's. */
export const pathOf = (collection: string, wedding?: string): string =>
  wedding === undefined ? `/${collection}` : `/weddings/${encodeURIComponent(wedding)}/${collection}`;

/** Calls the API, at a path below /api/v1. A refusal becomes an InputError in the coordinator's words. */
export async function callApi<Answer>(
  { url, token }: Connection,
  path: string,
  method = 'GET',
  body?: object,
): Promise<Answer> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
  try {
    const response = await fetch(`${url}/api/v1${path}`, { method, headers, body: body && JSON.stringify(body) });
    const isJson = response.headers.get('content-type')?.includes('json');
    const answer: unknown = isJson ? await response.json() : undefined;
    if (response.ok && (isJson || response.status === 204)) return answer as Answer;
    const { detail = `${url} answered ${response.status}, and not as a coordinator does` } = (answer ?? {}) as {
      detail?: string;
    };
    throw new InputError(detail);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new InputError(`no answer from the coordinator at ${url}: ${message}`);
  }
}

/** A list, a page at a time. */
export async function* pagesOf<Item>(
  connection: Connection,
  path: string,
  filter: Record<string, string> = {},
): AsyncGenerator<Item[]> {
  const query = new URLSearchParams({ ...filter, limit: '1000' });
  for (;;) {
    const page = await callApi<{ items: Item[]; next?: string }>(connection, `${path}?${query.toString()}`);
    yield page.items;
    if (page.next === undefined) return;
    query.set('after', page.next);
  }
}

export async function allItems<Item>(...list: Parameters<typeof pagesOf>): Promise<Item[]> {
  const items: Item[] = [];
  for await (const page of pagesOf<Item>(...list)) items.push(...page);
  return items;
}
