import { describeHost } from "../support/host-calls.mjs";

describeHost({
  label: "Gemini CLI 0.61.0",
  host: "gemini-cli",
  atLeast: 21,
  // The host's schema lists the skills that are installed, which no pack can know.
  knownDrift: ["activate_skill"],
  renames: {
    path: "dir_path",
    glob: "include_pattern",
    head_limit: "total_max_matches",
    replace_all: "allow_multiple",
    run_in_background: "is_background",
  },
});
