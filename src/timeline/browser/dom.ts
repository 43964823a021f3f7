/// <reference lib="dom" />
/// <reference lib="dom.iterable" />

/** Makes an element. A string becomes a text node, which is how all of the user's text goes into the page. */
export function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  if (className !== "") made.className = className;
  made.append(...children);
  return made;
}

/** An element of the page as it was written. */
export function byId<T extends HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

/** A list that shows its first items, and a button for the rest. */
export function firstOfMany<T>(
  className: string,
  items: readonly T[],
  count: number,
  draw: (item: T) => HTMLElement,
): HTMLElement {
  const list = element("div", className, ...items.slice(0, count).map(draw));
  const rest = items.slice(count);
  if (rest.length === 0) return list;
  const more = list.appendChild(element("button", "more", `Show ${rest.length} more`));
  more.addEventListener("click", () => {
    const [next] = rest.map((item) => list.appendChild(draw(item)));
    more.remove();
    // The button had the focus, which would otherwise be lost.
    next!.tabIndex = -1;
    next!.focus({ preventScroll: true });
  });
  return list;
}
