import { describeHost } from "../support/host-calls.mjs";

describeHost({
  label: "OpenCode 1.19.5",
  host: "opencode",
  atLeast: 21,
  renames: {
    file_path: "filePath",
    old_string: "oldString",
    new_string: "newString",
    replace_all: "replaceAll",
    glob: "include",
  },
});
