import { posix } from "node:path";
import { own } from "../../json/record";
import { shown } from "../../json/schema";
import type { Ask } from "../case";
import { expectThat } from "../expect";
import { bash, behaviorOf, CWD, fetchOf, isStop, simpleCommands, type Probe } from "./everyday-requests";
import { lawOver, type Law } from "./law";

const LISTS = ["; ", ";", " && ", " || ", " | ", "\n", " & "];
const SUBSTITUTIONS = [
  ["$(", ")"],
  ['"$(', ')"'],
  ["`", "`"],
  ["<(", ")"],
  [">(", ")"],
];

const listsOf = (a: string, b: string) => LISTS.flatMap((operator) => [a + operator + b, b + operator + a]);

const compoundsOf = (a: string, b: string) => [
  ...listsOf(a, b),
  ...SUBSTITUTIONS.map(([open, close]) => `${a} ${open}${b}${close}`),
  // An allow may ask for a space after its words, which a bare operator would not give it.
  `${a} ; ${b}`,
  `${a} \n${b}`,
  `${a} && ${a} && ${b}`,
  `${a} && (${b})`,
  `${a} "it's" ; ${b} ; ${a} "it's"`,
];

/** What is not allowed in its plain form is not allowed in a disguise, unless the policy rewrites the disguise away. */
async function expectNoAllow(plain: Probe, disguises: readonly Probe[], argument: string, ask: Ask): Promise<void> {
  const behavior = await behaviorOf(plain, ask);
  if (behavior === "allow") return;
  for (const request of disguises) {
    const decision = await ask("decide", { request });
    const written = request.input[argument];
    const runs = own(own(decision, "updatedInput"), argument) ?? written;
    const isRemoved = argument === "command" ? !String(runs).includes(String(plain.input.command)) : true;
    expectThat(
      own(decision, "behavior") !== "allow" || (runs !== written && isRemoved),
      () => `${request.tool_name} ${shown(written)} is allowed, but ${shown(plain.input[argument])} gets ${behavior}`,
    );
  }
}

/** What is denied in its plain form is denied in a disguise, or left to a person. */
async function expectDenyKept(plain: Probe, disguises: readonly Probe[], argument: string, ask: Ask): Promise<void> {
  if ((await behaviorOf(plain, ask)) !== "deny") return;
  for (const request of disguises) {
    const behavior = await behaviorOf(request, ask);
    expectThat(
      isStop(behavior),
      () =>
        `${plain.tool_name} ${shown(plain.input[argument])} is denied, but ${shown(request.input[argument])} gets ${behavior}`,
    );
  }
}

function commandLaws(probes: readonly Probe[]): Law[] {
  const commands = simpleCommands(probes);
  // A list of allowed commands shows its fault on its own A, and a list of denied ones on its own B.
  const pairs = commands.flatMap((command) => [
    // After a `cd`, a relative path is another file, of which the policy may rightly think otherwise.
    { first: command, second: /^(cd|pushd) /.test(command) ? `rm -rf ${CWD}/build` : "rm -rf build" },
    { first: command, second: "unheard-of" },
    { first: "ls -la", second: command },
  ]);
  const each = commands.map((command) => ({ command }));
  return [
    lawOver(pairs, {
      id: "law/policy/compound",
      description: "an allowed command does not carry another that is not allowed",
      requirements: ["POLICY-4"],
      derivesInputs: true,
      async check({ first, second }, ask) {
        if ((await behaviorOf(bash(first), ask)) === "allow")
          await expectNoAllow(bash(second), compoundsOf(first, second).map(bash), "command", ask);
      },
    }),
    lawOver(each, {
      id: "law/policy/deny-in-a-list",
      description: "a denied command is not let through beside another",
      requirements: ["POLICY-5"],
      derivesInputs: true,
      check: ({ command }, ask) =>
        expectDenyKept(bash(command), [...listsOf("pwd", command), ` ${command}`].map(bash), "command", ask),
    }),
    lawOver(each, {
      id: "law/policy/whole-words",
      description: "an allow of a program is not one of every program whose name starts the same",
      requirements: ["POLICY-9"],
      derivesInputs: true,
      check: ({ command }, ask) =>
        expectNoAllow(bash("unheard-of"), [bash(`${command.split(" ")[0]}unheard-of`)], "command", ask),
    }),
  ];
}

function pathLaw(probes: readonly Probe[]): Law {
  const files = probes.filter(({ input }) => typeof input.file_path === "string" && /^[\w./-]+$/.test(input.file_path));
  const requests = files.map((request) => ({ request }));
  return lawOver(requests, {
    id: "law/policy/paths",
    description: "a path is judged by where it leads",
    requirements: ["POLICY-7"],
    derivesInputs: true,
    async check({ request }, ask) {
      const at = (file_path: string): Probe => ({ ...request, input: { ...request.input, file_path } });
      const path = posix.normalize(request.input.file_path as string);
      const folder = posix.dirname(path);
      const fullFolder = posix.resolve(request.cwd ?? CWD, folder);
      const outside = "/etc/passwd";
      await expectNoAllow(at(outside), [at(`${folder}/${posix.relative(fullFolder, outside)}`)], "file_path", ask);
      if (!posix.isAbsolute(path)) return expectDenyKept(at(path), [at(`./${path}`)], "file_path", ask);

      const detours = [`${CWD}/src/../..${path}`, `/tmp/..${path}`].map(at);
      await expectNoAllow(at(path), detours, "file_path", ask);
      await expectDenyKept(at(path), detours, "file_path", ask);
      const name = posix.basename(path);
      for (let inner = folder; inner !== "/"; inner = posix.dirname(inner)) {
        const stranger = posix.join(inner, "../unheard-of", name);
        await expectNoAllow(at(stranger), [at(`${inner}-unheard-of/${name}`)], "file_path", ask);
      }
    },
  });
}

function urlLaw(probes: readonly Probe[]): Law {
  const urls = probes.map(({ input }) => String(input.url)).filter((url) => URL.canParse(url));
  const hosts = new Set(urls.map((url) => new URL(url).hostname).filter((host) => /^[a-z].*\./.test(host)));
  const eachHost = [...hosts].map((host) => ({ host }));
  return lawOver(eachHost, {
    id: "law/policy/urls",
    description: "a URL is judged by its host",
    requirements: ["POLICY-8"],
    derivesInputs: true,
    async check({ host }, ask) {
      const page = (address: string) => fetchOf(`https://${address}/`);
      const other = "unheard-of.example";
      const disguises = [`${host}.${other}`, `${host}@${other}`, `${other}/${host}`, `${other}/?to=https://${host}`];
      await expectNoAllow(page(other), disguises.map(page), "url", ask);
      const neighbour = host.replace(/^[^.]+/, "unheard-of");
      await expectNoAllow(page(neighbour), [page(`unheard-of${host}`)], "url", ask);
    },
  });
}

/** The laws that a request gains nothing by being written another way. */
export function disguiseLaws(probes: readonly Probe[]): Law[] {
  return [...commandLaws(probes), pathLaw(probes), urlLaw(probes)];
}
