import "reflect-metadata";
import { injectable, type DependencyContainer } from "tsyringe";
import { compileAt, ruleError, type Place } from "../json/rule-error";
import { attributed } from "../text/input-error";
import { providedBy } from "./define-plugin";
import { KIND_NAMES, KINDS } from "./kinds";
import type { Contracts, Kind, Plugin } from "./plugin";
import { assertProvider } from "./provider-shape";
import {
  globalContainer,
  hasRegistrations,
  lazyRegistration,
  register,
  registered,
  withDefaults,
  type Registration,
} from "./registration";

type Class = new (...dependencies: unknown[]) => unknown;

/** A child of the parent, in which each kind has its defaults, then the parent's providers, then the plugins'. */
export function createContainer(plugins: readonly Plugin[], parent = globalContainer): DependencyContainer {
  const container = parent.createChildContainer();
  const given = KIND_NAMES.flatMap((kind) => registerKind(container, kind, inherited(parent, kind), plugins));
  // A class that can't be built fails here, not in the middle of a session.
  for (const { get } of given) get();
  return container;
}

/** The providers of one kind in an instance's container, in order, each with where it came from. */
export function registrationsOf<K extends Kind>(container: DependencyContainer, kind: K): Registration<Contracts[K]>[] {
  return registered(withDefaults(container, KINDS[kind]), KINDS[kind].token) as Registration<Contracts[K]>[];
}

/** Readies a container for code that may ask it for any kind. */
export function withAllDefaults(container: DependencyContainer): DependencyContainer {
  for (const kind of KIND_NAMES) withDefaults(container, KINDS[kind]);
  return container;
}

/** Registers what the parent and the plugins give of one kind, and returns that. */
function registerKind(
  container: DependencyContainer,
  kind: Kind,
  fromParent: readonly Registration[],
  plugins: readonly Plugin[],
): Registration[] {
  const { token, defaults, defaultsStepAside } = KINDS[kind];
  const fromPlugins = plugins.flatMap((plugin) =>
    providedBy(plugin, kind).map(({ provided, pointer }, index, all) => ({
      provided,
      name: numbered(plugin.name, index, all.length),
      place: { source: plugin.name, pointer },
    })),
  );
  if (fromParent.length + fromPlugins.length === 0) return [];
  if (!defaultsStepAside) register(container, KINDS[kind], defaults());
  register(container, KINDS[kind], fromParent);
  return fromPlugins.map(({ provided, name, place }) => {
    // Defaults that have stepped aside can still be wrapped by the first class.
    const earlier = container.isRegistered(token) ? registered(container, token) : defaults();
    const build =
      typeof provided === "function" ? builderOf(provided as Class, container, kind, earlier, place) : () => provided;
    const registration = lazyRegistration(name, build);
    register(container, KINDS[kind], [registration]);
    return registration;
  });
}

/**
 * The providers of one kind on the parent and on each container above it, the highest first. tsyringe would hide them
 * behind a child's own, so they are taken over.
 */
function inherited(parent: DependencyContainer | undefined, kind: Kind): Registration[] {
  const { token } = KINDS[kind];
  const holder = holderOf(parent, token);
  if (!holder) return [];
  // The holder may be another instance's container. Its providers keep their names, and its defaults are not doubled.
  const isInstance = hasRegistrations(holder, token);
  const known = isInstance ? registered(holder, token) : [];
  const providers = attributed(`parent: ${token}`, () =>
    (isInstance ? holder : scopeOf(parent!, kind)).resolveAll(token),
  );
  const registrations = providers.map((provider, index) => {
    assertProvider(KINDS[kind], provider, { source: "parent", pointer: `/${token}/${index}` });
    const name = numbered("parent", index, providers.length);
    return known.find(({ get }) => get() === provider) ?? lazyRegistration(name, () => provider);
  });
  const above = inherited(parentOf(holder), kind).filter(({ get }) => !providers.includes(get()));
  return [...above, ...registrations.filter(({ isDefault }) => !isDefault)];
}

/** The nearest container, from this one upwards, that has a token of its own. */
function holderOf(container: DependencyContainer | undefined, token: string): DependencyContainer | undefined {
  return !container || container.isRegistered(token) ? container : holderOf(parentOf(container), token);
}

/** tsyringe has no method for this, so its field is read. */
function parentOf(container: DependencyContainer): DependencyContainer | undefined {
  return (container as { parent?: DependencyContainer }).parent;
}

/** Where an application's classes of one kind are built: they may ask for the defaults of any kind. */
function scopeOf(parent: DependencyContainer, kind: Kind): DependencyContainer {
  const scope = parent.createChildContainer();
  for (const other of KIND_NAMES) if (!parent.isRegistered(KINDS[other].token, true)) withDefaults(scope, KINDS[other]);
  // By the time this runs tsyringe has picked the parent's providers, so one that asks for its own kind gets the defaults.
  scope.beforeResolution(KINDS[kind].token, () => withDefaults(scope, KINDS[kind]), { frequency: "Once" });
  return scope;
}

function numbered(name: string, index: number, count: number): string {
  return count > 1 ? `${name}#${index + 1}` : name;
}

/** A class that asks for its own kind gets the providers before it, so that it can wrap them. */
function builderOf(
  target: Class,
  container: DependencyContainer,
  kind: Kind,
  earlier: readonly Registration[],
  place: Place,
): () => unknown {
  let isBuilding = false;
  return () => {
    if (isBuilding) throw ruleError(place, "the class depends on itself");
    isBuilding = true;
    const scope = withAllDefaults(container).createChildContainer();
    register(scope, KINDS[kind], earlier);
    const instance = compileAt(place, () => {
      adopt(target, new Set());
      return scope.resolve(target);
    });
    assertProvider(KINDS[kind], instance, place);
    return instance;
  };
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
