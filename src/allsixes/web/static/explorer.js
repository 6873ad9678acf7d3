// The odds explorer answers as one types, and never shows an answer to an earlier question.

import { msg } from "./messages.js";
import { element, morph, parse } from "./morph.js";
import { ask, fieldsOf, isChoice } from "./requests.js";

const SLOW = 400;
const RETRY = 3000;
const TOO_LONG = 414;

const form = document.getElementById("question");
const answers = document.getElementById("answers");
const working = document.getElementById("working");
let asked = 0;
let timer = null;
let failed = false;

function changed() {
  answers.setAttribute("aria-busy", "true");
  explore();
}

async function explore() {
  const mine = ++asked;
  const url = `${form.getAttribute("action")}?${fieldsOf(form)}`;
  clearTimeout(timer);
  if (answers.hasAttribute("aria-busy")) {
    timer = setTimeout(() => (working.textContent = working.dataset.words), SLOW);
  }
  const answer = await ask(url).catch(() => ({}));
  if (mine !== asked) return;
  clearTimeout(timer);
  failed = !answer.html;
  morph(answers, failed ? apology(answer) : parse(answer.html));
  answers.removeAttribute("aria-busy");
  working.textContent = "";
  if (!failed) history.replaceState(null, "", url);
  else if (answer.status !== TOO_LONG) timer = setTimeout(explore, RETRY);
}

function apology(answer) {
  const words = answer.status === TOO_LONG ? msg("no-odds") : (answer.error ?? msg("no-odds"));
  const fresh = parse("");
  fresh.append(element("p", { className: "box", role: "alert", textContent: words }));
  return fresh;
}

// A character's option holds the fields that their sheet fills in.
form.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-fills]")) return;
  for (const [name, value] of new URLSearchParams(target.value)) form.elements[name].value = value;
});
// On the window, so that a game's own script has changed the other fields first.
addEventListener("input", ({ target }) => target.form === form && changed());
addEventListener("online", () => failed && explore());
// Someone may have typed before this script arrived.
const touched = (field) => (isChoice(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue);
const repicked = (option) => option.selected && !option.defaultSelected && option.index > 0;
if ([...form.querySelectorAll("input")].some(touched) || [...form.querySelectorAll("option")].some(repicked)) changed();
