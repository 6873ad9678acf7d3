// Keeps the page up to date. All news is "what came after entry N": the socket brings it, and
// without one, or after sleep, the page asks for it.

import { msg } from "./messages.js";
import { ask } from "./requests.js";

const SILENCE = 40000; // The server sends a heartbeat every 15 seconds.
const POLL = 2000;
const TRUST = 400; // How long the socket has to bring an entry that is known to exist.
const NO_ENTRIES = { feed: "", changed: "", said: [], restart: false };

// Gives a function that waits until an entry is shown, or with none until all news is.
export function goLive(main, show) {
  const status = document.getElementById("connection") ?? {};
  const shown = new EventTarget();
  let number = Number(main.dataset.number);
  let socket = null;
  let heard = 0;
  let behind = false;
  let fetching = null;
  let next = null;

  function report(reached) {
    const words = reached ? msg("live-now") : msg("offline");
    if (status.textContent !== words) status.textContent = words;
    status.className = reached ? "live" : "offline";
    behind = !reached;
  }

  // The socket and a request can cross, and then the later one starts from the wrong entry.
  function accept(news) {
    report(true);
    if (news.after === number) {
      number = news.number;
      show(news);
      shown.dispatchEvent(new Event("news"));
    } else if (news.number === number) {
      show({ ...news, ...NO_ENTRIES });
    } else if (news.number > number || news.restart) {
      catchUp();
    }
  }

  async function fetchNews() {
    // The server may have been restarted meanwhile, with other pages or another database.
    const news = await ask(`${main.dataset.live}?after=${number}${behind ? "&whole=true" : ""}`).catch(() => ({}));
    if (news.status === 200) accept(news);
    // A form under way may be what ended this seat, and it knows better where to go next.
    else if (news.status === 401 && !document.querySelector("form[aria-busy]")) location.reload();
    else report(false);
  }

  // One request at a time, and one more after it if anyone asked meanwhile.
  function catchUp() {
    if (!fetching) return (fetching = fetchNews().finally(() => (fetching = null)));
    next ??= fetching.catch(console.error).then(() => ((next = null), catchUp()));
    return next;
  }

  async function reach(entry) {
    if (entry > number && socket?.readyState === WebSocket.OPEN) {
      await new Promise((resolve) => {
        shown.addEventListener("news", resolve, { once: true });
        setTimeout(resolve, TRUST);
      });
    }
    if (!(entry <= number)) await catchUp();
  }

  function connect() {
    const url = new URL(main.dataset.socket, location.origin.replace("http", "ws"));
    url.searchParams.set("after", number);
    const mine = new WebSocket(url);
    socket = mine;
    heard = Date.now();
    mine.onmessage = (event) => {
      const news = JSON.parse(event.data);
      heard = Date.now();
      if ("number" in news) accept(news);
    };
    mine.onclose = () => {
      if (socket !== mine) return;
      socket = null;
      catchUp();
    };
  }

  function tick() {
    if (socket && Date.now() - heard > SILENCE) hangUp();
    if (behind || socket?.readyState !== WebSocket.OPEN) catchUp();
    if (!socket) connect();
  }

  function hangUp() {
    const old = socket;
    socket = null;
    old?.close();
  }

  function wake() {
    if (document.hidden) return;
    catchUp();
    tick();
  }

  connect();
  setInterval(tick, POLL);
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => (hangUp(), report(false)));
  return reach;
}
