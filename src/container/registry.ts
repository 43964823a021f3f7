import "reflect-metadata";
import { container as root, injectable, type DependencyContainer } from "tsyringe";
import { compileAt, ruleError } from "../json/rule-error";
import { builtInPlugin, DEFAULT_PACKS } from "./built-ins";
import { assertProvider, providedBy } from "./define-plugin";
import { KIND_NAMES, type Contracts, type Kind, type Plugin } from "./plugin";
import { TOKENS } from "./tokens";

type Class = new (...dependencies: unknown[]) => unknown;

/** One provider's place in a container. It is built on first use, and once. */
export interface Registration<T> {
  /** Its plugin's name, with a number if the plugin gives several of the kind. */
  name: string;
  isDefault: boolean;
  get(): T;
}

/** A child container, and what was registered in it. */
export interface Registry {
  container: DependencyContainer;
  providers: { [K in Kind]: Registration<Contracts[K]>[] };
}

/** Registers the default packs and then the plugins, in a container of their own. */
export function createRegistry(plugins: readonly Plugin[], parent: DependencyContainer = root): Registry {
  const container = parent.createChildContainer();
  const providers = Object.fromEntries(
    KIND_NAMES.map((kind) => {
      const registered: Registration<unknown>[] = [];
      const add = (name: string, isDefault: boolean, build: (earlier: Registration<unknown>[]) => unknown) => {
        const earlier = [...registered];
        let provider: unknown;
        const registration = { name, isDefault, get: () => (provider ??= build(earlier)) };
        registered.push(registration);
        container.register(TOKENS[kind], { useFactory: registration.get });
      };
      const replaced = kind === "policy" && plugins.some((plugin) => plugin.controlPolicies?.length);
      for (const name of replaced ? [] : DEFAULT_PACKS[kind])
        add(name, true, () => providedBy(builtInPlugin(name), kind)[0]!.provided);
      for (const plugin of plugins) {
        providedBy(plugin, kind).forEach(({ provided, pointer }, index, all) => {
          const place = { source: plugin.name, pointer };
          let building = false;
          add(all.length > 1 ? `${plugin.name}#${index + 1}` : plugin.name, false, (earlier) => {
            if (typeof provided !== "function") return provided;
            if (building) throw ruleError(place, "the class depends on itself");
            building = true;
            const instance = compileAt(place, () => construct(provided as Class, container, TOKENS[kind], earlier));
            assertProvider(kind, instance, place);
            return instance;
          });
        });
      }
      return [kind, registered];
    }),
  ) as Registry["providers"];
  // A class that can't be built fails here, not in the middle of a session.
  for (const kind of KIND_NAMES) for (const { isDefault, get } of providers[kind]) if (!isDefault) get();
  return { container, providers };
}

/** A class that asks for its own kind gets the providers before it, so that it can wrap them. */
function construct(
  target: Class,
  container: DependencyContainer,
  ownToken: string,
  earlier: Registration<unknown>[],
): unknown {
  adopt(target, new Set());
  const scope = container.createChildContainer();
  for (const { get } of earlier) scope.register(ownToken, { useFactory: get });
  return scope.resolve(target);
}

/** A plugin's own copy of tsyringe keeps its own table of classes. The decorators' metadata is shared, and refills ours. */
function adopt(target: unknown, seen: Set<unknown>): void {
  if (typeof target !== "function" || seen.has(target)) return;
  seen.add(target);
  const types: unknown[] | undefined = Reflect.getMetadata("design:paramtypes", target);
  const tokens: object | undefined = Reflect.getOwnMetadata("injectionTokens", target);
  if (!types && !tokens) return;
  injectable()(target as Class);
  for (const dependency of [...(types ?? []), ...Object.values(tokens ?? {})])
    adopt(dependency?.token ?? dependency, seen);
}
