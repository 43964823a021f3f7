import type { JsonObject } from "../json/record";
import { ANY_FILE, type Action } from "./action";
import { domainOf } from "./name-patterns";
import { normalise, type Folders } from "./paths";
import { shellActions } from "./shell-actions";
import { toolFacts } from "./vocabulary";

/** What a call does. A call that says nothing that rules can see is one bare action. */
export function actionsOf(tool: string, input: JsonObject, folders: Folders): Action[] {
  const { command, read, edit, search, url } = toolFacts(tool);
  const given = input[command ?? read ?? edit ?? url ?? ""] ?? (search && ".");
  if (typeof given !== "string") return [{ needed: true }];
  if (command) return shellActions(given, folders);
  if (!read && !edit) return [{ needed: true, domain: url && domainOf(given) }];

  const path = normalise(given, folders);
  const access = read ? "read" : "edit";
  if (!search) return [{ needed: true, file: { access, paths: [path], isKnown: true } }];
  // A search reads what is inside its folder, so `secrets/**` covers a search of `secrets`.
  const picked = typeof input[search] === "string" ? input[search].split(/[\s,]+/) : [];
  const inside = (name: string) => normalise(name, { ...folders, cwd: path });
  return [
    { needed: true, file: { access, paths: [path, inside(ANY_FILE)], isKnown: true } },
    ...picked.map((glob): Action => ({
      needed: !inside(glob).startsWith(path),
      file: { access, paths: [inside(glob)], isKnown: true },
    })),
  ];
}
