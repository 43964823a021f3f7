import type { AnsweredCall, Attachment, CallResult, ConversationMessage, Words } from "../history/conversation";
import { isBlank } from "../history/entry-parts";
import type { Media } from "../history/entry-reading";
import type { HistoryFormat } from "../history/history-format";
import { obtain } from "../json/record";
import { findLoneSurrogate, wellFormed } from "../json/surrogates";
import { CallLimits } from "./call-limits";
import { tally, type CallNote, type CallVerdict, type ConversionReport } from "./report";
import type { MadeCall } from "./source-readings";
import type { callTranslator } from "./translate-call";

const NO_PROMPT = "The start of this conversation is not on record.";
const EMPTY_ERROR = "The call failed, and gave no output.";
const RESULT_IS_LATER = "This is one part of a larger call, whose result is given with its last part.";
const UNPACKED = "The script became the calls that it made. Its code is left out, and its output ends the last result.";

/** The latest time that a Date can hold with a year of four digits. */
const LAST_TIME = Date.UTC(9999, 0);

type Role = ConversationMessage["role"];
type MessagePart = Words | Attachment | AnsweredCall;
type Step = Pick<AnsweredCall, "name" | "input" | "result">;

/** What a list needs beside its target. */
export interface ListSetup {
  translate: ReturnType<typeof callTranslator>;
  /** The target has the source's own tools. */
  isSameHost: boolean;
  /** The time of the messages before the first that has one. */
  startTime: number;
  /** The bytes, in base64, of a file that the source refers to. Undefined if it can't be had. */
  readMedia?(file: string): string | undefined;
}

/** Builds the messages of a Conversation, in the target's tools and within what it can hold. */
export class MessageList {
  readonly messages: ConversationMessage[] = [];
  /** How many calls the messages hold. */
  calls = 0;
  private open: { role: Role; time: number; parts: MessagePart[] } | undefined;
  /** The media that the open answer's results can't hold, each after words that say whose it is. */
  private displaced: MessagePart[] = [];
  private time: number;
  private readonly limits: CallLimits;
  private readonly notes = new Map<string, CallNote>();

  constructor(
    private readonly target: HistoryFormat,
    private readonly setup: ListSetup,
    private readonly report: ConversionReport,
  ) {
    this.time = setup.startTime;
    this.limits = new CallLimits(target.traits);
  }

  /** Sets the time of the next message, unless it is none, or is earlier than the last. */
  setTime(time: number): void {
    if (time < LAST_TIME && (time > this.time || (time >= 0 && this.messages.length === 0)))
      this.time = Math.round(time);
  }

  addText(role: Role, text: string): void {
    if (isBlank(text)) return;
    if (this.open?.parts.at(-1)?.type === "call") this.endMessage();
    this.add(role, { type: "text", text: text.toWellFormed() });
  }

  /** Adds an image or a document to a prompt. */
  addMedia(stored: Media): void {
    const media = this.held(stored);
    if (media) this.add("user", { type: "media", ...media });
    else this.addText("user", leftOutNote(stored));
  }

  /**
   * Adds a call of the source, as the calls that it comes to.
   *
   * @param made - The calls that it made as a script. Another host can't run the script, so it gets those.
   */
  addCall({ id, name, input, result }: Omit<AnsweredCall, "type">, cwd: string | undefined, made?: MadeCall[]): void {
    // A script's failure may be none of its calls', and then has no other call to stand on.
    const isUnpacked = made !== undefined && !this.setup.isSameHost && !result.isError;
    const steps = isUnpacked ? stepsOfScript(made, result) : [{ name, input, result }];
    const calls: Step[] = [];
    const notes = isUnpacked ? [UNPACKED] : [];
    let verdict: CallVerdict = "lossy";
    for (const step of steps) {
      const translation = this.setup.translate({ name: step.name, input: step.input }, cwd);
      if (!isUnpacked) verdict = translation.verdict;
      notes.push(...translation.notes);
      for (const [index, call] of translation.calls.entries()) {
        const isLast = index === translation.calls.length - 1;
        calls.push({ ...call, result: isLast ? step.result : resultIsLater(step.result.isError) });
      }
      if (step.result.isError && this.target.capacity?.lacksErrorFlag) tally(this.report.leftOut, "error flag");
    }
    const { calls: counts, adjusted } = this.report;
    counts.total++;
    counts[verdict]++;
    for (const note of notes.length > 1 ? new Set(notes) : notes) this.note({ tool: name, verdict, note, calls: 0 });
    if (calls.length > 1) tally(adjusted, "call that became several");
    for (const [index, call] of calls.entries()) {
      const isLast = index === calls.length - 1;
      const newId = this.limits.id(isLast ? id : `${id}_${index + 1}`);
      const newName = this.limits.name(call.name);
      if (isLast && newId !== id) tally(adjusted, "call with a new id");
      if (newName !== call.name) tally(adjusted, "call with a shortened or respelt name");
      // The answer must be open before its result displaces any media.
      if (this.open?.role !== "assistant") this.endMessage();
      this.add("assistant", {
        type: "call",
        id: newId,
        name: newName,
        input: findLoneSurrogate(call.input) === undefined ? call.input : wellFormed(call.input),
        result: this.fitted(call.result, newId),
      });
      this.calls++;
    }
  }

