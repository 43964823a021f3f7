import { withRoots } from "./project-roots";

const file = { path: "/p/conf/rules.json", folders: ["/p/conf"], projects: ["/p"] };

test.each([
  [{ project: "/given" }, file, { folder: "/p" }, { project: "/given" }],
  [{ cwd: "/p" }, undefined, {}, {}],
  [{}, undefined, { folder: "/r" }, { project: "/r" }],
  [{}, undefined, { folder: "/r/a", repository: "/r" }, { project: "/r", otherRoots: ["/r/a"] }],
  [{ cwd: "/q" }, file, { folder: "/p/a", repository: "/" }, { project: "/p", otherRoots: ["/p/conf"] }],
  [{ cwd: "/p" }, file, { folder: "/pa" }, { project: "/pa", otherRoots: ["/p", "/p/conf"] }],
  [{ cwd: "/p/a" }, file, {}, { project: "/p", otherRoots: ["/p/conf"] }],
  [{}, file, {}, { otherRoots: ["/p", "/p/conf"] }],
])("the roots of a request with %j (case %#)", (given, loadedFrom, session, roots) => {
  const request = { tool_name: "t", input: {}, ...given };
  expect(withRoots(request, loadedFrom, session)).toStrictEqual({ ...request, ...roots });
});
