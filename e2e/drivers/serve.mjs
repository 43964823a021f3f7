/** Answers the test's requests, in the process that has loaded a host's own tools. */
export function serve(methods) {
  process.on("message", async ({ method, args }) => {
    const started = performance.now();
    const result = await methods[method](...args).catch((error) => ({ isError: true, text: error.message }));
    process.send(method === "call" ? { ms: performance.now() - started, ...result } : result);
  });
  process.on("disconnect", () => process.exit());
}
