// Exact odds while choosing. The server works them out, from what this seat may know.

import { morph, parse } from "./morph.js";
import { ask, controlsOf, fieldsOf } from "./requests.js";

const newest = new WeakMap();
const asked = new WeakMap();

// `stale` says that the table has changed, so that the same question may have another answer.
export function refreshChances(root, { stale = false, then }) {
  for (const form of root.querySelectorAll("form[data-forecast]")) {
    if (stale) asked.delete(form);
    if (form.offsetParent) forecast(form).then((changed) => changed && then());
  }
}

async function forecast(form) {
  // Each choice shows the chance with itself picked. Those that are alike share one question.
  const choices = controlsOf(form).filter((each) => each.dataset.like);
  const steps = [...new Map(choices.map((each) => [each.dataset.like, each])).values()];
  const url = `${form.dataset.forecast}?${new URLSearchParams(steps.map((step) => [step.name, step.value]))}`;
  const fields = fieldsOf(form);
  fields.delete("say");
  // A sheet shows the chances of whichever form borrowed it last.
  const owner = document.getElementById(form.dataset.from) ?? form;
  const question = `${url} ${fields}`;
  if (asked.get(form) === question && asked.get(owner) === question) return false;
  asked.set(form, question).set(owner, question);

  const asking = ask(url, fields).catch(() => ({}));
  newest.set(form, asking);
  // No odds are better than old ones.
  const answer = await asking;
  if (newest.get(form) !== asking) return false;
  if (answer.status !== 200) asked.delete(form);
  const place = form.querySelector("[data-chances]");
  if (place) morph(place, parse(answer.html ?? ""));
  const chances = new Map(steps.map((step, at) => [step.dataset.like, answer.steps?.[at]]));
  for (const choice of new Set([...owner.elements, ...choices])) {
    const label = choice.closest("label, button")?.querySelector("[data-chance]");
    if (label) label.textContent = (choices.includes(choice) && chances.get(choice.dataset.like)) || "";
  }
  return true;
}
