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
