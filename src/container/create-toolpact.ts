import type { DependencyContainer } from "tsyringe";
import type { EventDialect } from "../dialects/event-dialect";
import type { HistoryFormat } from "../history/history-format";
import { obtain } from "../json/record";
import { mergeMappings, type HostMapping } from "../mapping/merge-mappings";
import type { ToolMapping } from "../mapping/tool-mapping";
import type { Reorderer } from "../ordering/reorderer";
import type { Pairer } from "../pairing/pairer";
import { combinePolicies } from "../policy/combine-policies";
import type { ControlPolicy } from "../policy/control-policy";
import { InputError } from "../text/input-error";
import { suggest } from "../text/suggest";
import { definePlugin } from "./define-plugin";
import type { Plugin, RulePack } from "./plugin";
import { createRegistry } from "./registry";
import { CONTROL_POLICY, EVENT_DIALECT, HISTORY_FORMAT, PAIRER, REORDERER, TOOL_MAPPING } from "./tokens";

/** What {@link createToolpact} takes. */
export interface ToolpactOptions {
  /** Plugins and rule packs, in order. They come after the default packs. */
  plugins?: readonly (Plugin | RulePack)[];
  /** The container that holds what provider classes ask for. The default is tsyringe's global one. */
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
  /** Every policy, as one. It never throws. */
  readonly policy: ControlPolicy;
  /** The last Pairer. */
  readonly pairer: Pairer;
  /** The last Reorderer. */
  readonly reorderer: Reorderer;
  /** Every EventDialect, in the order in which they came. A later one replaces an earlier one of its name. */
  readonly dialects: readonly EventDialect[];
  /** Every HistoryFormat, likewise. */
  readonly formats: readonly HistoryFormat[];
  /** This instance's own child container. */
  readonly container: DependencyContainer;
}

/**
 * Composes the default packs and the given plugins. Two instances share nothing.
 *
 * @throws {@link InputError} if a plugin has the wrong shape, or one of its classes can't be built.
 */
export function createToolpact({ plugins = [], parent }: ToolpactOptions = {}): Toolpact {
  const { container, providers } = createRegistry(plugins.map(definePlugin), parent);
  const mappings = new Map<string, HostMapping>();
  let policy: ControlPolicy | undefined;

  function merge(host: string): HostMapping {
    const all = container.resolveAll<ToolMapping>(TOOL_MAPPING);
    const ofHost = all.filter((mapping) => mapping.host === host);
    if (ofHost.length > 0) return mergeMappings(host, ofHost);
    throw new InputError(
      host,
      `no plugin maps this host. ${suggest(host, [...new Set(all.map((mapping) => mapping.host))])}`,
    );
  }

  function byName<T extends { name: string }>(token: string): T[] {
    const all = container.isRegistered(token) ? container.resolveAll<T>(token) : [];
    return all.filter((one) => all.findLast(({ name }) => name === one.name) === one);
  }

  return Object.freeze({
    container,
    mapping: (host: string) => obtain(mappings, host, () => merge(host)),
    get policy() {
      const named = (one: ControlPolicy, index: number) => [providers.policy[index]?.name ?? "policy", one] as const;
      return (policy ??= combinePolicies(container.resolveAll<ControlPolicy>(CONTROL_POLICY).map(named)));
    },
    get dialects() {
      return byName<EventDialect>(EVENT_DIALECT);
    },
    get formats() {
      return byName<HistoryFormat>(HISTORY_FORMAT);
    },
    get pairer() {
      return container.resolve<Pairer>(PAIRER);
    },
    get reorderer() {
      return container.resolve<Reorderer>(REORDERER);
    },
  });
}
