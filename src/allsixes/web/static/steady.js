// A finger that is already on its way can't follow a page that moves. So a control that arrives
// where a different one just was takes no taps for a moment. Keyboards are unaffected.

const REACTION = 500;
const CONTROLS = "button, a, summary, label, #spotlight > *";
const timers = new WeakMap();

export function steadily(change) {
  const before = inView();
  change();
  for (const [control, now] of inView()) {
    const was = before.get(control);
    if (was && Math.abs(was.top - now.top) + Math.abs(was.left - now.left) < 4) continue;
    if ([...before].some(([other, box]) => other !== control && overlap(box, now))) rest(control);
  }
}

function inView() {
  const top = document.querySelector("dialog[open]") ?? document;
  const covered = document.querySelector("#spotlight > *")?.getBoundingClientRect();
  const places = new Map();
  for (const control of top.querySelectorAll(CONTROLS)) {
    const box = control.getBoundingClientRect();
    const folded = control.matches("details:not([open]) > :not(summary), details:not([open]) > :not(summary) *");
    const under = covered && overlap(covered, box) && !control.closest("#spotlight, dialog");
    if (box.width && box.bottom > 0 && box.top < innerHeight && !folded && !under) places.set(control, box);
  }
  return places;
}

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

function rest(control) {
  // A tap would fall through the spotlight, to whatever it covers.
  if (control.closest("#spotlight")) return;
  control.toggleAttribute("data-moved", true);
  clearTimeout(timers.get(control));
  timers.set(control, setTimeout(() => control.removeAttribute("data-moved"), REACTION));
}

// Leaving a text field can rearrange the page, as when a keyboard goes. Browsers move the focus as
// a finger comes down, so the control could be gone when it lifts. This waits for the whole tap.
export function focusLate() {
  let pressed;
  addEventListener("mousedown", (event) => {
    const typing = document.activeElement.matches("input:not([type])");
    pressed = typing ? event.target.closest(CONTROLS) : null;
    if (pressed?.querySelector("select, textarea, input:not([type=radio], [type=checkbox])")) pressed = null;
    if (pressed) event.preventDefault();
  });
  addEventListener("click", () => {
    const control = pressed;
    pressed = null;
    (control?.control ?? control)?.focus({ preventScroll: true });
  }, { capture: true });
}
