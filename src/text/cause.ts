const SYSTEM_CAUSES = new Map([
  ["ENOENT", "no such file or folder"],
  ["EISDIR", "it is a folder, not a file"],
  ["ENOTDIR", "a part of the path is not a folder"],
  ["EACCES", "permission denied"],
  ["ENOSPC", "the disk is full"],
  ["EFBIG", "the file would be too large for this disk"],
  ["EROFS", "the disk is read-only"],
]);

/** The `code` of a Node error. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === "string" ? code : undefined;
}

/** Says what went wrong, without a stack, whatever was thrown. */
export function causeOf(error: unknown): string {
  try {
    const message = (error as { message?: unknown } | null | undefined)?.message;
    const text = SYSTEM_CAUSES.get(codeOf(error) ?? "") ?? String(message || error);
    return text.split("\nRequire stack:")[0]!;
  } catch {
    return "a value that cannot be printed was thrown";
  }
}
