import { memoizeByWord } from "./memoize-by-word";

// The words by which a type, a role or a key gives away a call or a result, in whatever format.

const ACT = "(call|use|result|response|invocation|output|return|request)";
const CALL_TYPE = new RegExp(`(tool|function)[_-]?${ACT}|[_-]call([_-](output|result))?$|^(dynamic-)?tool($|-)`, "i");
const CALL_KEY = new RegExp(`^(invalid_?)?(tool|function)_?${ACT}s?$`, "i");
const RESULT_ROLE = /^(tool|function|ipython|observation)/i;
/** What a program notes about a message may speak of tools, and holds no call. */
const METADATA_KEY = /_metadata(_|$)/;

export const ID_KEY = /^((tool|function)_?)?(call|use)_?ids?$/i;
export const ARGUMENTS_KEY = /^(input|args|arguments|parameters|params)$/;
export const PAYLOAD_KEY = /^(input|args|arguments|output|result)$/;

export const isCallType = memoizeByWord((type) => CALL_TYPE.test(type));

export const isResultRole = memoizeByWord((role) => RESULT_ROLE.test(role));

/** What the field under a key holds, by the key's name. */
export const meaningOfKey = memoizeByWord((key) => {
  if (METADATA_KEY.test(key)) return "metadata";
  if (ID_KEY.test(key)) return "id";
  return CALL_KEY.test(key) ? "calls" : "anything";
});
