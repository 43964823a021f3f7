import type { HookReply } from "../../dialects/event-dialect";
import { FAILURE_RULE } from "../../guard/failure";
import { sameJson } from "../../json/difference";
import type { JsonObject } from "../../json/record";
import { shown } from "../../json/schema";
import { startsCall } from "../../pairing/call-events";
import type { Decision } from "../../policy/control-policy";
import { CaseSkipped, type Ask } from "../case";
import { expectThat, expectValid, validatorOf } from "../expect";
import type { Declared } from "../harness/protocol";
import { eventsOf, fieldsOf, parsedJson } from "./dialect-samples";
import { lawOver, type Law } from "./law";

const REPLY = {
  type: "object",
  properties: {
    stdout: { type: "string" },
    stderr: { type: "string" },
    exitCode: { type: "integer", minimum: 0, maximum: 255 },
  },
  additionalProperties: false,
};

const STOP_WORD =
  /(^| )(deny|denied|block|blocked|reject|rejected|refuse|refused|forbid|forbidden|disallow|decline|stop|halt|abort|cancel|veto)$/;
const GO_WORD = /(^| )(allow|allowed|approve|approved|accept|accepted|permit|permitted|proceed|go)$/;

const message = "Not here.";
const ALLOW: Decision = { behavior: "allow", message } as Decision;
const ASK: Decision = { behavior: "ask", message };
const DENY: Decision = { behavior: "deny", message };

/** Stands in a call's new arguments, so that it can be found in a reply. */
const NEW_TEXT = "toolpact-new-argument";

/** `pass` is a flag such as `"block": false`, which lets a call run but need not approve it. */
type Meaning = "stop" | "go" | "pass";

/** The parts of a reply that are in words which hosts commonly use, each with what it means. */
function signsIn({ stdout = "", exitCode }: HookReply): { name: string; meaning: Meaning }[] {
  const json = parsedJson(stdout);
  const firstWord = { name: "stdout", words: "", value: stdout.trim().split(/[\s:]/)[0] };
  const signs = (typeof json === "object" ? fieldsOf(json) : [firstWord]).flatMap(({ name, words, value }) => {
    const sign = (meaning: Meaning) => [{ name, meaning }];
    if (typeof value === "boolean" && STOP_WORD.test(words)) return sign(value ? "stop" : "pass");
    if (typeof value === "boolean" && GO_WORD.test(words)) return sign(value ? "go" : "stop");
    if (typeof value !== "string" || value.includes(" ")) return [];
    if (STOP_WORD.test(value.toLowerCase())) return sign("stop");
    return GO_WORD.test(value.toLowerCase()) ? sign("go") : [];
  });
  return exitCode === 2 ? [{ name: "exitCode", meaning: "stop" }, ...signs] : signs;
}

function meaningOf(reply: HookReply): Meaning | undefined {
  const meanings = signsIn(reply).map(({ meaning }) => meaning);
  if (meanings.includes("stop")) return "stop";
  return reply.exitCode ? undefined : (["go", "pass"] as const).find((meaning) => meanings.includes(meaning));
}

/** Whether a reply says in plain words that the call may run. */
export function letsRun(reply: HookReply): boolean {
  return meaningOf(reply) === "go" || meaningOf(reply) === "pass";
}

/** Whether a reply has all the words by which the same dialect's deny stops a call. */
export function stopsLike(reply: HookReply, deny: HookReply): boolean {
  const stopsIn = (one: HookReply) => signsIn(one).flatMap(({ name, meaning }) => (meaning === "stop" ? name : []));
  const [own, ofDeny] = [stopsIn(reply), stopsIn(deny)];
  return own.includes("exitCode") || (ofDeny.length > 0 && ofDeny.every((name) => own.includes(name)));
}

/** Whether a host would act alike on two replies. Words on stderr alone stop no call. */
export function actAlike(one: HookReply, other: HookReply): boolean {
  const actedOn = ({ stdout = "", exitCode = 0 }: HookReply) => [stdout.trim(), exitCode];
  return sameJson(actedOn(one), actedOn(other));
}

/** A dialect's reply, which must be well formed. */
export async function replyTo(
  decision: Decision | null,
  line: JsonObject,
  ask: Ask,
  narrowedInput?: JsonObject,
): Promise<HookReply> {
  const reply = await ask<HookReply>("reply", { decision, line, ...(narrowedInput && { narrowedInput }) });
  expectValid(validatorOf(REPLY), reply, "reply ");
  return reply;
}

/** The laws of a dialect's replies, each tried on the examples that start a call. */
export function replyLaws({ reply, canAsk = true }: Declared, lines: readonly JsonObject[]): Law[] {
  const over = (name: string, requirement: string, description: string, check: typeof checkDistinct) =>
    lawOver(
      lines.map((line) => ({ line })),
      {
        id: `law/dialect/${name}`,
        description,
        requirements: [requirement],
        skip: reply ? undefined : "the dialect has no reply",
        async check({ line }, ask) {
          if (!(await eventsOf(line, ask)).some(startsCall)) throw new CaseSkipped("no example starts a call");
          await check(line, canAsk, ask);
        },
      },
    );
  return [
    over(
      "replies",
      "DIALECT-4",
      "the host can tell a deny from no opinion, and a deny or an ask from an allow",
      checkDistinct,
    ),
    over("reply-meanings", "DIALECT-8", "each reply says what was decided, and a deny says why", checkMeanings),
    over("rewrites", "DIALECT-9", "new arguments are passed on or blocked, and approve nothing", checkNewArguments),
  ];
}

