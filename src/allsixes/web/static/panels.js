// Panels are ordinary pages, shown in a dialog over the table.

import { refreshChances } from "./chances.js";
import { showTimes } from "./feed.js";
import { msg } from "./messages.js";
import { morph, parse } from "./morph.js";
import { ask } from "./requests.js";
import { steadily } from "./steady.js";

const dialog = document.getElementById("panel");
const body = document.getElementById("panel-body");
let showing = null;
let asked = 0;
let shown = 0;

export function startPanels() {
  document.addEventListener("click", async (event) => {
    const link = event.target.closest("[data-panel]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const answer = await ask(link.href).catch(() => ({ error: msg("unreachable") }));
    showing = link.href;
    steadily(() => {
      body.replaceChildren(answer.html ? parse(answer.html) : title(answer.error));
      if (dialog.open) dialog.querySelector(".close").focus();
      else dialog.showModal();
    });
    finish();
  });
  dialog.addEventListener("close", () => dialog.open || body.replaceChildren());
}

export async function refreshPanel() {
  const url = showing;
  if (!dialog.open) return;
  const ticket = ++asked;
  const { html, status, error } = await ask(url).catch(() => ({}));
  if (ticket < shown || url !== showing || !dialog.open) return;
  // Its character has been undone, or handed to someone else.
  if (status === 403 || status === 404) body.replaceChildren(title(error));
  if (!html) return;
  shown = ticket;
  steadily(() => morph(body, parse(html)));
  finish();
}

function title(words) {
  return Object.assign(document.createElement("h2"), { id: "panel-title", textContent: words });
}

export function closePanel() {
  dialog.close();
}

function finish() {
  showTimes(body);
  refreshChances(body);
}