  /** Makes the next part start a message. */
  endMessage(): void {
    const wasAnswer = this.open?.role === "assistant";
    this.open = undefined;
    if (!wasAnswer || this.displaced.length === 0) return;
    this.messages.push({ role: "user", time: this.time, parts: this.displaced } as ConversationMessage);
    this.displaced = [];
  }

  private add(role: Role, part: MessagePart): void {
    if (this.open?.role === role) return void this.open.parts.push(part);
    this.endMessage();
    if (this.messages.length === 0 && role === "assistant") {
      tally(this.report.adjusted, "opening prompt that was added");
      this.messages.push({ role: "user", time: this.time, parts: [{ type: "text", text: NO_PROMPT }] });
    }
    this.open = { role, time: this.time, parts: [part] };
    this.messages.push(this.open as ConversationMessage);
  }

  private note(first: CallNote): void {
    const note = obtain(this.notes, `${first.tool}\n${first.verdict}\n${first.note}`, () => first);
    if (note === first) this.report.notes.push(note);
    note.calls++;
  }

  private fitted({ text, media: stored, isError }: CallResult, id: string): CallResult {
    let words = text.toWellFormed();
    let media: Media[] = [];
    for (const one of stored) {
      const held = this.held(one);
      if (held) media.push(held);
      else words += (words && "\n") + leftOutNote(one);
    }
    if (media.length > 0 && (isError || !this.target.capacity?.mediaInResults)) {
      tally(this.report.adjusted, "attachment that moved from a result to a prompt", media.length);
      this.displaced.push({ type: "text", text: `This came with the result of the call ${id}:` });
      for (const one of media) this.displaced.push({ type: "media", ...one });
      media = [];
    }
    return { text: isError && isBlank(words) ? EMPTY_ERROR : words, media, isError };
  }

  /** Media as the target gets it. If it can't, that is counted. */
  private held({ mediaType, data, url, file }: Media): Media | undefined {
    const { mediaTypes = [], mediaByUrl } = this.target.capacity ?? {};
    const isTaken = mediaTypes.some(
      (type) => type === mediaType || type === mediaType.replace(/\/.*/s, "/*") || type === "*/*",
    );
    // The type of an image that is only a link is often not known, and the provider finds it out.
    const isLinkedImage = url !== undefined && mediaType === "image/*" && mediaTypes.includes("image/png");
    const bytes = isTaken && (data ?? (file === undefined ? undefined : this.setup.readMedia?.(file)));
    if (bytes) return { mediaType, data: bytes };
    if ((isTaken || isLinkedImage) && url !== undefined && mediaByUrl) return { mediaType, url };
    tally(
      this.report.leftOut,
      isTaken && url === undefined ? "unreadable attachment" : "attachment that the target can't hold",
    );
    return undefined;
  }
}

function resultIsLater(isError: boolean): CallResult {
  return { text: RESULT_IS_LATER, media: [], isError };
}

/** Each call has its own output, unless the script's, which follows the last, repeats that. */
function stepsOfScript(made: readonly MadeCall[], script: CallResult): Step[] {
  return made.map(({ name, input, ending: { text, isError } }, index) => {
    const isLast = index === made.length - 1;
    const isRepeated = text.length >= RESULT_IS_LATER.length && script.text.includes(text);
    if (!isLast) return { name, input, result: isRepeated ? resultIsLater(isError) : { text, media: [], isError } };
    const words = script.text.includes(text)
      ? script.text
      : `${text}\nThe script that made this call gave:\n${script.text}`;
    return { name, input, result: { text: words, media: script.media, isError } };
  });
}

/** The model should know that something stood here. */
function leftOutNote({ mediaType, url, file }: Media): string {
  const place = url ?? file;
  return `[An attachment of the type ${mediaType} was left out${place === undefined ? "" : `: ${place}`}]`;
}
