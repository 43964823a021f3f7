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
  slips: ({ written }) =>
    listOf(written.domain)
      .filter((pattern) => /^[^/]+\/[^/]/.test(pattern))
      .map((pattern) => `has the domain "${pattern}", but only the host is matched, whatever the URL's path is`),
};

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
