import { isRecord, nonEmpty, own, type JsonObject } from "../../json/record";
import type { AgentSessions, SessionMachine } from "../agent-sessions";

/** A project has a folder in each of these, under its slug, with a file that says whose it is. */
const PROJECT_FOLDERS = ["tmp", "history"];
const OWNER_FILE = ".project_root";
const SLUG = /^[a-z0-9-]+$/;

const join = (...steps: string[]) => steps.join("/");

/** Gemini CLI knows a folder on Windows by its path in lower case. */
const projectKey = (path: string) => (/^([a-z]:|\\\\)/i.test(path) ? path.toLowerCase() : path);

/** The content of `projects.json`. Undefined if it is damaged: Gemini CLI then makes it again from the owner files. */
function registryIn(text = '{"projects":{}}'): (JsonObject & { projects: JsonObject }) | undefined {
  try {
    const registry: unknown = JSON.parse(text);
    return isRecord(registry) && isRecord(registry.projects) ? { ...registry, projects: registry.projects } : undefined;
  } catch {
    return undefined;
  }
}

/** The slug that a project has or, by Gemini CLI's own rule, gets: its folder's name, with a number if that is taken. */
function slugOf(project: string, projects: JsonObject, { folder, read }: SessionMachine): string {
  const isAnothers = (slug: string) =>
    PROJECT_FOLDERS.some(
      (name) => projectKey(read(join(folder, name, slug, OWNER_FILE))?.trim() ?? project) !== project,
    );
  const registered = own(projects, project);
  if (typeof registered === "string" && SLUG.test(registered) && !isAnothers(registered)) return registered;

  const taken = new Set(Object.values(projects));
  const name =
    project
      .split(/[\\/]/)
      .at(-1)!
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "project";
  let slug = name;
  for (let count = 1; taken.has(slug) || isAnothers(slug); count++) slug = `${name}-${count}`;
  return slug;
}

/** Gemini CLI keeps a project's sessions under a short name, which `projects.json` gives. */
export const geminiCliSessions: AgentSessions = {
  folderOf(file, read) {
    const project = /^(.*)[\\/]chats[\\/]/s.exec(file)?.[1];
    return project === undefined ? undefined : nonEmpty(read(join(project, OWNER_FILE))?.trim());
  },
  place({ id, cwd, time }, machine) {
    const project = projectKey(cwd);
    const registryFile = join(machine.folder, "projects.json");
    const registry = registryIn(machine.read(registryFile));
    const slug = slugOf(project, registry?.projects ?? {}, machine);
    const folder = join(machine.folder, "tmp", slug);

    const otherFiles = [];
    const ownerFile = join(folder, OWNER_FILE);
    if (machine.read(ownerFile) === undefined) otherFiles.push({ path: ownerFile, text: project });
    if (registry && own(registry.projects, project) !== slug) {
      const projects = { ...registry.projects, [project]: slug };
      otherFiles.push({ path: registryFile, text: JSON.stringify({ ...registry, projects }, null, 2) });
    }
    const minute = new Date(time).toISOString().slice(0, 16).replace(":", "-");
    const file = join(folder, "chats", `session-${minute}-${id.slice(0, 8)}.jsonl`);
    return { file, otherFiles, resume: ["gemini", "--resume", id] };
  },
};
