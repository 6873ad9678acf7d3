// Panels are ordinary pages, shown in a dialog over the table.

import { msg } from "./messages.js";
import { element, morph, parse } from "./morph.js";
import { ask } from "./requests.js";
import { steadily } from "./steady.js";

const dialog = document.getElementById("panel");
const body = document.getElementById("panel-body");
let showing = null;
let asked = 0;
let shown = 0;
let finish;

// `drawn` is called whenever the panel has changed.
export function startPanels(drawn) {
  finish = () => drawn(body);
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-panel]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const answer = await ask(link.href).catch(() => ({ error: msg("unreachable") }));
    showing = new URL(link.href);
    steadily(() => {
      body.replaceChildren(answer.html ? parse(answer.html) : title(answer.error));
      if (dialog.open) dialog.querySelector(".close").focus();
      else dialog.showModal();
    });
    carryTicks(link.closest("form"));
    finish();
  });
  // What the panel offers can depend on a choice in it.
  dialog.addEventListener("input", () => {
    const before = showing.search;
    for (const field of body.querySelectorAll("[data-asks]")) {
      if (field.value) showing.searchParams.set(field.name, field.value);
      else showing.searchParams.delete(field.name);
    }
    if (showing.search !== before) refreshPanel();
  });
  dialog.addEventListener("close", () => dialog.open || body.replaceChildren());
}

export async function refreshPanel() {
  const url = showing;
  if (!dialog.open) return;
  const ticket = ++asked;
  const { html, status, error } = await ask(url).catch(() => ({}));
  if (ticket < shown || url !== showing || !dialog.open) return;
  // Its character has been undone or handed to someone else, or its roll is over.
  if (status === 403 || status === 404) body.replaceChildren(title(error));
  if (!html) return;
  shown = ticket;
  steadily(() => morph(body, parse(html)));
  finish();
}

// A panel that opens from a form is a fuller version of it.
function carryTicks(form) {
  for (const from of form?.querySelectorAll("[type=checkbox]") ?? []) {
    const boxes = [...body.querySelectorAll("[type=checkbox]")];
    const to = boxes.find((box) => box.name === from.name && box.value === from.value);
    if (to) to.checked = from.checked;
  }
}

const title = (textContent) => element("h2", { id: "panel-title", textContent });

export function closePanel() {
  dialog.close();
}
