import { expect, it } from 'vitest';
import { pageByKey } from './paging.ts';

it.each([1, 2, 4, 5])('gives every item once and in order, in pages of %i, with no empty page at the end', (limit) => {
  const pages = [];
  let after;
  do {
    const page = pageByKey(['d', 'a', 'c', 'b'], { limit, after }, (name) => name);
    pages.push(page.items);
    after = page.next;
  } while (after);
  expect(pages.flat()).toEqual(['a', 'b', 'c', 'd']);
  expect(pages).toHaveLength(Math.ceil(4 / limit));
});
