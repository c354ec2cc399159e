// Every list of the API comes a page at a time.

export interface Paging<Cursor> {
  limit: number;
  after?: Cursor;
}

export interface Page<Item> {
  items: Item[];
  /** Pass it as `after` to read on. Absent on the last page. */
  next?: string;
}

/** `found` is in order, and holds more than the limit if there is more. */
export function pageOf<Item>(found: Item[], limit: number, cursorOf: (item: Item) => string | number): Page<Item> {
  const items = found.slice(0, limit);
  return { items, next: found.length > limit ? String(cursorOf(items.at(-1)!)) : undefined };
}

/** A page of a list that is all in memory, in order of its keys. */
export function pageByKey<Item>(
  all: readonly Item[],
  { limit, after = '' }: Paging<string>,
  keyOf: (item: Item) => string,
): Page<Item> {
  const later = all.filter((item) => keyOf(item) > after).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  return pageOf(later, limit, keyOf);
}
