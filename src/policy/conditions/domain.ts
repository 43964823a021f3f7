import { listOf } from "../../json/record";
import { compileWildcard } from "../../text/wildcard";
import { coversPatterns, type RuleCondition } from "./condition";

const NOT_A_HOST = "a domain is a host name, not a URL";

const isUrl = (domain: string) => domain.includes("://");

/** The host name of a URL that is fetched. */
export const domainCondition: RuleCondition = {
  field: "domain",
  compile({ written }) {
    const domains = listOf(written.domain).map(compileDomain);
    return (_, { url }) => url !== undefined && domains.some((matches) => matches(domainOf(url)));
  },
  patterns: ({ domain }) => listOf(domain),
  covers: (wide, narrow) => coversPatterns(wide.domain, narrow.domain, (pattern, text) => compileDomain(pattern)(text)),
  argumentOf: (tool) => tool.url,
  whyImpossible: ({ command, path }) =>
    (command ?? path) ? "no call has both a domain and a command or a path" : undefined,
  whyLeaky({ domain }) {
    const url = listOf(domain).find(isUrl);
    return url && `${NOT_A_HOST} such as "${url}"`;
  },
  whyNoMatch: ({ domain }) => (listOf(domain).every(isUrl) ? NOT_A_HOST : undefined),
  slips: ({ written, isAllow }) =>
    listOf(written.domain).flatMap((pattern) => {
      if (/^[^/]+\/[^/]/.test(pattern)) {
        return `has the domain "${pattern}", but only the host is matched, whatever the URL's path is`;
      }
      if (!isAllow || !hasOpenName(pattern)) return [];
      const meant = /^\*[\w-]/.test(pattern) ? `. Did you mean "*.${pattern.slice(1)}"?` : "";
      return `allows "${pattern}", which also matches domains that anyone can register${meant}`;
    }),
};

/** The last two labels say who owns a domain. `*` and `*.edu` are plainly meant for many owners, unlike `*docs.dev`. */
function hasOpenName(pattern: string): boolean {
  const isForManyOwners = /^\*(\.[^.*]+)?$/.test(pattern);
  const owner = pattern.split(".").slice(-2).join(".");
  return !isForManyOwners && owner.includes("*");
}

function domainOf(url: URL): string {
  return url.hostname.toLowerCase().replace(/\.+$/, "");
}

/** `*` is every domain, `*.` every subdomain, and any other `*` stays within one label. */
function compileDomain(written: string): (domain: string) => boolean {
  const pattern = URL.canParse(`http://${written}`) ? domainOf(new URL(`http://${written}`)) : written;
  const isDeep = /^\*(\.|$)/.test(pattern);
  const labels = pattern.split(".").reverse().map(compileWildcard);
  return (domain) => {
    const given = domain.split(".").reverse();
    return (
      (isDeep ? given.length >= labels.length : given.length === labels.length) &&
      labels.every((matches, index) => matches(given[index]!))
    );
  };
}
