// A history format for LangChain's messages, which are stored in one of two forms:
//   JSON.stringify:                  { "lc": 1, "type": "constructor", "id": [..., "AIMessage"], "kwargs": FIELDS }
//   mapChatMessagesToStoredMessages: { "type": "ai", "data": FIELDS }

const CLASSES = { human: "HumanMessage", ai: "AIMessage", tool: "ToolMessage", system: "SystemMessage" };
const ROLES = { human: "user", ai: "assistant", tool: "user", system: "system" };
const MEDIA_TYPES = ["image", "image_url", "audio", "video", "file"];
/** Fields that are not sent to a model, and that may speak of calls. */
const RECORDS = ["response_metadata", "tool_call_chunks", "artifact"];

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const text = (value) => (typeof value === "string" ? value : "");
const list = (value) => (Array.isArray(value) ? value : []);
const isMedia = (block) => MEDIA_TYPES.includes(block?.type);

/** A message's kind, and the key that holds its fields. Undefined for anything else. */
function unwrap(entry) {
  const isSerialised = entry.lc === 1 && entry.type === "constructor";
  const key = isSerialised ? "kwargs" : "data";
  const name = text(isSerialised ? list(entry.id).at(-1) : entry.type).replace(/Chunk$/, "");
  const kind = Object.keys(CLASSES).find((one) => name === one || name === CLASSES[one]);
  const fields = entry[key];
  if (!kind || !isObject(fields)) return undefined;
  return typeof fields.content === "string" || Array.isArray(fields.content) ? { kind, key, fields } : undefined;
}

/** A message in the same form as another. */
function wrap(kind, fields, like) {
  if (like.lc !== 1) return { type: kind, data: fields };
  return { lc: 1, type: "constructor", id: ["langchain_core", "messages", CLASSES[kind]], kwargs: fields };
}

function readCalls(fields, key) {
  const readList = (field) =>
    list(fields[field]).map((call, index) => {
      const path = [key, field, index];
      // A call in a provider's own spelling is left unread, so that toolpact refuses the history.
      if (!isObject(call) || "function" in call) return { type: "other", path };
      const part = { type: "call", path, id: text(call.id), name: text(call.name), input: call.args };
      // An agent doesn't run a call whose arguments did not parse, though it may answer one.
      return field === "tool_calls" ? part : { ...part, input: { input: call.args ?? "" }, needsNoResult: true };
    });
  return [...readList("tool_calls"), ...readList("invalid_tool_calls")];
}

/** A provider's package keeps its own copy of each call. Any block that is no such copy is unknown. */
function readCopy(block, path, calls) {
  return { type: calls.some(({ id }) => id === block?.id && id !== undefined) ? "note" : "other", path };
}

function readContent({ content }, key, calls) {
  if (typeof content === "string") return [{ type: "text", path: [key, "content"], text: content }];
  return content.map((block, index) => {
    const path = [key, "content", index];
    if (block?.type === "text" && typeof block.text === "string") return { type: "text", path, text: block.text };
    if (block?.type === "thinking" || block?.type === "reasoning")
      return { type: "thinking", path, text: text(block[block.type]), signed: Boolean(block.signature) };
    return isMedia(block) ? { type: "media", path } : readCopy(block, path, calls);
  });
}

/** Says what an entry holds. Each part's path leads to the place where the entry stores it. */
function read(entry) {
  const message = unwrap(entry);
  if (!message) return undefined;
  const { kind, key, fields } = message;
  if (kind === "tool") {
    const { tool_call_id, content, status } = fields;
    const outcome = { content, attachments: list(content).filter(isMedia), isError: status === "error" };
    return { role: "user", parts: [{ type: "result", path: [key], id: text(tool_call_id), ...outcome }] };
  }
  const calls = kind === "ai" ? readCalls(fields, key) : [];
  const copies = list(fields.additional_kwargs?.tool_calls).map((copy, index) =>
    readCopy(copy, [key, "additional_kwargs", "tool_calls", index], calls),
  );
  const records = RECORDS.filter((field) => Object.keys(fields[field] ?? {}).length > 0);
  const notes = records.map((field) => ({ type: "note", path: [key, field] }));
  return { role: ROLES[kind], parts: [...readContent(fields, key, calls), ...calls, ...copies, ...notes] };
}

