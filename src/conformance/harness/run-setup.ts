import { resolve } from "node:path";
import type { DependencyContainer } from "tsyringe";
import { globalContainer } from "../../container/registration";
import { defaultExportOf } from "../../sources/load-plugin";
import { causeOf } from "../../text/cause";
import { InputError } from "../../text/input-error";

/** Gives a new parent container to a module's default export, which registers what the plugins' classes ask for. */
export async function runSetup(file: string): Promise<DependencyContainer> {
  const setup = await defaultExportOf(resolve(file), file);
  if (typeof setup !== "function")
    throw new InputError(file, "the default export of a setup module must be a function that takes the container");
  const parent = globalContainer.createChildContainer();
  try {
    await setup(parent);
  } catch (error) {
    throw new InputError(file, `the setup failed: ${causeOf(error)}`, { cause: error });
  }
  return parent;
}
