// Exact odds while choosing. The server works them out, from what this seat may know.

import { msg } from "./messages.js";
import { element, morph, parse } from "./morph.js";
import { ask, fieldsOf } from "./requests.js";

const newest = new WeakMap();

export function followChoices() {
  document.addEventListener("input", (event) => {
    const form = event.target.form;
    if (!form || event.target.name === "say") return;
    if (form.dataset.forecast) forecast(form);
    if (form.dataset.explores) explore(form);
  });
}

// Asks again for each form whose odds may have changed with the news.
export function refreshChances(root = document) {
  for (const form of root.querySelectorAll("form[data-forecast]")) {
    const place = form.querySelector("[data-chances]");
    const given = form.querySelector("template[data-untouched]");
    if (given && untouched(form)) {
      newest.delete(form);
      morph(place, parse(given.dataset.untouched));
    } else {
      forecast(form);
    }
  }
}

function untouched(form) {
  return [...form.querySelectorAll("input, select")].every((field) => {
    if (field.matches("select")) return field.selectedIndex <= 0;
    if (field.matches("[type=radio], [type=checkbox]")) return field.checked === field.defaultChecked;
    return field.value === field.defaultValue;
  });
}

async function forecast(form) {
  // Each step of a scale sends the form with a number of its own, and shows the chance of that.
  const steps = [...form.querySelectorAll(".scale button:has(small)")];
  const query = new URLSearchParams(steps.map((step) => [step.name, step.value]));
  const answer = await latest(form, ask(`${form.dataset.forecast}?${query}`, fieldsOf(form)));
  if (!answer) return;
  morph(form.querySelector("[data-chances]"), parse(answer.html ?? ""));
  steps.forEach((step, at) => (step.querySelector("small").textContent = answer.steps?.[at] ?? ""));
}

async function explore(form) {
  const url = `${form.getAttribute("action")}?${fieldsOf(form)}`;
  const answer = await latest(form, ask(url));
  if (!answer) return;
  const fresh = parse(answer.html ?? "");
  if (!answer.html) fresh.append(element("p", { className: "box", role: "alert", textContent: msg("no-odds") }));
  morph(document.getElementById(form.dataset.explores), fresh);
  if (answer.html) history.replaceState(null, "", url);
}

// Null if a newer question has been asked meanwhile. No odds are better than old ones.
async function latest(form, asking) {
  newest.set(form, asking);
  const answer = await asking.catch(() => ({}));
  return newest.get(form) === asking ? answer : null;
}
