import { sessions } from "./sessions";

const session = { id: "ID", cwd: "/work/my app", time: Date.UTC(2026, 0, 2, 3, 4, 5), title: "Go." };
const usual = "/home/.pi/agent/sessions/--work-my app--";
const users = "/home/.pi/agent/settings.json";

test.each([
  [{}, {}, usual],
  [{}, { [users]: "{ broken" }, usual],
  [{}, { [users]: '{"sessionDir":"~/all"}' }, "/home/all"],
  [{}, { [users]: '{"sessionDir":"~/all"}', "/work/my app/.pi/settings.json": '{"sessionDir":"s"}' }, "/work/my app/s"],
  [{ PI_CODING_AGENT_SESSION_DIR: "/chosen" }, { [users]: '{"sessionDir":"~/all"}' }, "/chosen"],
])("with %j and %j, a session goes into %s", (env, files, folder) => {
  const machine = { folder: "/home/.pi/agent", home: "/home", env, read: (path) => files[path] };
  const file = `${folder}/2026-01-02T03-04-05-000Z_ID.jsonl`;
  expect(sessions.place(session, machine)).toEqual({ file, resume: ["pi", "--session", file] });
});
