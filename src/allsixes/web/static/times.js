// Times, in the reader's own zone and language.

import { msg } from "./messages.js";

const UNITS = [["day", 1440], ["hour", 60], ["minute", 1]];
// The page's language, as the reader's own region writes it.
const { lang } = document.documentElement;
const locale = navigator.languages.find((each) => each.split("-")[0] === lang.split("-")[0]) ?? lang;

export function showTimes(root = document) {
  for (const time of root.querySelectorAll("time:empty, time[data-since], time[data-day]")) {
    const when = new Date(time.dateTime);
    const words = ("since" in time.dataset ? since : "day" in time.dataset ? date : clock)(when);
    if (time.textContent !== words) time.textContent = words;
  }
}

const date = (when) => when.toLocaleDateString(locale, { dateStyle: "full" });

function clock(when) {
  const today = when.toDateString() === new Date().toDateString();
  const day = today ? {} : { day: "numeric", month: "short" };
  return when.toLocaleString(locale, { ...day, hour: "numeric", minute: "2-digit" });
}

function since(when) {
  const minutes = (Date.now() - when) / 60000;
  const [unit, size] = UNITS.find((each) => minutes >= each[1]) ?? [];
  if (!unit) return msg("just-now");
  return new Intl.RelativeTimeFormat(locale, { style: "narrow" }).format(-Math.floor(minutes / size), unit);
}
