// Prints the mutants that were not killed, and the score. Stryker's own score would take a time-out for a kill.
import { commonTokens, declareClassPlugin, PluginKind } from "@stryker-mutator/api/plugin";

class ScoreReporter {
  static inject = [commonTokens.options];

  constructor({ sample }) {
    this.sample = sample;
  }

  onMutationTestReportReady({ files }) {
    let killed = 0;
    for (const [file, { mutants }] of Object.entries(files)) {
      // The checker gives this status to those outside the sample.
      for (const { status, location, replacement } of mutants.filter(({ status }) => status !== "CompileError")) {
        const place = `${file}:${location.start.line}:${location.start.column}`;
        if (status === "Killed") killed++;
        else console.log(`${status}  ${place}  ${replacement.replace(/\s+/g, " ")}`);
      }
    }
    const { keys, total } = this.sample;
    const score = ((100 * killed) / keys.length).toFixed(1);
    console.log(`${process.env.ENGINE}: ran ${keys.length} of ${total} mutants, and killed ${killed}: ${score}%`);
  }
}

export const strykerPlugins = [declareClassPlugin(PluginKind.Reporter, "score", ScoreReporter)];
