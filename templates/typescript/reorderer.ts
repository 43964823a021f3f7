import "reflect-metadata";
import { REORDERER, type Entry, type Plugin, type Reorderer } from "toolpact";
import { inject, injectable } from "tsyringe";

/** A class that asks for its own kind gets the provider before it, so this one starts from the default order. */
@injectable()
class MyReorderer implements Reorderer {
  // Take this claim out if you come to drop entries.
  readonly profiles = ["lossless"];

  constructor(@inject(REORDERER) private readonly inner: Reorderer) {}

  reorder(entries: readonly Entry[], tail: readonly Entry[] = []): Entry[] {
    return this.inner.reorder(entries, tail);
  }
}

export default { apiVersion: 1, name: "my-reorderer", reorderer: MyReorderer } satisfies Plugin;
