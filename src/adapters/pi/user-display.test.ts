import { UserDisplay } from "./user-display";

function displayWithScreen() {
  const ui = { select: jest.fn(), notify: jest.fn(), setWorkingMessage: jest.fn() };
  return { ui, display: new UserDisplay({ cwd: "/", hasUI: true, ui }) };
}

test("a retry takes the place of pi's working message until the wait ends, and another's message is left alone", () => {
  const { ui, display } = displayWithScreen();
  display.endWait();
  display.showNotice({ kind: "retry", message: "Retry 1 of 10." });
  display.endWait();
  display.endWait();
  expect(ui.setWorkingMessage.mock.calls).toEqual([["toolpact: Retry 1 of 10."], []]);
});

test("the CLI's words can't control the terminal", () => {
  const { ui, display } = displayWithScreen();
  display.showNotice({ kind: "remark", message: "\u001b[2J" });
  expect(ui.notify.mock.calls).toEqual([["toolpact: \\u001b[2J", "warning"]]);
});
