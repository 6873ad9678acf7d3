// Small helps with filling a form in.

import { formFor } from "./picks.js";

export function helpWithFields() {
  document.addEventListener("keydown", pressDefault);
  document.addEventListener("focusin", forgetEarlierTyping);
  document.addEventListener("click", step);
  document.addEventListener("click", foldPopups);
  document.addEventListener("keydown", escapePopups);
}

// Not in the markup: without scripts, going back from a refusal must restore what was typed.
function forgetEarlierTyping({ target }) {
  if (target.form?.getAttribute("method") === "post") target.form.setAttribute("autocomplete", "off");
}

// A popup covers what is under it, so a tap elsewhere puts it away.
function foldPopups({ target }) {
  for (const popup of document.querySelectorAll(".popup[open]")) popup.open = popup.contains(target);
}

function escapePopups({ key, target }) {
  const popup = key === "Escape" && target.closest(".popup[open]");
  if (!popup) return;
  popup.open = false;
  popup.querySelector("summary").focus();
}

// A plus or a minus beside a number.
function step({ target }) {
  if (!target.dataset.step) return;
  const field = target.parentNode.querySelector("input");
  field.stepUp(Number(target.dataset.step));
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// Enter in a field would press a form's first button, which isn't always its main one.
function pressDefault(event) {
  const field = event.target;
  if (event.key !== "Enter" || event.isComposing || !field.matches("input")) return;
  const form = formFor(field);
  const main = form?.querySelector("[data-default]:not(details:not([open]) *)");
  // A button with a name is one choice of several, and Enter doesn't say which.
  if (main || form?.querySelector("button")?.name) event.preventDefault();
  main?.click();
}
