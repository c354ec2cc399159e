// Tells whether a child still is what the operator wrote.
import { API_GROUP } from '../../domain/spec/manifest.ts';
import { digest } from '../digest.ts';

export interface Written {
  metadata?: { labels?: object; annotations?: Record<string, string>; ownerReferences?: object[] };
  spec?: object;
}

export const DESIRED_ANNOTATION = `${API_GROUP}/desired`;

export const contentDigest = ({ metadata, spec }: Written): string =>
  digest([spec, metadata?.labels, metadata?.ownerReferences, metadata?.annotations?.[DESIRED_ANNOTATION]]);

const DECIMAL = { m: 1e-3, k: 1e3, M: 1e6, G: 1e9, T: 1e12 };
const BINARY = { Ki: 2 ** 10, Mi: 2 ** 20, Gi: 2 ** 30, Ti: 2 ** 40 };
const UNITS: Record<string, number> = { '': 1, ...DECIMAL, ...BINARY };

/** The API server stores a quantity in its own spelling: 0.5Gi becomes 512Mi. */
function thousandths(quantity: unknown): number {
  const [, amount, unit = ''] = /^([\d.]+)(\D*)$/.exec(String(quantity)) ?? [];
  return Math.round(Number(amount) * UNITS[unit]! * 1000);
}

/** Whether `actual` says all that `wanted` does. It may say more, as the API server adds defaults, but no list grows. */
export function contains(actual: unknown, wanted: unknown, ofQuantities = false): boolean {
  if (wanted === undefined || wanted === null || actual === wanted) return true;
  if (Array.isArray(wanted)) {
    const items = actual ?? [];
    return (
      Array.isArray(items) &&
      items.length === wanted.length &&
      wanted.every((item, index) => contains(items[index], item))
    );
  }
  if (typeof wanted !== 'object') {
    return ofQuantities ? thousandths(actual) === thousandths(wanted) : (actual ?? '') === wanted;
  }
  return Object.entries(wanted).every(([key, value]) =>
    contains((actual as Record<string, unknown> | undefined)?.[key], value, ofQuantities || key === 'resources'),
  );
}
