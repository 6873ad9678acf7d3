// Puts the parts together for whichever page this is.

import { refreshChances } from "./chances.js";
import { forgetDraft, keepDrafts } from "./drafts.js";
import { feelDice, startFeel } from "./feel.js";
import { uploadFiles } from "./files.js";
import { sendForms } from "./forms.js";
import { goLive } from "./live.js";
import { startLobby } from "./lobby.js";
import { msg } from "./messages.js";
import { element, morph, patch } from "./morph.js";
import { openPanel, refreshPanel } from "./panels.js";
import { showPicks } from "./picks.js";
import { takePictures } from "./pictures.js";
import { followSwitches } from "./secrets.js";
import { afterSending, showNews, startTable } from "./table.js";
import { showTimes } from "./times.js";

const main = document.querySelector("main");
const atTable = document.body.classList.contains("table");

function show(news) {
  const announcer = document.getElementById("announcer");
  if (news.said.length) announcer.replaceChildren(...news.said.map((textContent) => element("p", { textContent })));
  if (atTable) return showNews(news);
  // The big screen follows the campaign's language.
  if (news.language !== document.documentElement.lang) return location.reload();
  const before = [...main.querySelectorAll(".fresh")];
  patch(news.board);
  feelDice([...main.querySelectorAll(".fresh")].filter((each) => !before.includes(each)));
}

// A page that isn't made of parts, such as the rules, is fetched again when the table has news.
function follow(table) {
  const dataset = { ...main.dataset, live: `${table}/screen/news`, socket: `${table}/socket?screen=true` };
  goLive({ dataset }, async (news) => {
    if (news.after === news.number) return;
    const answer = await fetch(location.href).catch(() => null);
    if (answer?.ok) morph(main, new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("main"));
  });
}

const reach = main.dataset.live ? goLive(main, show) : null;
if (main.dataset.follows) follow(main.dataset.follows);

sendForms((form, entry) => {
  forgetDraft(form);
  if (main.dataset.returns && !form.querySelector("[data-output]")) location.assign(main.dataset.returns);
  else if (atTable) return afterSending(form, entry, reach);
});
keepDrafts(() => (atTable ? openPanel() : location.reload()));
takePictures((entry) => entry && (atTable ? reach(entry).then(refreshPanel) : location.reload()));
uploadFiles();
followSwitches(reach);
startFeel();
if (atTable) {
  startTable(reach);
} else {
  const choose = () => (showPicks(), refreshChances(document, { then: showPicks }));
  document.addEventListener("input", choose);
  choose();
  showTimes();
  startLobby();
}
navigator.serviceWorker?.register("/worker.js").catch(() => {}); // Some private windows refuse it.

// navigator.clipboard needs a secure context, and a phone on the local network isn't one.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  button.previousElementSibling.select();
  if (document.execCommand("copy")) button.textContent = msg("copied");
});
// The invitation asks for a player's name in each of its forms.
document.addEventListener("input", ({ target }) => {
  if (target.name === "player") for (const box of document.getElementsByName("player")) if (box !== target) box.value = target.value;
});
// A recap is dated where its reader is.
document.addEventListener("formdata", ({ formData }) => {
  if (formData.has("zone")) formData.set("zone", Intl.DateTimeFormat().resolvedOptions().timeZone);
});
document.querySelector("#at-once button")?.click();
