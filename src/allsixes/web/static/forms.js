// Sends ordinary forms without leaving the page. A refused form keeps what was typed.

import { helpWithFields } from "./fields.js";
import { msg } from "./messages.js";
import { linkButton, parse } from "./morph.js";
import { actionOf, fieldsOf, insist, requestId } from "./requests.js";

const DOUBLE_TAP = 600;
const STEP = ".steps > :not(.link)";

// For each form, the last thing it sent: { button, at, again }.
const sent = new WeakMap();
const queues = new WeakMap();

export function sendForms(afterwards) {
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.getAttribute("method") !== "post" || event.defaultPrevented) return;
    event.preventDefault();
    // Every tap on a plus, a minus or a setting is meant, so each waits its turn.
    const go = () => send(form, event.submitter, afterwards);
    if (!event.submitter?.matches(`${STEP}, [aria-pressed]`)) return go();
    queues.set(form, (queues.get(form) ?? Promise.resolve()).then(go, go));
  });
  // A press that follows a new choice is meant, however soon it comes.
  document.addEventListener("input", (event) => {
    const last = sent.get(event.target.form);
    if (last) last.at = 0;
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

  const typed = new Map([...textFields(form)].map((field) => [field, field.value]));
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
  clear(form, typed);
  tell(news)?.classList.add("settled");
  await afterwards(form, answer.entry);
}

// News, or closing a panel, can take a form away before its answer comes.
function teller(form, button) {
  const name = button?.getAttribute("aria-label") ?? button?.textContent.trim() ?? msg("last-press");
  return (words, ...more) => {
    if (form.isConnected) return say(form, words, ...more);
    const talk = document.getElementById("talk");
    return talk && words ? say(talk, msg("about-press", { button: name, news: words }), ...more) : null;
  };
}

// Keeps choices that are likely to be wanted again, and anything typed since it was sent.
function clear(form, typed) {
  const ticks = [...form.querySelectorAll("[data-keep] input")].map((f) => [f, f.checked]);
  const texts = [...textFields(form)].filter((f) => f.value !== typed.get(f));
  const values = texts.map((field) => field.value);
  form.reset();
  for (const [field, checked] of ticks) field.checked = checked;
  texts.forEach((field, index) => (field.value = values[index]));
}

const textFields = (form) => form.querySelectorAll("input[name]:not([type]), [type=number], textarea");

export function say(form, words, ...more) {
  const problem = form.querySelector(".problem");
  // Each retry says the same, and mustn't pull the page back or be read out again.
  if (more.length && problem.firstChild?.nodeValue === words) return problem;
  problem.classList.remove("settled");
  problem.replaceChildren(...(words ? [words, ...more] : []));
  if (words) problem.scrollIntoView({ block: "nearest" });
  return problem;
}
