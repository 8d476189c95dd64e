/** Code from a share link: shown beside the reader's own, never saved, never run unasked. */
import { Cell, cellElement, type Surroundings } from "../cell/cell.ts";
import { button, find, make, reveal } from "../dom.ts";
import type { Scratch } from "../scratch/scratch.ts";
import type { Edits } from "./edits.ts";
import { readNotebook, readShare } from "./links.ts";

const WARNING = "Someone else’s code, from a link. Read it before you press Run.";

let removeLast = (): void => {};

/** Show what this page's link carries, if anything. `top` is where it goes if its cell is gone. */
export function showGuests(
  edits: Edits[],
  scratch: Scratch,
  surroundings: Surroundings,
  top: Element,
): Cell[] | undefined {
  const frame = make("div", { className: "lab-guest", tabIndex: -1 });
  const guests: Cell[] = [];
  const remove = () => {
    for (const cell of guests.splice(0)) cell.destroy(true);
    frame.remove();
  };
  const close = button("Dismiss", () => {
    remove();
    history.replaceState(history.state, "", location.pathname + location.search);
  });
  try {
    const shared = readShare();
    const sources = shared ? [shared.code] : readNotebook();
    if (!sources) return undefined;
    const own = edits.find(({ cell }) => cell.spec.id === shared?.cell && cell.element.isConnected);
    for (const [at, source] of sources.entries()) {
      const spec = shared
        ? { id: "shared", source, name: "shared cell" }
        : { id: `shared-${at + 1}`, source, name: `shared cell ${at + 1}` };
      const above = () => [
        ...(own?.cell.above() ?? surroundings.scheduler.above(frame)),
        ...guests.slice(0, at),
      ];
      const guest = new Cell(
        frame.appendChild(cellElement({ ...spec, alone: true })),
        surroundings,
        above,
      );
      guest.trusted = false;
      guests.push(guest);
    }
    const adopt = () => {
      const codes = guests.map(({ code }) => code);
      close.click();
      own?.replace(codes[0] as string, "The shared code has replaced yours.");
      const cell = own?.cell ?? scratch.append(codes);
      if (cell) find(cell.element, "[data-action=run]").focus();
    };
    const take = own || scratch.bar ? button(own ? "Use as mine" : "Add to mine", adopt) : "";
    frame.prepend(make("div", { className: "lab-note" }, WARNING, take, close));
    if (!own && scratch.bar) scratch.bar.before(frame);
    else (own?.cell.element ?? top).after(frame);
    for (const guest of guests) void guest.mountEditor();
  } catch (error) {
    frame.replaceChildren(make("div", { className: "lab-note" }, (error as Error).message, close));
    top.after(frame);
  }
  // Only another link takes its place: following an anchor must not lose what was typed in it.
  removeLast();
  removeLast = remove;
  // After the theme has had its own go at scrolling to the fragment.
  setTimeout(() => {
    if (frame.contains(document.activeElement)) return;
    reveal(frame);
    frame.focus({ preventScroll: true });
  }, 100);
  return guests;
}
