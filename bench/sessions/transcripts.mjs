// Claude Code's transcripts in the shape of real ones. The kinds of line, their fields and shares, and the mix of tools
// follow 25 public transcripts with 694 calls, and so do the numbers of lines in files, reads and searches. Those
// transcripts leave out long strings, so the lengths of other texts follow a pi session, as in histories.mjs.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ANSWERS, ARGUMENTS, OUTPUTS, PROMPTS } from "../histories.mjs";
import { DENIED, projectOf } from "./project.mjs";
import { randomOf } from "./random.mjs";

// The mean number of lines in each tenth of the sample, at the 36 characters that a line of its patches has.
const charactersOf = (lines) => lines.map((count) => count * 36);
const FILES = charactersOf([41, 83, 149, 281, 341, 426, 518, 760, 912, 1062]);
const READS = charactersOf([15, 24, 31, 45, 54, 68, 89, 122, 234, 514]);
const MATCHES = charactersOf([0, 1, 7, 11, 16, 26, 38, 53, 83, 189]);
/** The sizes of the sessions, in proportion: most are short, and a few hold much of the whole. */
const SESSIONS = [19, 21, 25, 31, 33, 42, 60, 82, 130, 230];
const HEX = "0123456789abcdef";
const BASE_62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/** Each tool's weight, and a function that gives a call of it: the output for the model, and the details beside it. */
function toolsOf({ below, lengthLike }, project) {
  const path = () => `${project.root}/${project.file()}`;

  function Bash() {
    const stdout = project.code(lengthLike(OUTPUTS));
    const input = { command: project.command(), description: project.prose(40) };
    return { input, output: stdout, details: { stdout, stderr: "", interrupted: false, isImage: false } };
  }

  function Read() {
    const [filePath, content] = [path(), project.code(lengthLike(READS))];
    const lines = content.split("\n").map((line, index) => `${String(index + 1).padStart(6)}→${line}`);
    const file = { filePath, content, numLines: lines.length, startLine: 1, totalLines: lines.length };
    return { input: { file_path: filePath }, output: lines.join("\n"), details: { type: "text", file } };
  }

  function Edit() {
    const filePath = path();
    const [oldString, newString] = [0.4, 0.6].map((share) => project.code(share * lengthLike(ARGUMENTS)));
    const lines = `${project.code(250)}\n${oldString}\n${newString}`.split("\n");
    const structuredPatch = [{ oldStart: 21, oldLines: 6, newStart: 21, newLines: lines.length, lines }];
    const originalFile = project.code(lengthLike(FILES));
    return {
      input: { file_path: filePath, old_string: oldString, new_string: newString },
      output: `The file ${filePath} has been updated.`,
      details: { filePath, oldString, newString, originalFile, structuredPatch, userModified: false },
    };
  }

  function Write() {
    const [filePath, content] = [path(), project.code(lengthLike(FILES))];
    const details = { type: "create", filePath, content, structuredPatch: [] };
    return { input: { file_path: filePath, content }, output: `File created at: ${filePath}`, details };
  }

  function Grep() {
    const content = project.code(lengthLike(MATCHES));
    const input = { pattern: project.pattern(), path: `${project.root}/${project.folder()}`, output_mode: "content" };
    return { input, output: content, details: { mode: "content", numFiles: 0, filenames: [], content } };
  }

  function Glob() {
    const filenames = Array.from({ length: 1 + below(8) }, path);
    const details = { filenames, durationMs: below(400), numFiles: filenames.length, truncated: false };
    return { input: { pattern: `**/${project.name()}*.{ts,tsx}` }, output: filenames.join("\n"), details };
  }

  function TodoWrite() {
    const todo = () => ({ content: project.prose(50), status: "pending", activeForm: project.prose(50) });
    const todos = Array.from({ length: 2 + below(5) }, todo);
    return { input: { todos }, output: project.prose(160), details: { oldTodos: todos, newTodos: todos } };
  }

  function ExitPlanMode() {
    const plan = project.prose(2 * lengthLike(ANSWERS));
    return { input: { plan }, output: project.prose(120), details: { plan, isAgent: false } };
  }

  return [
    [195, Bash],
    [183, Read],
    [143, Edit],
    [100, Grep],
    [24, TodoWrite],
    [17, Glob],
    [9, ExitPlanMode],
    [7, Write],
  ];
}

