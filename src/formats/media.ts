import type { Media, ResultPart } from "../history/entry-reading";

/**
 * Media that is stored as a URL, which may be a `data:` one, or as bare base64. Undefined for anything but a string.
 *
 * @param mediaType - Its type, unless a `data:` URL says that.
 */
export function mediaFrom(stored: unknown, mediaType: unknown = "image/*"): Media | undefined {
  if (typeof stored !== "string" || stored === "" || typeof mediaType !== "string") return undefined;
  const start = stored.slice(0, 200);
  const inline = /^data:([^;,]*)[^,]*;base64,/.exec(start);
  if (inline) return { mediaType: inline[1] || mediaType, data: stored.slice(inline[0].length) };
  if (start.startsWith("data:")) return undefined;
  return /^[a-z][a-z\d+.-]*:/i.test(start) ? { mediaType, url: stored } : { mediaType, data: stored };
}

/** Media as a URL, which is a `data:` one if it has its bytes. */
export function urlOf({ mediaType, data, url }: Media): string {
  return url ?? `data:${mediaType};base64,${data}`;
}

/** Whether media is an image, which most formats spell otherwise than a document. */
export function isImage({ mediaType }: Media): boolean {
  return mediaType.startsWith("image/");
}

/** Gives a result the `media` that can be read in some blocks of its content. */
export function withMedia(
  result: ResultPart,
  blocks: readonly unknown[],
  mediaIn: (block: unknown) => Media | undefined,
): ResultPart {
  if (blocks.length > 0) result.media = blocks.flatMap((block) => mediaIn(block) ?? []);
  return result;
}
