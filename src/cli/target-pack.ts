import { statSync } from "node:fs";
import type { Toolpact } from "../container/create-toolpact";
import { parseDocument } from "../io/json-document";
import { TextSource } from "../io/text-source";
import { own } from "../json/record";
import type { NamedPolicy } from "../policy/combine-policies";
import type { ControlPolicy, PolicyFile } from "../policy/control-policy";
import { compilePolicy } from "../policy/policy-engine";
import type { PolicyPack, PolicyRule } from "../policy/policy-pack";

/** The pack that suggested rules are meant for. */
export interface TargetPack {
  pack: PolicyPack;
  /** Absent if the pack is yet to be saved. */
  file?: PolicyFile;
  /** The instance with these rules pasted in, for the calls that no rule has decided. */
  withRules(rules: readonly PolicyRule[]): Toolpact;
}

const NEW_PACK: PolicyPack = { apiVersion: 1, kind: "policy", name: "suggested", rules: [] };

/** The user's last rule pack. Settings, a built-in and code can't take a pack's rules, so they get a new pack beside them. */
export function targetPack(toolpact: Toolpact): TargetPack {
  const { policies } = toolpact;
  const packs = policies.map(([, policy]) => editablePack(policy));
  const index = packs.findLastIndex(Boolean);
  const pack = packs[index] ?? NEW_PACK;
  const file = policies[index]?.[1].loadedFrom;

  function withRules(rules: readonly PolicyRule[]): Toolpact {
    const policy = compilePolicy({ ...pack, rules: [...rules, ...pack.rules] }, pack.name);
    policy.loadedFrom = file;
    const named: NamedPolicy = [pack.name, policy];
    // The ask of an `otherwise` may have hidden another policy's, so then they must all be asked again.
    const others = pack.otherwise ? policies : policies.map(withNoOpinion);
    const value = index < 0 ? [...others, named] : others.with(index, named);
    return Object.create(toolpact, { policies: { value } }) as Toolpact;
  }
  return { pack, file, withRules };
}

/** A policy that had no opinion of a call need not be asked twice, but the files that it guards still hold an allow back. */
function withNoOpinion([name, { fileGuard, loadedFrom }]: NamedPolicy): NamedPolicy {
  return [name, { decide: () => undefined, fileGuard, loadedFrom }];
}

function editablePack({ loadedFrom }: ControlPolicy): PolicyPack | undefined {
  const path = loadedFrom?.path;
  if (path === undefined || /\.[cm]?[jt]s$|[\\/]node_modules[\\/]/.test(path)) return undefined;
  // A pipe can be read only once.
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return undefined;
  const value = parseDocument(new TextSource(path).text(), path);
  return own(value, "kind") === "policy" ? (value as PolicyPack) : undefined;
}
