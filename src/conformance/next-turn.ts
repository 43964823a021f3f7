import { MessageChannel } from "node:worker_threads";

/**
 * Waits for the event loop's next turn. Providers in this process answer at once, so a run would otherwise hold up
 * every timer and message, those of a test runner too. It waits for a message, because fake timers stop `setImmediate`.
 */
export async function nextTurn(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.once("message", resolve);
    port2.postMessage(null);
  });
  port1.close();
}
