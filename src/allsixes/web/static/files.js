// Sends a chosen file just as it is, and shows the report of what came of it.

import { msg } from "./messages.js";
import { parse } from "./morph.js";

export function uploadFiles() {
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.dataset.upload) return;
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    const name = new URLSearchParams({ name: form.querySelector("[name=name]")?.value ?? "" });
    const file = form.querySelector("[type=file]").files[0];
    const output = form.querySelector("[data-output]");
    form.setAttribute("aria-busy", "true");
    output.replaceChildren(msg("importing"));
    const answer = await send(`${form.dataset.upload}?${name}`, file, Number(form.dataset.most));
    form.removeAttribute("aria-busy");
    form.querySelector(".problem").textContent = answer.error ?? "";
    output.replaceChildren(parse(answer.html ?? ""));
    if (answer.html) form.reset();
  });
}

async function send(url, file, megabytes) {
  if (file.size > megabytes * 1024 * 1024) {
    return { error: msg("too-large", { most: megabytes }) };
  }
  try {
    const headers = { "X-Requested-With": "fetch" };
    return await (await fetch(url, { method: "POST", body: file, headers })).json();
  } catch {
    return { error: msg("maybe-imported") };
  }
}
