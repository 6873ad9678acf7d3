// The scripts' sentences. The server words them, in script_messages.html.

const worded = document.getElementById("messages");

export const msg = (key, values = {}) =>
  worded.getAttribute(`data-${key}`).replace(/\{(\w+)\}/g, (_, name) => values[name]);
