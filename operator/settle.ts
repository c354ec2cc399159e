/** Like `Promise.all`, but it fails only once nothing is under way, so that no write outlasts its turn. */
export async function settleAll(tasks: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(tasks);
  await Promise.all(tasks);
}