/** The lines of one session of about this many bytes. Adds its calls to `counts`. */
function transcriptOf(random, bytes, counts) {
  const { below, chance, characters, lengthLike } = random;
  const project = projectOf(random);
  const tools = toolsOf(random, project);
  const newUuid = () => [8, 4, 4, 4, 12].map((length) => characters(HEX, length)).join("-");
  const newId = (prefix) => `${prefix}_01${characters(BASE_62, 22)}`;
  const session = { isSidechain: false, userType: "external", cwd: project.root, sessionId: newUuid() };
  Object.assign(session, { version: "2.1.63", gitBranch: `feat/${project.name()}`, slug: project.name() });
  const lines = [];
  let [size, time, last] = [0, 1.8e12 + below(864e5), null];

  function write(entry) {
    lines.push(JSON.stringify(entry) + "\n");
    size += Buffer.byteLength(lines.at(-1));
  }

  function add(type, fields, parentUuid = last) {
    last = newUuid();
    time += below(3000);
    write({ parentUuid, ...session, type, ...fields, uuid: last, timestamp: new Date(time).toISOString() });
    return last;
  }

  /** Gives a function that adds a block to a new message of the model. Each block has a line. */
  function newMessage() {
    const [id, requestId, tokens] = [newId("msg"), newId("req"), below(4000)];
    const usage = {
      input_tokens: below(10),
      cache_creation_input_tokens: tokens,
      cache_read_input_tokens: below(150_000),
      cache_creation: { ephemeral_5m_input_tokens: tokens, ephemeral_1h_input_tokens: 0 },
      output_tokens: below(500),
      service_tier: "standard",
    };
    const head = { model: "claude-sonnet-4-5-20250929", id, type: "message", role: "assistant" };
    const tail = { stop_reason: null, stop_sequence: null, usage };
    return (block) => add("assistant", { message: { ...head, content: [block], ...tail }, requestId });
  }

  function addProgress({ id, name }, data) {
    add("progress", { data, parentToolUseID: id, toolUseID: name === "Bash" ? `bash-progress-${below(9)}` : id });
  }

  function addResult(call) {
    const { id, name, output, details, uuid } = call;
    for (let seconds = 2; name === "Bash" && chance(0.56); seconds++) {
      const soFar = output.slice(0, 200);
      addProgress(call, { type: "bash_progress", output: soFar, fullOutput: soFar, elapsedTimeSeconds: seconds });
    }
    if (name !== "Bash" && chance(0.38))
      addProgress(call, { type: "hook_progress", hookEvent: "PostToolUse", hookName: `PostToolUse:${name}` });
    const is_error = chance(0.05);
    const content = is_error ? `Error: ${project.prose(120)}` : output;
    const message = { role: "user", content: [{ tool_use_id: id, type: "tool_result", content, is_error }] };
    add("user", { message, toolUseResult: is_error ? content : details, sourceToolAssistantUUID: uuid }, uuid);
    counts.calls++;
    if (is_error) counts.failures++;
    if (call.input.command?.includes(DENIED)) counts.denials++;
  }

  function addSnapshot() {
    const snapshot = { messageId: last, trackedFileBackups: {}, timestamp: new Date(time).toISOString() };
    write({ type: "file-history-snapshot", messageId: last, snapshot, isSnapshotUpdate: false });
  }

  function addStep(callCount) {
    const say = newMessage();
    const thinking = project.prose(lengthLike(ANSWERS));
    if (chance(0.85)) say({ type: "thinking", thinking, signature: characters(BASE_62, 200 + thinking.length) });
    if (callCount === 0 || chance(0.45)) say({ type: "text", text: project.prose(lengthLike(ANSWERS)) });
    const calls = Array.from({ length: callCount }, () => {
      const tool = random.weighted(tools);
      const call = { id: newId("toolu"), name: tool.name, ...tool() };
      return { ...call, uuid: say({ type: "tool_use", id: call.id, name: call.name, input: call.input }) };
    });
    calls.forEach(addResult);
  }

  while (size < bytes) {
    add("user", { message: { role: "user", content: project.prose(lengthLike(PROMPTS)) } });
    addSnapshot();
    do addStep(chance(0.12) ? 2 + below(2) : 1);
    while (size < bytes && chance(0.85));
    addStep(0);
    if (chance(0.7)) add("system", { subtype: "turn_duration", durationMs: below(300_000), isMeta: false });
  }
  return { name: `${session.sessionId}.jsonl`, text: lines.join("") };
}

/** Writes 100 transcripts of 64 MB in all. Gives their paths, and the counts of their calls, failures and denials. */
export function writeTranscripts(folder) {
  const random = randomOf(1);
  const counts = { calls: 0, failures: 0, denials: 0 };
  const shares = Array.from({ length: 100 }, () => random.lengthLike(SESSIONS));
  let [bytesLeft, sharesLeft] = [64e6, shares.reduce((sum, share) => sum + share)];
  const files = shares.map((share) => {
    const { name, text } = transcriptOf(random, (bytesLeft * share) / sharesLeft, counts);
    bytesLeft -= Buffer.byteLength(text);
    sharesLeft -= share;
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  });
  return { files, ...counts };
}
