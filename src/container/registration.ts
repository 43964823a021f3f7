import "reflect-metadata";
import { container as globalContainer, type DependencyContainer } from "tsyringe";

/** One provider in a container, and where it came from. */
export interface Registration<T = unknown> {
  /** Its plugin's name, with a number if the plugin gives several of the kind. */
  name: string;
  isDefault: boolean;
  /** The provider. It is built on first use, and once. */
  get(): T;
}

/** The token of a kind, and the providers that every instance starts with. */
export interface Slot {
  token: string;
  defaults(): Registration[];
  /** Makes one provider of them all, for code that asks for one. Without it, that code gets the last. */
  combine?(registrations: readonly Registration[]): unknown;
}

/** The parent of an instance that names none. */
export { globalContainer };

/** Makes the registration of a provider that is built on first use. */
export function lazyRegistration<T>(name: string, build: () => T, { isDefault = false } = {}): Registration<T> {
  let provider: T | undefined;
  function get(): T {
    provider ??= build();
    return provider;
  }
  return { name, isDefault, get };
}

/** Registers providers under their kind's token. Where they came from is kept in the container too. */
export function register(container: DependencyContainer, slot: Slot, registrations: readonly Registration[]): void {
  for (const registration of registrations) {
    const useFactory = slot.combine ? combiningFactory(container, slot, registration) : registration.get;
    container.register(slot.token, { useFactory });
    container.register(originToken(slot.token), { useValue: registration });
  }
}

/**
 * tsyringe gives `@inject` only the last provider of a token. So the last gives them all as one, unless this container
 * is being asked for each of them.
 */
function combiningFactory(container: DependencyContainer, slot: Slot, registration: Registration): () => unknown {
  let isAskedForEach = false;
  container.beforeResolution(slot.token, (_, resolution) => {
    isAskedForEach = resolution === "All";
  });
  return () => {
    const all = registered(container, slot.token);
    const standsAlone = isAskedForEach || all.at(-1) !== registration;
    isAskedForEach = false;
    return standsAlone ? registration.get() : slot.combine!(all);
  };
}

/** Whether {@link register} has put something under a token in this very container. */
export function hasRegistrations(container: DependencyContainer, token: string): boolean {
  return container.isRegistered(originToken(token));
}

/** What {@link register} has put under a token, in this container or else in the nearest one above it. */
export function registered(container: DependencyContainer, token: string): Registration[] {
  return container.isRegistered(originToken(token), true) ? container.resolveAll(originToken(token)) : [];
}

/**
 * Registers a kind's defaults, unless the container has that kind. This waits until the kind is needed, so that a hook,
 * which starts for every tool call, loads no history format.
 */
export function withDefaults(container: DependencyContainer, slot: Slot): DependencyContainer {
  if (!container.isRegistered(slot.token)) register(container, slot, slot.defaults());
  return container;
}

function originToken(token: string): string {
  return `${token}.origin`;
}
