import type { DependencyContainer } from "tsyringe";
import type { Agent } from "../agents/agent";
import type { EventDialect } from "../dialects/event-dialect";
import type { HistoryFormat } from "../history/history-format";
import { obtain } from "../json/record";
import { mergeMappings, type HostMapping } from "../mapping/merge-mappings";
import type { Reorderer } from "../ordering/reorderer";
import type { Pairer } from "../pairing/pairer";
import { combinePolicies, type NamedPolicy } from "../policy/combine-policies";
import type { ControlPolicy } from "../policy/control-policy";
import { InputError } from "../text/input-error";
import { suggest } from "../text/suggest";
import { definePlugin } from "./define-plugin";
import { KINDS } from "./kinds";
import type { Contracts, Kind, Plugin, RulePack } from "./plugin";
import { registered, withDefaults } from "./registration";
import { createContainer, registrationsOf, withAllDefaults } from "./registry";

/** What {@link createToolpact} takes. */
export interface ToolpactOptions {
  /** Plugins and rule packs, in order. They come after the default packs. */
  plugins?: readonly (Plugin | RulePack)[];
  /**
   * The container that holds what provider classes ask for. Providers that are registered on it count, after the
   * defaults and before the plugins'. The default is tsyringe's global one.
   */
  parent?: DependencyContainer;
}

/** A set of plugins, composed. */
export interface Toolpact {
  /**
   * The mappings of one host, merged.
   *
   * @throws {@link InputError} if no plugin maps that host.
   */
  mapping(host: string): HostMapping;
  /** The hosts that the plugins and the parent map. A guard takes an MCP server of such a name for that host. */
  readonly pluginHosts: readonly string[];
  /** Every policy, as one. It never throws. */
  readonly policy: ControlPolicy;
  /** The policies that the plugins and the parent give, each with its name. Empty while the default holds. */
  readonly policies: readonly NamedPolicy[];
  /** The last Pairer. */
  readonly pairer: Pairer;
  /** The last Reorderer. */
  readonly reorderer: Reorderer;
  /** Every EventDialect, in the order in which they came. A later one replaces an earlier one of its name. */
  readonly dialects: readonly EventDialect[];
  /** Every HistoryFormat, likewise. */
  readonly formats: readonly HistoryFormat[];
  /** Every Agent, likewise. */
  readonly agents: readonly Agent[];
  /** This instance's own child container. */
  readonly container: DependencyContainer;
}

/** Composes the default packs and the given plugins. The public `createToolpact` adds the guard to this. */
export function composeToolpact({ plugins = [], parent }: ToolpactOptions = {}): Toolpact {
  return instanceOver(createContainer(plugins.map(definePlugin), parent));
}

/** Composes what a container holds. */
export function instanceOver(container: DependencyContainer): Toolpact {
  const mappings = new Map<string, HostMapping>();
  let policy: ControlPolicy | undefined;

  function all<K extends Kind>(kind: K): Contracts[K][] {
    return withDefaults(container, KINDS[kind]).resolveAll(KINDS[kind].token);
  }

  function last<K extends Kind>(kind: K): Contracts[K] {
    return withDefaults(container, KINDS[kind]).resolve(KINDS[kind].token);
  }

  function merge(host: string): HostMapping {
    const ofHost = all("mapping").filter((mapping) => mapping.host === host);
    if (ofHost.length > 0) return mergeMappings(host, ofHost);
    const hosts = new Set(all("mapping").map((mapping) => mapping.host));
    throw new InputError(host, `no plugin maps this host. ${suggest(host, [...hosts])}`);
  }

  function namedPolicies(): NamedPolicy[] {
    const registrations = registrationsOf(container, "policy");
    return all("policy").map((one, index) => [registrations[index]?.name ?? "policy", one]);
  }

  return Object.freeze({
    get container() {
      return withAllDefaults(container);
    },
    mapping: (host: string) => obtain(mappings, host, () => merge(host)),
    get pluginHosts() {
      const given = registered(container, KINDS.mapping.token).filter(({ isDefault }) => !isDefault);
      return [...new Set(given.map(({ get }) => (get() as Contracts["mapping"]).host))];
    },
    get policy() {
      policy ??= combinePolicies(namedPolicies());
      return policy;
    },
    get policies() {
      const registrations = registrationsOf(container, "policy");
      return namedPolicies().filter((_, index) => !registrations[index]?.isDefault);
    },
    get dialects() {
      return lastOfEachName(all("dialect"));
    },
    get formats() {
      return lastOfEachName(all("format"));
    },
    get agents() {
      return lastOfEachName(all("agent"));
    },
    get pairer() {
      return last("pairer");
    },
    get reorderer() {
      return last("reorderer");
    },
  });
}

function lastOfEachName<T extends { name: string }>(providers: T[]): T[] {
  return providers.filter((one, index) => providers.findLastIndex(({ name }) => name === one.name) === index);
}
