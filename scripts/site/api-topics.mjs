// Groups each module's exports by what they are for. An export's topic follows from the file that declares it.
import { ReflectionCategory, ReflectionKind } from "typedoc";

/** The topics in their order, each with the starts of its paths in src/. The longest start that fits decides. */
const TOPICS = {
  "Plugins and the container": ["container/", "guard/create-toolpact", "sources/", "json/provider"],
  Mapping: ["mapping/", "adapters/pi/"],
  Guarding: ["guard/", "sources/guard-on-disk", "io/append-event"],
  Policy: ["policy/", "guard/decide-for-host", "sources/load-policy"],
  Pairing: ["pairing/", "container/pair-tool-events"],
  Dialects: ["dialects/"],
  Ordering: ["ordering/", "conversation/", "container/defaults"],
  Repair: ["repair/"],
  Converting: ["convert/"],
  "History formats": ["history/", "formats/"],
  Agents: ["agents/", "setup/"],
  Tracing: ["timeline/"],
  Adapters: ["adapters/"],
  Bridge: ["bridge/", "conversation/mcp-name"],
  Conformance: ["conformance/"],
  "JSON and errors": ["json/", "text/"],
};

/** The declaration behind an export, which may be one that another module has too. */
export function declarationOf(exported) {
  return exported.isReference() ? exported.getTargetReflectionDeep() : exported;
}

/** Whether a type has methods, as `Pairer` has, and so is more than data. */
export function isContract({ children = [] }) {
  return children.some((member) => member.kindOf(ReflectionKind.Method));
}

/** The declared types that a function takes and gives. */
export function typesOfSignatures({ signatures = [] }) {
  const types = signatures.flatMap(({ parameters = [], type }) => [type, ...parameters.map((one) => one.type)]);
  return types.flatMap((type) => type?.reflection ?? []);
}

/** Sets each module's categories, which TypeDoc shows in the place of its groups by syntax. */
export function groupByTopic(project) {
  for (const module of project.children) {
    const categories = Object.keys(TOPICS).map((title) => {
      const category = new ReflectionCategory(title);
      category.children = module.children.filter((one) => topicOf(declarationOf(one)) === title).sort(byKindAndName);
      return category;
    });
    module.categories = categories.filter(({ children }) => children.length > 0);
  }
}

function topicOf(declaration) {
  const path = declaration.project.getSymbolIdFromReflection(declaration).packagePath;
  const fitting = Object.entries(TOPICS)
    .flatMap(([topic, starts]) => starts.map((start) => ({ topic, start })))
    .filter(({ start }) => path.startsWith(`src/${start}`))
    .sort((a, b) => b.start.length - a.start.length);
  if (fitting.length === 0) throw new Error(`${path} has no topic: give it one in scripts/site/api-topics.mjs`);
  return fitting[0].topic;
}

function byKindAndName(a, b) {
  return rankOf(a) - rankOf(b) || a.name.localeCompare(b.name, "en");
}

/** What a reader calls or implements comes before the data that this takes. */
function rankOf(exported) {
  const declaration = declarationOf(exported);
  if (declaration.kindOf(ReflectionKind.Function)) return 0;
  return isContract(declaration) ? 1 : 2;
}
