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
export function register(container: DependencyContainer, token: string, registrations: readonly Registration[]): void {
  for (const registration of registrations) {
    container.register(token, { useFactory: registration.get });
    container.register(originToken(token), { useValue: registration });
  }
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
  if (!container.isRegistered(slot.token)) register(container, slot.token, slot.defaults());
  return container;
}

function originToken(token: string): string {
  return `${token}.origin`;
}
