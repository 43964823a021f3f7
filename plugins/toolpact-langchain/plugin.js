// A history format for LangChain's messages, which are stored in one of three forms:
//   JSON.stringify:                  { "lc": 1, "type": "constructor", "id": [..., "AIMessage"], "kwargs": FIELDS }
//   mapChatMessagesToStoredMessages: { "type": "ai", "data": FIELDS }
//   LangGraph's API, model_dump:     { "type": "ai", ...FIELDS }

const CLASSES = { human: "HumanMessage", ai: "AIMessage", tool: "ToolMessage", system: "SystemMessage" };
const ROLES = { human: "user", ai: "assistant", tool: "user", system: "system" };
/** The least that tells each form from the others. */
const FORMS = { serialised: { lc: 1 }, stored: {}, flat: { content: "" } };
const MEDIA_TYPES = ["image", "image_url", "audio", "video", "file"];
/** Fields that are not sent to a model, and that may speak of calls. */
const RECORDS = ["response_metadata", "tool_call_chunks", "artifact"];

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const text = (value) => (typeof value === "string" ? value : "");
const list = (value) => (Array.isArray(value) ? value : []);
const isMedia = (block) => MEDIA_TYPES.includes(block?.type);

/** A message's kind, its fields, and the path to them. Undefined for anything else. */
function unwrap(entry) {
  const isSerialised = entry.lc === 1 && entry.type === "constructor";
  const name = text(isSerialised ? list(entry.id).at(-1) : entry.type).replace(/Chunk$/, "");
  const kind = Object.keys(CLASSES).find((one) => name === one || name === CLASSES[one]);
  const at = "content" in entry ? [] : [isSerialised ? "kwargs" : "data"];
  const fields = at.length > 0 ? entry[at[0]] : entry;
  if (!kind || !isObject(fields)) return undefined;
  // Agents' transcripts have lines of the type `system` too, which are no messages.
  if (fields === entry && ("role" in entry || "subtype" in entry || "uuid" in entry)) return undefined;
  return typeof fields.content === "string" || Array.isArray(fields.content) ? { kind, at, fields } : undefined;
}

/** A message in the same form as another. */
function wrap(kind, fields, like) {
  if ("content" in like) return { ...fields, type: kind };
  if (like.lc !== 1) return { type: kind, data: fields };
  return { lc: 1, type: "constructor", id: ["langchain_core", "messages", CLASSES[kind]], kwargs: fields };
}

