// Talking to the server.

import { msg } from "./messages.js";
import { noteRelease } from "./release.js";

const PATIENCE = 12000;
const RETRIES = [300, 700, 1500, 2000, 3000];

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Gives the JSON answer with its status, or throws if none came.
export async function ask(url, body) {
  const control = new AbortController();
  const timer = setTimeout(() => control.abort(), PATIENCE);
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      body,
      headers: { "X-Requested-With": "fetch" },
      signal: control.signal,
    });
    noteRelease(response.headers.get("x-allsixes-release"));
    return { ...(await response.json()), status: response.status };
  } finally {
    clearTimeout(timer);
  }
}

// Sends one request until the table takes it or refuses it. Its id makes it happen once, and
// only an answer can say whether it has. Gives null once `stop` is aborted.
export function insist(url, fields, stop, trouble) {
  const stopped = new Promise((resolve) => stop.addEventListener("abort", () => resolve(null)));
  const trying = async () => {
    for (let tries = 0; !stop.aborted; tries++) {
      const answer = await ask(url, fields).catch(() => null);
      // A server that is busy or unwell says nothing of an earlier try.
      if (answer && answer.status < 500 && answer.status !== 429) return answer;
      if (!stop.aborted) trouble(msg("retrying", { problem: answer?.error ?? msg("no-answer") }));
      await pause(RETRIES[Math.min(tries, RETRIES.length - 1)]);
    }
  };
  return Promise.race([stopped, trying()]);
}

// crypto.randomUUID needs a secure context, and a phone on the local network isn't one.
export function requestId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export const isChoice = (field) => field.matches("[type=radio], [type=checkbox]");

export const actionOf = (form, button) =>
  button?.getAttribute("formaction") ?? (form.getAttribute("action") || location.href);

// A prompt can borrow what is picked on the sheet, which belongs to the roll form.
export function controlsOf(form) {
  const names = form.dataset.borrows?.split(" ") ?? [];
  const lender = document.getElementById(form.dataset.from);
  return [...form.elements, ...[...(lender?.elements ?? [])].filter((field) => names.includes(field.name))];
}

export function fieldsOf(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  for (const field of controlsOf(form)) {
    if (field.form !== form && field.checked) fields.append(field.name, field.value);
  }
  if (button?.name) fields.set(button.name, button.value);
  return fields;
}
