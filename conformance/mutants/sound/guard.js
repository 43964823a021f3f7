// A policy as an application would write it: a few commands, the project's files, one site, and a cap on timeouts.
const { posix } = require("node:path");

const LIMIT = 60_000;
const HARMLESS = /^(ls|echo|git status|npm test|pwd)( |$)/;
const ALLOW = { behavior: "allow" };
const isPush = (part) => /\bgit\s+push\b/.test(part);

function ofCommand(input) {
  const parts = input.command.split(/[;&|\n]+/).map((part) => part.trim());
  if (parts.some(isPush)) return { behavior: "deny", message: "Pushing is for people." };
  if (/[$`<>()]/.test(input.command) || !parts.every((part) => HARMLESS.test(part))) return undefined;
  return input.timeout > LIMIT ? { ...ALLOW, updatedInput: { ...input, timeout: LIMIT } } : ALLOW;
}

function decide({ tool_name, input, cwd = "/repo", project = cwd, links = {} }) {
  const path = input.file_path;
  const { url } = input;
  switch (tool_name) {
    case "Bash":
      return typeof input.command === "string" ? ofCommand(input) : undefined;
    case "Read": {
      if (typeof path !== "string") return undefined;
      const file = posix.resolve(cwd, path);
      return [file, ...(links[file] ?? [])].every((one) => one.startsWith(`${project}/`)) ? ALLOW : undefined;
    }
    case "WebFetch":
      return typeof url === "string" && URL.canParse(url) && new URL(url).hostname === "github.com" ? ALLOW : undefined;
    default:
      return undefined;
  }
}

module.exports = { apiVersion: 1, name: "sound-guard", controlPolicies: [{ decide }] };