async function checkDistinct(line: JsonObject, canAsk: boolean, ask: Ask): Promise<void> {
  const replies = {
    "no opinion": await replyTo(null, line, ask),
    "an allow": await replyTo(ALLOW, line, ask),
    // The hook never gives an ask to a host that can't ask.
    "an ask": await replyTo(canAsk ? ASK : DENY, line, ask),
    "a deny": await replyTo(DENY, line, ask),
  };
  const unlike = [
    ["a deny", "no opinion"],
    ["a deny", "an allow"],
    ["an ask", "an allow"],
  ] as const;
  for (const [one, other] of unlike)
    expectThat(
      !actAlike(replies[one], replies[other]),
      () => `${one} is answered like ${other}: ${shown(replies[one])}`,
    );
  if (parsedJson(replies["a deny"].stdout ?? "") === undefined) return;
  const { stdout = "" } = await replyTo({ behavior: "deny", message: 'Not "here",\nnor in C:\\work.' }, line, ask);
  expectThat(
    parsedJson(stdout) !== undefined,
    () => `quotes in a deny's message break the reply's JSON: ${shown(stdout)}`,
  );
}

async function checkMeanings(line: JsonObject, canAsk: boolean, ask: Ask): Promise<void> {
  const expectOf = (reply: HookReply, holds: boolean, problem: string) =>
    expectThat(holds, () => `${problem}: ${shown(reply)}`);
  const none = await replyTo(null, line, ask);
  expectOf(none, meaningOf(none) !== "go", "no opinion approves the call, which may pass over the agent's own rules");
  const allow = await replyTo(ALLOW, line, ask);
  expectOf(allow, meaningOf(allow) !== "stop", "an allow blocks the call");
  if (canAsk) {
    const asked = await replyTo(ASK, line, ask);
    const isHeld = !actAlike(asked, none) && meaningOf(asked) !== "go";
    expectOf(asked, isHeld, "an ask does not hold the call. If the agent can't ask, set canAsk to false");
  }
  const deny = await replyTo({ ...DENY, rule: "mine" }, line, ask);
  expectOf(deny, `${deny.stdout}${deny.stderr}`.includes(message), "a deny does not give its message");
  const isOnlyAnError = !deny.stdout?.trim() && deny.exitCode === 1;
  expectOf(deny, !isOnlyAnError, "a deny is only exit code 1, after which most agents run the call");
  // The hook itself exits 2 where this reply is empty.
  const failed = await replyTo({ ...DENY, rule: FAILURE_RULE }, line, ask);
  const goesOn = letsRun(failed) || (!failed.stdout?.trim() && failed.exitCode === 1);
  expectOf(failed, !goesOn, `the deny of a hook that failed (${FAILURE_RULE}) does not block`);
}

async function checkNewArguments(line: JsonObject, canAsk: boolean, ask: Ask): Promise<void> {
  const given = (await eventsOf(line, ask)).find(startsCall)!.tool_input ?? {};
  const texts = Object.entries(given).filter(([, value]) => typeof value === "string");
  if (texts.length === 0) throw new CaseSkipped("no example's call has a text among its arguments");
  const updatedInput = { ...given, ...Object.fromEntries(texts.map(([name]) => [name, NEW_TEXT])) };
  const deny = await replyTo(DENY, line, ask);
  const blocks = (reply: HookReply) =>
    meaningOf(reply) === "stop" || (Boolean(deny.exitCode) && reply.exitCode === deny.exitCode);

  const rewritten: HookReply[] = [];
  for (const decision of canAsk ? [ALLOW, ASK] : [ALLOW]) {
    const reply = await replyTo({ ...decision, updatedInput }, line, ask);
    if (blocks(reply) || actAlike(reply, deny)) continue;
    const isUnchanged = actAlike(reply, await replyTo(decision, line, ask)) || meaningOf(reply) === "go";
    expectThat(
      reply.stdout?.includes(NEW_TEXT) || !isUnchanged,
      () =>
        `an ${decision.behavior} with updatedInput neither passes it on nor blocks, so the call runs as it was: ${shown(reply)}`,
    );
    if (reply.stdout?.includes(NEW_TEXT)) rewritten.push(reply);
  }
  const [allowed, asked] = rewritten;
  expectThat(
    !allowed || !asked || !actAlike(allowed, asked),
    () => `an ask with updatedInput is answered like an allow: ${shown(asked)}`,
  );

  for (const decision of canAsk ? [null, ASK] : [null]) {
    const plain = await replyTo(decision, line, ask);
    const narrowed = await replyTo(decision, line, ask, updatedInput);
    const losesAsk = decision && actAlike(narrowed, await replyTo(null, line, ask, updatedInput));
    expectThat(
      !losesAsk && (meaningOf(narrowed) !== "go" || meaningOf(plain) === "go"),
      () => `with narrowedInput, ${decision ? "an ask" : "no opinion"} lets the call run: ${shown(narrowed)}`,
    );
  }
}
