import { defaults } from "../../container/defaults";
import { providedBy } from "../../container/define-plugin";
import { instanceOf, type InstanceOptions } from "../../container/instance-options";
import { CHECKED_KINDS } from "../../container/kinds";
import type { Contracts, Plugin } from "../../container/plugin";
import { registrationsOf } from "../../container/registry";
import { firstDifference } from "../../json/difference";
import type { Pairer } from "../../pairing/pairer";
import { assertValid } from "../../json/rule-error";
import { shown } from "../../json/schema";
import { misplacedTraits } from "../laws/format-traits";
import type { SubjectKind } from "../spec";
import { composedBy } from "./composed";
import { guard } from "./guard";
import { OPERATIONS, type Arguments } from "./operations";
import { plainFunctionsOf } from "./plain-functions";
import type { Declaration, Declared, Harness, Reply, Request } from "./protocol";
import { TimeLimit } from "./time-limit";
import { underTrial } from "./trial";

type AnyProvider = Partial<Contracts["mapping"] & Contracts["pairer"] & Contracts["dialect"] & Contracts["format"]>;

interface Subject {
  declared: Declared;
  provider: unknown;
}

/**
 * Runs providers in this process, as the container builds them.
 *
 * @param timeoutMs - The time for one call. With `Infinity`, no call is timed.
 * @param isSdk - The plugins are the built-ins, so the defaults that are no packs are checked too.
 */
export function localHarness(
  plugins: readonly Plugin[],
  timeoutMs: number,
  isSdk = false,
  { parent, toolpact }: InstanceOptions = {},
): Harness {
  const instance = instanceOf({ plugins, parent, toolpact });
  const { container } = instance;
  const subjects: Subject[] = CHECKED_KINDS.flatMap((kind) => {
    const registrations = registrationsOf(container, kind);
    const given = registrations.filter(({ isDefault }) => !isDefault).map(({ name }) => name);
    return registrations.flatMap(({ name, isDefault, get }) => {
      // A built-in that is no pack, as the formats are, can't be given as a plugin, so its default is checked.
      const isUnderTest = !isDefault || (isSdk && !given.includes(name));
      // The checks of the set need to know which tools the default mappings claim.
      if (!isUnderTest && kind !== "mapping") return [];
      const provider = get();
      return [
        { provider, declared: { name, kind, background: !isUnderTest, ...declaredBy(provider as AnyProvider, kind) } },
      ];
    });
  });
  subjects.push(...plugins.flatMap(plainFunctionsOf));
  for (const { declared } of subjects) declared.module = true;
  const empty = plugins.filter(
    (plugin) => !plugin.plainFunctions?.length && CHECKED_KINDS.every((kind) => providedBy(plugin, kind).length === 0),
  );
  // The built-ins are alternatives to one another, so their set is that of the defaults.
  const composed = composedBy(isSdk ? defaults() : instance).map(({ name, kind, provider }) => ({
    provider,
    declared: { name, kind, ...declaredBy(provider as AnyProvider, kind) },
  }));
  const declaration: Declaration = {
    protocol: 1,
    providers: subjects.map(({ declared }) => declared),
    composed: composed.map(({ declared }) => declared),
    empty: empty.map(({ name }) => name),
  };
  assertValid(
    require("#validators/declaration"),
    declaration,
    plugins.map(({ name }) => name).join(", ") || "the container",
  );
  const limit = new TimeLimit(timeoutMs);

  function ask({ provider: index, op, input }: Request): Reply {
    const { declared, provider } = subjects[index] ?? composed[index - subjects.length]!;
    const sent = JSON.stringify(input);
    const copy = JSON.parse(sent) as Arguments;
    const operate = () => OPERATIONS[declared.kind][op]!(copy, provider as never, instance);
    const call = () => serialise(underTrial(copy, operate));
    const outcome = guard(call, limit.of(index));
    if ("hung" in outcome) return { error: limit.exceeded(index), stopped: true };
    if ("problem" in outcome) return { error: outcome.problem };
    const change = isUnchanged(copy, sent) ? undefined : firstDifference(JSON.parse(sent), copy);
    if (change)
      return { error: `changed its input at ${change.pointer}: it was ${shown(change.expected)}`, breaks: "ALL-2" };
    return outcome.value as Reply;
  }

  return { declaration, ask, close() {} };
}

function declaredBy(provider: AnyProvider, kind: SubjectKind): Partial<Declared> {
  const { profiles, examples, host, tools, track, reply, relink, traits, resultToClaude } = provider;
  const { canAsk, runsHooksOf } = provider;
  const { create, capacity, bodyField, log, withId, reader } = provider;
  const ofKind: Partial<Record<SubjectKind, Partial<Declared>>> = {
    mapping: { host, tools, hostOnly: provider.hostOnly, resultToClaude: Boolean(resultToClaude) },
    pairer: { track: Boolean(track), release: kind === "pairer" && canRelease(provider) },
    dialect: { reply: Boolean(reply), dialect: provider.name, host, canAsk, runsHooksOf },
    format: {
      relink: Boolean(relink),
      traits,
      withId: Boolean(withId),
      reader: Boolean(reader),
      log: Boolean(log),
      replaceLog: Boolean(log),
      ...(create && { create: true, capacity, bodyField }),
    },
  };
  const misplaced = kind === "format" ? misplacedTraits(provider) : [];
  const warnings = misplaced.length > 0 ? [...(provider.warnings ?? []), ...misplaced] : provider.warnings;
  return { profiles, examples, warnings, ruleFaults: provider.ruleFaults, ...ofKind[kind] };
}

function canRelease(pairer: Partial<Pick<Pairer, "track">>): boolean {
  try {
    return Boolean(pairer.track?.().release);
  } catch {
    // The cases of `track` report a tracker that can't be started.
    return false;
  }
}

function isUnchanged(input: Arguments, sent: string): boolean {
  try {
    return JSON.stringify(input) === sent;
  } catch {
    // Only a provider can have put something there that is no JSON.
    return false;
  }
}

function serialise(result: unknown): Reply {
  if (result === undefined) return { error: "returned undefined" };
  // This comes first because it throws on a cycle, in which the search below would never end.
  const text = JSON.stringify({ result });
  const problem = hiddenByJson(result, "result");
  return problem ? { error: problem } : (JSON.parse(text) as Reply);
}

/** JSON would turn NaN into null and a promise into `{}`, and so hide them. */
function hiddenByJson(value: unknown, key: string): string | undefined {
  if (typeof value === "number" && !Number.isFinite(value)) return `gave ${value} for "${key}", which is not JSON`;
  if (typeof value !== "object" || value === null) return undefined;
  if (typeof (value as Promise<unknown>).then === "function") {
    (value as Promise<unknown>).then(undefined, () => {});
    return "returned a promise: providers are synchronous";
  }
  for (const field of Object.keys(value)) {
    const problem = hiddenByJson((value as Record<string, unknown>)[field], field);
    if (problem) return problem;
  }
  return undefined;
}
