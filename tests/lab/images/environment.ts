import { readFileSync } from 'node:fs';
import { join } from 'node:path';

const dockerfile = readFileSync(join(import.meta.dirname, '../../../Dockerfile'), 'utf8');

/** What the Dockerfile sets, so that services run alike in its image, in the lab's and as local processes. */
export const IMAGE_ENVIRONMENT: Record<string, string> = Object.fromEntries(
  Array.from(dockerfile.matchAll(/^ENV (\w+)=(.*)$/gm), ([, name, value]) => [name, value]),
);
