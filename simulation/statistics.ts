export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** The value that 95% of them do not exceed. */
export const percentile95 = (values: readonly number[]): number =>
  Float64Array.from(values).sort()[Math.ceil(0.95 * values.length) - 1]!;

/** The groups that `first` names come first, even if they are empty. Node 20 has no `Map.groupBy`. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
  first: readonly Key[] = [],
): Map<Key, Item[]> {
  const groups = new Map(first.map((key): [Key, Item[]] => [key, []]));
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key)!.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const largestFirst = <Key, Item>(groups: Map<Key, Item[]>): [Key, Item[]][] =>
  [...groups].sort(([, a], [, b]) => b.length - a.length);
