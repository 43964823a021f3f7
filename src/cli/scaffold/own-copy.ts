import { once } from "node:events";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { programSpawner } from "../../io/spawn-program";
import { causeOf } from "../../text/cause";
import { InputError } from "../../text/input-error";
import { compileWildcard } from "../../text/wildcard";

/** Where a new package keeps its packed copy of toolpact. */
export const OWN_COPY = "vendor/toolpact.tgz";

/**
 * Packs the toolpact at `root` for a new package, which can then be installed anywhere.
 * No registry has toolpact. A link to `root` would not do: npm would run the build there, which only a clone can do,
 * and the path means nothing on another machine.
 */
export async function packedCopy(root: string): Promise<Buffer> {
  const staging = mkdtempSync(join(tmpdir(), "toolpact-init-"));
  try {
    copyPublishedFiles(root, staging);
    await npmPack(staging);
    return readFileSync(
      join(
        staging,
        readdirSync(staging).find((name) => name.endsWith(".tgz"))!,
      ),
    );
  } catch (error) {
    throw new InputError("npm pack", `nothing was written, because npm did not run or failed: ${causeOf(error)}`, {
      cause: error,
    });
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

async function npmPack(cwd: string): Promise<void> {
  // The options overrule a user's settings, and keep npm off the network.
  const args = ["pack", "--offline", "--no-dry-run", "--loglevel=error", "--pack-destination=."];
  const npm = programSpawner()("npm", args, { cwd, stdio: ["ignore", "ignore", "pipe"] });
  const [[status], errors] = await Promise.all([once(npm, "close"), text(npm.stderr)]);
  if (status !== 0) throw new Error(errors.trim());
}

function copyPublishedFiles(root: string, copy: string): void {
  const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8")) as { files: string[] };
  for (const pattern of [...manifest.files, "LICENSE*"]) {
    const parent = dirname(pattern);
    for (const name of readdirSync(join(root, parent)).filter(compileWildcard(basename(pattern))))
      cpSync(join(root, parent, name), join(copy, parent, name), { recursive: true, dereference: true });
  }
  // npm would run the build before it packs, even with --ignore-scripts in some versions.
  const built = { ...manifest, scripts: undefined, devDependencies: undefined };
  writeFileSync(join(copy, "package.json"), JSON.stringify(built, null, 2) + "\n");
}