function readCalls(fields, at) {
  const readList = (field) =>
    list(fields[field]).map((call, index) => {
      const path = [...at, field, index];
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

/** An image or a file in LangChain's standard blocks, old or new, or in OpenAI's or Anthropic's spelling. */
function mediaOf(block) {
  const source = block.source ?? block;
  const url = block.image_url?.url ?? block.image_url ?? block.file?.file_data ?? source.url;
  const [, inlineType, inlineData] = /^data:([^;,]+)[^,]*;base64,(.*)$/s.exec(text(url)) ?? [];
  const namedType = source.mime_type ?? source.mimeType ?? source.media_type;
  const mediaType = inlineType ?? namedType ?? (block.type.startsWith("image") ? "image/*" : undefined);
  const data = inlineData ?? source.base64 ?? source.data;
  if (typeof mediaType !== "string") return undefined;
  if (typeof data === "string") return { mediaType, data };
  return /^https?:/.test(text(url)) ? { mediaType, url } : undefined;
}

function readContent({ content }, at, calls) {
  if (typeof content === "string") return [{ type: "text", path: [...at, "content"], text: content }];
  return content.map((block, index) => {
    const path = [...at, "content", index];
    if (typeof block === "string") return { type: "text", path, text: block };
    if (block?.type === "text" && typeof block.text === "string") return { type: "text", path, text: block.text };
    if (block?.type === "thinking" || block?.type === "reasoning")
      return { type: "thinking", path, text: text(block[block.type]), signed: Boolean(block.signature) };
    return isMedia(block) ? { type: "media", path, media: mediaOf(block) } : readCopy(block, path, calls);
  });
}

/** Says what an entry holds. Each part's path leads to the place where the entry stores it. */
function read(entry) {
  const message = unwrap(entry);
  if (!message) return undefined;
  const { kind, at, fields } = message;
  if (kind === "tool") {
    const { tool_call_id, content, status } = fields;
    const attachments = list(content).filter(isMedia);
    const media = attachments.flatMap((block) => mediaOf(block) ?? []);
    const outcome = { content, attachments, media, isError: status === "error" };
    return { role: "user", parts: [{ type: "result", path: at, id: text(tool_call_id), ...outcome }] };
  }
  const calls = kind === "ai" ? readCalls(fields, at) : [];
  const copies = list(fields.additional_kwargs?.tool_calls).map((copy, index) =>
    readCopy(copy, [...at, "additional_kwargs", "tool_calls", index], calls),
  );
  const records = RECORDS.filter((field) => Object.keys(fields[field] ?? {}).length > 0);
  const notes = records.map((field) => ({ type: "note", path: [...at, field] }));
  return { role: ROLES[kind], parts: [...readContent(fields, at, calls), ...calls, ...copies, ...notes] };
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

function writeFields(parts, storedFields, at = []) {
  const fields = { ...storedFields };
  const fieldOf = ({ type, path }) => path[at.length] ?? (type === "call" ? "tool_calls" : "content");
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
  if (before?.kind === kind) {
    const fields = result ? writeResult(result) : writeFields(parts, before.fields, before.at);
    return before.at.length > 0 ? { ...stored, [before.at[0]]: fields } : fields;
  }
  if (result) return wrap(kind, writeResult(result), neighbour);
  // A result that has no call becomes the user's words, and loses the fields that made it a result.
  const { tool_call_id, status, name, type, ...kept } = before?.fields ?? {};
  return wrap(kind, writeFields(parts, kept, unwrap(stored ?? neighbour)?.at), neighbour);
}

function mediaBlock({ mediaType, data, url }) {
  if (!mediaType.startsWith("image/"))
    return {
      type: "file",
      mime_type: mediaType,
      ...(url ? { source_type: "url", url } : { source_type: "base64", data }),
    };
  return { type: "image_url", image_url: { url: url ?? `data:${mediaType};base64,${data}` } };
}

/** One text stays a string, as LangChain has it. */
function newContent(parts) {
  if (parts.length <= 1 && parts[0]?.type !== "media") return parts[0]?.text ?? "";
  return parts.map((part) => (part.type === "text" ? { type: "text", text: part.text } : mediaBlock(part)));
}

/** Writes a whole history for `convert`, in the form that `mapStoredMessagesToChatMessages` loads. */
function create({ messages }) {
  const document = messages.flatMap(({ role, parts }) => {
    const calls = parts.filter(({ type }) => type === "call");
    const content = newContent(parts.filter(({ type }) => type !== "call"));
    if (role === "user") return wrap("human", { content }, FORMS.stored);
    const tool_calls = calls.map(({ id, name, input }) => ({ id, name, args: input, type: "tool_call" }));
    const results = calls.map((call) => writeResult({ ...call.result, id: call.id, content: call.result.text, call }));
    return [
      wrap("ai", { content, tool_calls }, FORMS.stored),
      ...results.map((one) => wrap("tool", one, FORMS.stored)),
    ];
  });
  return { document };
}

/** Conformance builds its histories from these, so they show a prompt, a call and its result in each form. */
const examples = Object.entries(FORMS).flatMap(([name, form]) =>
  [
    ["text", "human", { content: "List the files." }],
    ["call", "ai", { content: "", tool_calls: [{ id: "call_1", name: "bash", args: { command: "ls" } }] }],
    ["result", "tool", { content: "a.txt", tool_call_id: "call_1" }],
  ].map(([type, kind, fields]) => ({
    description: `${CLASSES[kind]}, ${name}`,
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
      listPath(body) {
        // A thread's state in LangGraph, and a checkpoint.
        const outer = ["values", "channel_values"].find((field) => body[field]?.messages);
        return outer ? [outer, "messages"] : ["messages"];
      },
      // LangChain sends pairs as they are, to any provider. Only Anthropic is known to reject half a surrogate pair.
      traits: { results: "separate", levels: { "lone-surrogate": "warning" } },
      recognises: (entry) => unwrap(entry) !== undefined,
      read,
      write,
      create,
      // Not every provider takes an image in a result, so `convert` puts one in a prompt after it.
      capacity: { mediaTypes: ["image/*", "application/pdf"], mediaByUrl: true },
      examples,
    },
  ],
};
