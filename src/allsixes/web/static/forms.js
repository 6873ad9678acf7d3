// Sends ordinary forms without leaving the page. A refused form keeps what was typed.

import { helpWithFields } from "./fields.js";
import { msg } from "./messages.js";
import { linkButton, parse } from "./morph.js";
import { actionOf, controlsOf, fieldsOf, insist, isChoice, requestId } from "./requests.js";

const DOUBLE_TAP = 600;
const READ = 8000; // How long a message stays, at least, if nobody touches anything.
const STEP = ".steps > :not(.link)";

// For each form, the last thing it sent: { button, at, again }.
const sent = new WeakMap();
const queues = new WeakMap();
const saidAt = new WeakMap();

export function sendForms(afterwards) {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    const method = event.submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
    if (method !== "post" || event.defaultPrevented) return;
    event.preventDefault();
    unsay();
    // Every tap on a plus, a minus or a setting is meant, so each waits its turn.
    const go = () => send(form, event.submitter, afterwards);
    if (!event.submitter?.matches(`${STEP}, [aria-pressed]`)) return go();
    queues.set(form, (queues.get(form) ?? Promise.resolve()).then(go, go));
  });
  // A press that follows a new choice is meant, however soon it comes.
  document.addEventListener("input", (event) => {
    for (const form of document.forms) {
      if (sent.has(form) && controlsOf(form).includes(event.target)) sent.get(form).at = 0;
    }
    unsay();
  });
  helpWithFields();
}

// Each press is a new request. Until it is answered or given up, its form takes no other.
async function send(form, button, afterwards) {
  if (button?.getAttribute("aria-pressed") === "true" && button.closest(".either")) return;
  const fields = fieldsOf(form, button);
  const last = sent.get(form);
  const twice = last && last.button === button && Date.now() - last.at < DOUBLE_TAP;
  if (twice && !button?.matches(STEP)) return;
  if (form.hasAttribute("aria-busy")) return last?.again();
  if (button?.dataset.needs && !fields.has(button.dataset.needs)) {
    return say(form, msg("pick-dice"));
  }
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  if (!fields.has("request")) fields.set("request", requestId());

  const stop = new AbortController();
  const giveUp = linkButton(msg("stop"), () => stop.abort());
  const tell = teller(form, button);
  let news = "";
  let unsent = "";
  const waiting = (words) => {
    news = msg("went-through");
    tell(`${words}${unsent} `, giveUp);
  };
  const again = () => {
    unsent = ` ${msg("pressed-again")}`;
    waiting(msg("no-answer"));
  };
  const press = { button, at: Date.now(), again };
  sent.set(form, press);

  const typed = new Map(controlsOf(form).map((field) => [field, contents(field)]));
  form.setAttribute("aria-busy", "true");
  const answer = await insist(actionOf(form, button), fields, stop.signal, waiting);
  press.again = () => {};
  // It stays busy while the next page loads.
  if (answer?.go) return location.replace(answer.go);
  form.removeAttribute("aria-busy");
  if (!answer || answer.status >= 400) {
    press.at = 0;
    return tell(answer ? (answer.error ?? msg("failed")) : msg("stopped"));
  }
  if (answer.html) form.querySelector("[data-output]").replaceChildren(parse(answer.html));
  clear(typed);
  tell(news)?.classList.add("settled");
  await afterwards(form, answer.entry);
}

// News, or closing a panel, can take a form away before its answer comes.
function teller(form, button) {
  const name = button?.getAttribute("aria-label") ?? button?.textContent.trim() ?? msg("last-press");
  return (words, ...more) => {
    if (form.isConnected) return say(form, words, ...more);
    const notice = document.getElementById("notice");
    return notice && say(notice, words && msg("about-press", { button: name, news: words }), ...more);
  };
}

const contents = (field) => (isChoice(field) ? field.checked : field.value);

// Keeps choices that are likely to be wanted again, and anything changed since it was sent.
function clear(typed) {
  const changed = [...typed].filter(([field, was]) => contents(field) !== was).map(([field]) => field.name);
  for (const field of typed.keys()) {
    if (field.closest("[data-keep]") || changed.includes(field.name)) continue;
    if (isChoice(field)) field.checked = field.defaultChecked;
    else if (field.matches("select")) for (const each of field.options) each.selected = each.defaultSelected;
    else if (field.matches("input, textarea")) field.value = field.defaultValue;
  }
}

export function say(form, words, ...more) {
  const problem = form.querySelector(".problem");
  // Each retry says the same, and mustn't pull the page back or be read out again.
  if (more.length && problem.firstChild?.nodeValue === words) return problem;
  problem.classList.remove("settled");
  problem.replaceChildren(...(words ? [words, ...more] : []));
  saidAt.set(problem, Date.now());
  if (words) problem.scrollIntoView({ block: "nearest" });
  return problem;
}

// A refusal is about one press. It goes with the next thing done, or with news once it has been
// read. One that is still being retried has a button, and stays.
function unsay(age = 0) {
  for (const problem of document.querySelectorAll(".problem:not(:empty, :has(button))")) {
    if (Date.now() - saidAt.get(problem) >= age) problem.replaceChildren();
  }
}

export const unsayOld = () => unsay(READ);
