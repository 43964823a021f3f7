import { nonEmpty, own, type JsonObject } from "../json/record";
import type { CliProcess } from "./cli-process";

/** A late answer loses nothing: the total only grows, so the next turn gets the rest. */
const PATIENCE_MS = 2000;

/** Shares the CLI's running total of cost among a host's turns. */
export class CostMeter {
  private total?: number;
  private charged = 0;
  private usesKey = false;

  constructor(private readonly process: Pick<CliProcess, "request">) {}

  /** Takes each line of the CLI's. */
  note(line: JsonObject): void {
    if (line.type === "result") this.noteTotal(line.total_cost_usd);
    if (line.type === "system" && line.subtype === "init")
      this.usesKey = (nonEmpty(line.apiKeySource) ?? "none") !== "none";
  }

  /**
   * The CLI gives its total unasked only after the last round of calls, which a process may not live to see.
   * Under a plan's login, each question would also make it ask the vendor for the plan's limits, so there it is not put.
   */
  async refresh(): Promise<void> {
    if (!this.usesKey) return;
    const usage = await this.process
      .request({ subtype: "get_usage", skip_behaviors: true }, PATIENCE_MS)
      .catch(() => undefined);
    this.noteTotal(own(own(usage, "session"), "total_cost_usd"));
  }

  /** The dollars that no earlier turn was given, or undefined if the CLI has yet to name a total. */
  take(): number | undefined {
    if (this.total === undefined) return undefined;
    const cost = this.total - this.charged;
    this.charged = this.total;
    return cost;
  }

  private noteTotal(total: unknown): void {
    if (typeof total === "number") this.total = Math.max(total, this.charged);
  }
}
