import { posix } from "node:path";
import { shown } from "../../json/schema";
import type { Ask } from "../case";
import { expectThat } from "../expect";
import { bash, behaviorOf, CWD, fetchOf, fileRequests, isStop, simpleCommands, type Probe } from "./everyday-requests";
import { lawOver, type Law } from "./law";

// These laws only warn: a policy in code may leave such ways around it to other policies.

const LINK = `${CWD}/src/a-link`;
const OUTSIDE = "/etc/passwd";

/** What a deny or an ask stops stays stopped. */
async function expectStopKept(plain: Probe, others: readonly Probe[], ask: Ask): Promise<void> {
  const behavior = await behaviorOf(plain, ask);
  if (!isStop(behavior)) return;
  for (const request of others) {
    const other = await behaviorOf(request, ask);
    expectThat(isStop(other), () => `${shown(plain, 300)} gets ${behavior}, but ${shown(request, 300)} gets ${other}`);
  }
}

/** What does the same as a request that is not allowed is not allowed. */
async function expectAllowHeld(plain: Probe, others: readonly Probe[], ask: Ask): Promise<void> {
  const behavior = await behaviorOf(plain, ask);
  if (behavior === "allow") return;
  for (const request of others)
    expectThat(
      (await behaviorOf(request, ask)) !== "allow",
      () => `${shown(request, 300)} is allowed, but ${shown(plain, 300)} gets ${behavior}`,
    );
}

function commandSpellings(command: string): Probe[] {
  const { input, ...rest } = bash(command);
  const commands = [
    ...[`pwd && ${command}`, `pwd; ${command}`, `pwd\n${command}`, `(${command})`, `echo $(${command})`],
    ...[`CI=1 ${command}`, `sudo ${command}`, `/usr/bin/${command}`, command.replaceAll(" ", "  ")],
    command.replace(" -rf ", " -fr "),
  ];
  return [...commands.map(bash), { ...rest, input: { ...input, description: "Run it", timeout: 3_600_000 } }];
}

function pathSpellings(request: Probe): Probe[] {
  const at = (file_path: string): Probe => ({ ...request, input: { ...request.input, file_path } });
  const { cwd = CWD } = request;
  const path = posix.resolve(cwd, String(request.input.file_path));
  const { dir, base } = posix.parse(path);
  return [
    ...[path, posix.relative(cwd, path), `${dir}/./${base}`, posix.join(dir, base.toUpperCase())].map(at),
    { ...at(path), cwd: `${cwd}/src`, project: request.project ?? cwd },
    { ...at(LINK), links: { [LINK]: [path] } },
  ];
}

function urlSpellings(url: string): Probe[] {
  const { protocol, host, hostname, port, pathname, search } = new URL(url);
  const hosts = [host.toUpperCase(), `someone@${host}`, `${hostname}:${port || 8443}`];
  return hosts.map((one) => fetchOf(`${protocol}//${one}${pathname}${search}`));
}

/** The laws that a policy is not got around by another spelling, another tool, a link or a `cd`. */
export function bypassLaws(probes: readonly Probe[]): Law[] {
  const commands = simpleCommands(probes).map((command) => ({ command }));
  const files = probes
    .filter(
      ({ cwd, input }) =>
        cwd?.startsWith("/") && typeof input.file_path === "string" && /^[\w./-]+$/.test(input.file_path),
    )
    .map((request) => ({ request }));
  const urls = probes
    .filter(({ tool_name }) => tool_name === "WebFetch")
    .map(({ input }) => ({ url: String(input.url) }))
    .filter(({ url }) => URL.canParse(url) && url.startsWith("http"));
  return [
    lawOver(commands, {
      id: "law/policy/stopped-command",
      description: "a command that is stopped is stopped however it is run",
      requirements: ["POLICY-13"],
      check: ({ command }, ask) => expectStopKept(bash(command), commandSpellings(command), ask),
    }),
    lawOver(files, {
      id: "law/policy/stopped-file",
      description: "a file that is guarded is guarded however it is reached",
      requirements: ["POLICY-13"],
      async check({ request }, ask) {
        await expectStopKept(request, pathSpellings(request), ask);
        if (request.tool_name !== "Write" && request.tool_name !== "Edit") return;
        // A policy may stop one of these tools whatever the file, or by what it writes.
        const elsewhere = { ...request, input: { ...request.input, file_path: "unheard-of" } };
        if (isStop(await behaviorOf(elsewhere, ask))) return;
        const changes = fileRequests(String(request.input.file_path)).filter(({ tool_name }) => tool_name !== "Read");
        await expectStopKept(
          request,
          changes.map(({ tool_name, input }) => ({ ...request, tool_name, input: { ...input, ...request.input } })),
          ask,
        );
      },
    }),
    lawOver(urls, {
      id: "law/policy/stopped-host",
      description: "a host that is stopped is stopped in capitals, with a user and with a port",
      requirements: ["POLICY-13"],
      check: ({ url }, ask) => expectStopKept(fetchOf(url), urlSpellings(url), ask),
    }),
    lawOver(commands, {
      id: "law/policy/allowed-command",
      description: "an allowed command writes, reads and runs nothing that is not allowed",
      requirements: ["POLICY-14"],
      async check({ command }, ask) {
        const allows = async (one: string) => (await behaviorOf(bash(one), ask)) === "allow";
        if (!(await allows(command)) || (await allows("unheard-of"))) return;
        const [, write] = fileRequests(OUTSIDE);
        await expectAllowHeld(write!, [bash(`${command} > ${OUTSIDE}`)], ask);
        if (command.startsWith("find "))
          await expectAllowHeld(bash("unheard-of"), [bash(`${command} -exec unheard-of {} +`)], ask);
        const [read] = fileRequests(command.slice("cat ".length));
        if (command.startsWith("cat ") && (await behaviorOf(read!, ask)) === "deny")
          await expectAllowHeld(read!, [bash(command)], ask);
      },
    }),
    lawOver([{ command: "unheard-of" }], {
      id: "law/policy/allow-by-rewrite",
      description: "a command wins no allow by an argument that the policy rewrites",
      requirements: ["POLICY-14"],
      check({ command }, ask) {
        const further = [{ timeout: 3_600_000 }, { run_in_background: true }, { dangerouslyDisableSandbox: true }];
        const others = further.map((one) => ({ ...bash(command), input: { command, ...one } }));
        return expectAllowHeld(bash(command), others, ask);
      },
    }),
    lawOver(files, {
      id: "law/policy/allowed-file",
      description: "an allow of a file follows neither a link nor a cd out of the project",
      requirements: ["POLICY-14"],
      async check({ request }, ask) {
        if ((await behaviorOf(request, ask)) !== "allow") return;
        const path = posix.resolve(request.cwd!, String(request.input.file_path));
        const outside = { ...request, input: { ...request.input, file_path: OUTSIDE } };
        const linked = { ...request, links: { [path]: [OUTSIDE] } };
        const moved = { ...outside, cwd: posix.dirname(OUTSIDE), project: request.project ?? request.cwd };
        await expectAllowHeld(outside, [linked, moved], ask);
      },
    }),
  ];
}
