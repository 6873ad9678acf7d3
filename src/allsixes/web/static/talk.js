// The chat box. Lines are sent one at a time, in order, and each is listed and kept in this
// browser until the table has it or its writer takes it back.

import { say } from "./forms.js";
import { msg } from "./messages.js";
import { element, linkButton } from "./morph.js";
import { actionOf, fieldsOf, insist, requestId } from "./requests.js";
import { steadily } from "./steady.js";
import { stored } from "./stored.js";

const SLOW = 400; // A line that is answered sooner is never listed, so the feed keeps still.
const form = document.getElementById("talk");
const list = document.getElementById("unsent");
const prefix = `unsent ${location.pathname} ${list?.dataset.seat} `;
let queue = Promise.resolve();

export function startTalk(reach) {
  for (const key of Object.keys(stored() ?? {}).sort()) {
    if (key.startsWith(prefix)) enqueue(key, JSON.parse(stored().getItem(key)), reach);
  }
  let at = 0;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = fieldsOf(form, event.submitter);
    fields.set("request", requestId());
    const line = { url: actionOf(form, event.submitter), body: `${fields}` };
    at = Math.max(Date.now(), at + 1);
    const key = `${prefix}${at} ${fields.get("request")}`;
    keep(key, line);
    form.reset();
    say(form, "");
    enqueue(key, line, reach);
  });
}

function enqueue(key, line, reach) {
  const fields = new URLSearchParams(line.body);
  const box = form.elements.text;
  const stop = new AbortController();
  const status = element("span", { className: "aside", textContent: msg("queued") });
  const row = element("li", { hidden: true });
  let underWay = false;

  function show(words) {
    if (words && status.textContent !== words) status.textContent = words;
    if (row.hidden && row.isConnected) steadily(() => (row.hidden = false));
  }

  function drop() {
    stored()?.removeItem(key);
    steadily(() => row.remove());
  }

  function takeBack(why) {
    stop.abort();
    drop();
    box.value = [fields.get("text"), box.value].filter(Boolean).join(" ");
    say(form, why);
  }

  function refuse(why) {
    keep(key, { ...line, refused: why });
    row.className = "refused";
    row.append(linkButton(msg("discard"), drop));
    show(msg("not-sent", { problem: why }));
  }

  async function send() {
    if (stop.signal.aborted) return;
    underWay = true;
    status.textContent = msg("sending");
    const answer = await insist(line.url, fields, stop.signal, show);
    underWay = false;
    if (!answer) return;
    if (answer.status < 400) {
      drop();
      reach(answer.entry);
    } else if (row.hidden && !row.nextSibling && !box.value && answer.status !== 401) {
      takeBack(answer.error);
    } else {
      // Its writer has moved on, or a lost seat is about to reload the page.
      refuse(answer.error);
    }
  }

  const back = linkButton(msg("take-back"), () => takeBack(underWay ? msg("maybe-sent") : ""));
  row.append(element("p", { className: "words", textContent: fields.get("text") }), status, back);
  list.append(row);
  if (line.refused) return refuse(line.refused);
  setTimeout(show, SLOW);
  queue = queue.then(send, send);
}

function keep(key, line) {
  try {
    stored()?.setItem(key, JSON.stringify(line));
  } catch {
    // With no room to keep it, a line still lasts as long as the page.
  }
}
