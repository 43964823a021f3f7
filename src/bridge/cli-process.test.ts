import { CliProcess } from "./cli-process";

function silentCli(): CliProcess {
  const launch = { executable: process.execPath, args: ["-e", "process.stdin.resume()"], cwd: ".", env: {}, files: {} };
  return new CliProcess(launch, () => false);
}

test("a CLI that stays silent after its declared wait is still stopped", async () => {
  const cli = silentCli();
  await expect(cli.next(20, 20)).rejects.toThrow("was silent for 0.02 s");
  await cli.ended;
});

test("a wait beyond what a timer can hold does not stop the CLI at once", async () => {
  const cli = silentCli();
  setTimeout(() => cli.stop("Closed."), 50);
  await expect(cli.next(1, 2 ** 32)).rejects.toThrow("Closed.");
  await cli.ended;
});

test("a request fails when it gets no answer, or when the CLI ends", async () => {
  const cli = silentCli();
  await expect(cli.request({}, 20)).rejects.toThrow("gave no answer in 0.02 s");
  const pending = cli.request({}, 60_000);
  cli.stop("Closed.");
  await expect(pending).rejects.toThrow("Closed.");
  await cli.ended;
});