function writeContent(parts, storedContent) {
  const isText = parts.every(({ type }) => type === "text");
  if (isText && !Array.isArray(storedContent)) return parts.map((part) => part.text).join("\n");
  return parts.map((part) =>
    part.type === "text" ? { ...(isObject(part.stored) && part.stored), type: "text", text: part.text } : part.stored,
  );
}

function writeCall({ id, name, input, stored, changed, needsNoResult }) {
  if (!changed) return stored;
  return needsNoResult ? { ...stored, id, name } : { ...stored, id, name, args: input };
}

/** Gives each provider's copy of a call the id and the name that the call has now. */
function updateCopies(blocks, calls) {
  const unmatched = [...calls];
  return blocks.map((block) => {
    const index = unmatched.findIndex(({ stored }) => block?.id !== undefined && stored?.id === block.id);
    if (index < 0) return block;
    const [{ id, name }] = unmatched.splice(index, 1);
    return isObject(block.function) ? { ...block, id, function: { ...block.function, name } } : { ...block, id, name };
  });
}

function writeFields(parts, storedFields) {
  const fields = { ...storedFields };
  const fieldOf = ({ type, path }) => path[1] ?? (type === "call" ? "tool_calls" : "content");
  const partsIn = (field) => parts.filter((part) => fieldOf(part) === field);
  const calls = parts.filter(({ type }) => type === "call");
  const content = writeContent(partsIn("content"), fields.content);
  fields.content = Array.isArray(content) ? updateCopies(content, calls) : content;
  for (const field of ["tool_calls", "invalid_tool_calls"])
    if (Array.isArray(fields[field]) || partsIn(field).length > 0) fields[field] = partsIn(field).map(writeCall);
  for (const field of RECORDS) for (const { stored } of partsIn(field)) fields[field] = stored;
  if (Array.isArray(fields.tool_call_chunks)) fields.tool_call_chunks = updateCopies(fields.tool_call_chunks, calls);
  const copies = partsIn("additional_kwargs").map(({ stored }) => stored);
  if (copies.length > 0)
    fields.additional_kwargs = { ...fields.additional_kwargs, tool_calls: updateCopies(copies, calls) };
  return fields;
}

function writeResult({ id, content, isError, stored, call }) {
  if (!stored) return { content, tool_call_id: id, name: call?.name, status: isError ? "error" : "success" };
  return { ...stored, content, tool_call_id: id, ...(call?.changed && stored.name && { name: call.name }) };
}

/** Makes the entry that reads as these parts. It starts from what was stored, so that no other field is lost. */
function write({ role, parts, stored, neighbour }) {
  const before = stored && unwrap(stored);
  const result = parts.find(({ type }) => type === "result");
  const kind = result ? "tool" : Object.keys(ROLES).find((one) => ROLES[one] === role);
  if (before?.kind === kind)
    return { ...stored, [before.key]: result ? writeResult(result) : writeFields(parts, before.fields) };
  if (result) return wrap(kind, writeResult(result), neighbour);
  // A result that has no call becomes the user's words, and loses the fields that made it a result.
  const { tool_call_id, status, name, type, ...kept } = before?.fields ?? {};
  return wrap(kind, writeFields(parts, kept), neighbour);
}

/** Conformance builds its histories from these, so they show a prompt, a call and its result in each form. */
const examples = [{ lc: 1 }, {}].flatMap((form) =>
  [
    ["text", "human", { content: "List the files." }],
    ["call", "ai", { content: "", tool_calls: [{ id: "call_1", name: "bash", args: { command: "ls" } }] }],
    ["result", "tool", { content: "a.txt", tool_call_id: "call_1" }],
  ].map(([type, kind, fields]) => ({
    description: `${CLASSES[kind]}, ${form.lc ? "serialised" : "stored"}`,
    op: "read",
    input: { entry: wrap(kind, fields, form) },
    schema: { required: ["parts"], properties: { parts: { contains: { properties: { type: { const: type } } } } } },
  })),
);

module.exports = {
  apiVersion: 1,
  name: "toolpact-langchain",
  historyFormats: [
    {
      name: "langchain",
      bodyField: "messages",
      // LangChain sends pairs as they are, to any provider. Only Anthropic is known to reject half a surrogate pair.
      traits: { results: "separate", levels: { "lone-surrogate": "warning" } },
      recognises: (entry) => unwrap(entry) !== undefined,
      read,
      write,
      examples,
    },
  ],
};
