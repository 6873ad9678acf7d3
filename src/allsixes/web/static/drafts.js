// What is typed in a long form stays in this browser until it is sent or discarded.

import { isChoice } from "./requests.js";
import { stored } from "./stored.js";

const keyOf = (form) => `draft ${new URL(form.action).pathname.split("/")[2]} ${form.dataset.draft}`;
const named = (form) => [...form.elements].filter((field) => field.name);

export function keepDrafts(discarded) {
  document.addEventListener("input", ({ target }) => target.form?.dataset.draft && keep(target.form));
  document.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-discard]")) return;
    forgetDraft(target.form);
    discarded();
  });
  document.addEventListener("keydown", (event) => {
    const sends = event.key === "Enter" && (event.ctrlKey || event.metaKey);
    if (sends && event.target.matches("textarea")) event.target.form.requestSubmit();
    // Enter in a title goes on to the text, while there is none.
    const text = event.target.matches(".writing [name=title]") && event.target.form.querySelector("textarea");
    if (event.key !== "Enter" || event.isComposing || sends || !text || text.value) return;
    event.preventDefault();
    text.focus();
  });
  restoreDrafts(document);
}

// Hidden fields are kept too: they hold the text that the draft started from.
function keep(form) {
  try {
    stored()?.setItem(keyOf(form), JSON.stringify([...new FormData(form)]));
  } catch {
    return; // With no room for it, a draft still lasts as long as the page.
  }
  form.querySelector("[data-discard]")?.removeAttribute("hidden");
}

export function restoreDrafts(root) {
  for (const form of root.querySelectorAll("[data-draft]")) {
    const kept = JSON.parse(stored()?.getItem(keyOf(form)) ?? "null");
    if (!kept) continue;
    const values = new URLSearchParams(kept);
    for (const field of named(form)) {
      if (isChoice(field)) field.checked = values.getAll(field.name).includes(field.value);
      else if (values.has(field.name)) field.value = values.get(field.name);
    }
    form.querySelector("[data-discard]")?.removeAttribute("hidden");
  }
}

export function forgetDraft(form) {
  if (form.dataset.draft) stored()?.removeItem(keyOf(form));
}
