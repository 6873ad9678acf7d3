// Puts the parts together for whichever page this is.

import { followChoices, refreshChances } from "./chances.js";
import { addNews, startFeed } from "./feed.js";
import { uploadFiles } from "./files.js";
import { sendForms } from "./forms.js";
import { goLive } from "./live.js";
import { msg } from "./messages.js";
import { morph, parse } from "./morph.js";
import { closePanel, refreshPanel, startPanels } from "./panels.js";
import { followSwitches } from "./secrets.js";
import { steadily } from "./steady.js";
import { startTalk } from "./talk.js";

const main = document.querySelector("main");
const board = document.getElementById("board");
const atTable = document.body.classList.contains("table");
const title = document.title;

function show(news) {
  announce(news.said);
  if (!atTable) return morph(board, parse(news.board));
  steadily(() => {
    morph(board, parse(news.board));
    refreshChances(board);
    addNews(news);
  });
  refreshPanel();
  const waiting = document.getElementById("waiting")?.dataset.count;
  document.title = waiting ? `(${waiting}) ${title}` : title;
}

function announce(sentences) {
  const announcer = document.getElementById("announcer");
  if (!sentences.length) return;
  announcer.replaceChildren(
    ...sentences.map((words) => Object.assign(document.createElement("p"), { textContent: words })),
  );
}

const reach = main.dataset.live ? goLive(main, show) : null;

sendForms(async (form, entry) => {
  if (main.dataset.returns && !form.querySelector("[data-output]")) {
    return location.assign(main.dataset.returns);
  }
  if (!atTable) return;
  if (form.hasAttribute("data-closes")) steadily(closePanel);
  refreshChances(form.parentNode ?? form);
  const waited = document.querySelector("#waiting .offer");
  await reach(entry);
  // The next tap on a plus needs the value that this one left.
  if (form.closest("dialog")) await refreshPanel();
  // The button that was pressed may be gone, and a keyboard needs somewhere to go on from.
  if (document.activeElement === document.body) board.focus({ preventScroll: true });
  const waiting = document.querySelector("#waiting .offer");
  if (waiting && waiting !== waited && board.contains(form)) {
    steadily(() => waiting.scrollIntoView({ block: "nearest" }));
  }
});
uploadFiles();
followChoices();
followSwitches(reach);
refreshChances();
if (atTable) {
  startFeed();
  startPanels();
  startTalk(reach);
}

// navigator.clipboard needs a secure context, and a phone on the local network isn't one.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  button.previousElementSibling.select();
  if (document.execCommand("copy")) button.textContent = msg("copied");
});
// A recap is dated where its reader is.
document.addEventListener("formdata", ({ formData }) => {
  if (formData.has("zone")) formData.set("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
});
document.querySelector("#at-once button")?.click();
