// The GM's two switches. Each is drawn on many forms, and all show what the desk does.

import { ask } from "./requests.js";

const NAMES = ["hidden", "secret"];
const boxes = (name, within = "") => [...document.querySelectorAll(`${within} [name="secrecy.${name}"]`)];

// What was ticked or unticked here, until the desk has it from the server.
const wanted = new Map();
let sending = Promise.resolve();

export function followSwitches(reach) {
  const url = document.querySelector("[data-secrecy]")?.dataset.secrecy;
  if (!url) return;
  const choose = ({ target }) => {
    const name = NAMES.find((each) => target.name === `secrecy.${each}`);
    if (!name) return;
    const choice = { on: target.checked };
    wanted.set(name, choice);
    show();
    sending = sending.then(() => send(url, name, choice, reach));
  };
  // First of all listeners: one that changed the page would have `show` undo the tick.
  addEventListener("click", choose, { capture: true });
  document.addEventListener("reset", () => queueMicrotask(show));
  const changes = { subtree: true, childList: true, attributeFilter: ["checked"] };
  new MutationObserver(show).observe(document.body, changes);
}

async function send(url, name, choice, reach) {
  const fields = new URLSearchParams(NAMES.filter(isOn).map((each) => [each, true]));
  fields.set(name, choice.on);
  const { entry } = await ask(url, fields).catch(() => ({}));
  // A tick that didn't get through still holds, as each form carries it. An untick doesn't.
  if (!entry && choice.on) return;
  if (entry && reach) await reach(entry);
  else if (entry) for (const box of boxes(name)) box.defaultChecked = choice.on;
  if (wanted.get(name) === choice) wanted.delete(name);
  show();
}

const isOn = (name) => wanted.get(name)?.on ?? (boxes(name, "#desk")[0] ?? boxes(name)[0])?.defaultChecked;

function show() {
  for (const name of NAMES) {
    const on = isOn(name);
    for (const box of boxes(name)) box.checked = on;
  }
}
