// A picture that is chosen, dropped or pasted goes to the picker that is in view.

import { say } from "./forms.js";
import { msg } from "./messages.js";

const waiting = new WeakMap(); // For each form that isn't saved yet, its file.
const picker = () => document.querySelector("[data-picture]");

// `added` is given the entry.
export function takePictures(added) {
  const take = async (file, event) => {
    const place = picker();
    if (!(file && place)) return;
    event.preventDefault();
    const [form, status] = [place.closest("form"), place.querySelector("[role=status]")];
    const megabytes = Number(place.dataset.most);
    if (file.size > megabytes * 1024 * 1024) return say(form, msg("picture-too-large", { most: megabytes }));
    say(form, "");
    if (place.dataset.picture) return added((await send(place, file)).entry);
    waiting.set(form, file);
    status.textContent = msg("picture-waits", { name: file.name });
  };
  document.addEventListener("change", (event) => {
    if (!event.target.matches("[data-picture] input")) return;
    take(event.target.files[0], event);
    event.target.value = "";
  });
  // A word processor puts a picture of the words on the clipboard beside them.
  document.addEventListener("paste", (event) => {
    const words = event.clipboardData.getData("text/plain") && event.target.matches?.("input, textarea");
    if (!words) take(event.clipboardData.files[0], event);
  });
  document.addEventListener("drop", (event) => take(event.dataTransfer.files[0], event));
  document.addEventListener("dragover", (event) => {
    if (picker() && [...event.dataTransfer.items].some((item) => item.kind === "file")) event.preventDefault();
  });
}

// Once `form` is saved, its file goes to the picker of the page that it made.
export async function sendWaiting(form) {
  if (waiting.has(form) && picker()?.dataset.picture) return (await send(picker(), waiting.get(form))).entry;
}

async function send(place, file) {
  const status = place.querySelector("[role=status]");
  const idle = (status.dataset.idle ??= status.textContent);
  status.textContent = msg("sending-picture");
  const request = { method: "POST", body: file, headers: { "X-Requested-With": "fetch" } };
  const answer = await fetch(place.dataset.picture, request)
    .then((response) => response.json())
    .catch(() => ({ error: msg("picture-lost") }));
  status.textContent = idle;
  if (answer.error && place.isConnected) say(place.closest("form"), answer.error);
  return answer;
}
