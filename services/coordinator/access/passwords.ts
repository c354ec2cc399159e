import { argon2, randomBytes, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import { bulkhead, isBulkheadRejectedError } from 'cockatiel';
import { Problem } from '../http/problem.ts';

export interface HashedPassword {
  argon2id: { memory: number; passes: number; parallelism: number };
  salt: string;
  hash: string;
}

type Recipe = Omit<HashedPassword, 'hash'>;

/** One of OWASP's settings: 46 MiB. At that size the allocator gives the memory back after each use. */
const COST = { memory: 47_104, passes: 1, parallelism: 1 };

const newRecipe = (): Recipe => ({ argon2id: COST, salt: randomBytes(16).toString('base64') });

const derive = promisify(argon2);

// One at a time, so that a flood of logins takes neither the memory nor the cores that intake needs.
const turns = bulkhead(1, 300);

function digest(password: string, { salt, argon2id: cost }: Recipe): Promise<Buffer> {
  return turns
    .execute(() => derive('argon2id', { ...cost, message: password.normalize('NFKC'), nonce: salt, tagLength: 32 }))
    .catch((error: unknown) => {
      throw isBulkheadRejectedError(error) ? new Problem(429, 'too many logins at once', { retryAfter: 5 }) : error;
    });
}

export async function hashPassword(password: string): Promise<HashedPassword> {
  const recipe = newRecipe();
  return { ...recipe, hash: (await digest(password, recipe)).toString('base64') };
}

/** It takes as long when there is no such account. */
export async function isPassword(password: string, stored: HashedPassword | undefined): Promise<boolean> {
  const given = await digest(password, stored ?? newRecipe());
  return stored !== undefined && timingSafeEqual(given, Buffer.from(stored.hash, 'base64'));
}
