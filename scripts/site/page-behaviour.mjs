/* global document, history, window */
// What every page runs: the menu of a narrow window, and the memory of which cases are open.

/** TypeDoc's style hides the sidebar up to this width. */
const NARROW = "(max-width: 769px)";

function startMenu() {
  const button = document.getElementById("tsd-toolbar-menu-trigger");
  const sidebar = document.getElementById("site-sidebar");
  const isOpen = () => button.ariaExpanded === "true";
  function setOpen(open) {
    button.ariaExpanded = String(open);
    document.documentElement.classList.toggle("has-menu", open);
    // Tab must not go to what the menu covers.
    for (const covered of document.querySelectorAll("main, footer, .skip-link")) covered.inert = open;
  }
  const close = () => setOpen(false);

  button.addEventListener("click", () => {
    setOpen(!isOpen());
    if (isOpen()) sidebar.querySelector("summary").focus();
  });
  document.addEventListener("keydown", ({ key, target }) => {
    if (key !== "Escape" || !isOpen() || target.closest("dialog")) return;
    close();
    button.focus();
  });
  // A link to this same page loads no new page, which would have closed the menu.
  document.addEventListener("click", ({ target }) => {
    if (target.closest("a, .overlay")) close();
  });
  window.matchMedia(NARROW).addEventListener("change", close);
}

/** A browser restores the scroll position but folds the cases again, so that other text would stand there. */
function rememberOpenCases() {
  const cases = [...document.querySelectorAll(".case")];
  for (const index of history.state?.openCases ?? []) cases[index]?.setAttribute("open", "");
  function save() {
    const openCases = cases.flatMap(({ open }, index) => (open ? [index] : []));
    history.replaceState({ openCases }, "");
  }
  for (const one of cases) one.addEventListener("toggle", save);
  // A jump to an anchor starts an entry of the history that has no state.
  window.addEventListener("hashchange", save);
}

startMenu();
rememberOpenCases();
