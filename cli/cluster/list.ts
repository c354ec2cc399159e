// How the commands print a list of what the cluster has stored.
import { Option } from 'commander';
import { print, tell } from '../print.ts';

const FORMATS = ['table', 'json'] as const;

export type ListFormat = (typeof FORMATS)[number];

export const listFormatOption = (): Option =>
  new Option('-o, --output <format>', "the list's format").choices(FORMATS).default('table');

export async function printList<Item>(
  items: Item[],
  format: ListFormat,
  tableOf: (items: Item[]) => string,
  ifEmpty: string,
): Promise<void> {
  if (format === 'json') await print([`${JSON.stringify({ items }, undefined, 2)}\n`]);
  else if (items.length > 0) await print([tableOf(items)]);
  else tell('warning', ifEmpty);
}
