import { randomUUID } from "node:crypto";
import { closeSync, openSync, writeSync } from "node:fs";

const CODE = 'export function add(a: number, b: number) {\n  return a + b; // "sum"\n}\n';

/**
 * Writes a transcript in the shape of Claude Code's: rounds of a prompt, two parallel calls, their results and an
 * answer. Lines average about 2.9 kB, 15% have non-ASCII text, and one result in 1,000 is missing.
 */
export function writeTranscript(file, bytes) {
  const fd = openSync(file, "w");
  const session = {
    isSidechain: false,
    userType: "external",
    cwd: "/demo/project",
    sessionId: randomUUID(),
    version: "2.1.358",
    gitBranch: "main",
  };
  const usage = {
    input_tokens: 100,
    cache_creation_input_tokens: 0,
    cache_read_input_tokens: 9000,
    output_tokens: 20,
    service_tier: "standard",
  };
  let size = 0;
  let count = 0;
  let last = null;
  const line = (type, message, more, parentUuid = last) => {
    const timestamp = new Date(1.8e12 + count++ * 250).toISOString();
    last = randomUUID();
    size += writeSync(
      fd,
      JSON.stringify({
        parentUuid,
        type,
        message: { role: type, ...message },
        uuid: last,
        timestamp,
        ...more,
        ...session,
      }) + "\n",
    );
    return last;
  };
  for (let round = 0; size < bytes; round++) {
    const answer = (id, block) =>
      line("assistant", { id: `msg_${id}_${round}`, model: "claude", content: [block], usage });
    line("user", { content: `Step ${round}: read both files, and say what they do.` });
    const calls = ["a", "b"].map((name) => {
      const id = `toolu_01${name}${String(round).padStart(21, "0")}`;
      return {
        id,
        uuid: answer("calls", {
          type: "tool_use",
          id,
          name: "Read",
          input: { file_path: `/demo/project/src/${name}${round}.ts` },
        }),
      };
    });
    for (const [index, { id, uuid }] of calls.entries()) {
      const content =
        CODE.repeat(5 + ((round * 7 + index * 31) % 80)) + ((round * 2 + index) % 20 < 9 ? "→ naïve 🌱" : "");
      if (index === 0 && round % 500 === 250) continue;
      line(
        "user",
        { content: [{ type: "tool_result", tool_use_id: id, content }] },
        { toolUseResult: { type: "text", file: { content } } },
        uuid,
      );
    }
    answer("text", { type: "text", text: "Both add two numbers. ".repeat(10) });
  }
  closeSync(fd);
}
