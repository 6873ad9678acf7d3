// Nobody can scroll a television. Each frame gets the largest text at which all of it shows, and
// what can't show at the smallest is dealt into pages that turn by themselves.

import { stored } from "./stored.js";

const LEAST = 1; // In rem, which the styles make a 45th of the height.
const PAGED = 1.25;
const STEPS = 7;
const TWO_COLUMNS_BELOW = 1.9;
const MS_PER_LETTER = 55;
const ONWARD = document.dir === "rtl" ? 1 : -1;
const DWELL = [7000, 45000];

function keepFitted(frame) {
  const [view, flow, content, leaf] = [".window", ".flow", ".flow > div", ".leaf"].map((each) => frame.querySelector(each));
  const most = Number(frame.dataset.most);
  let [page, pages, stride, timer] = [0, 1, 0, null];

  const setSize = (size) => flow.style.setProperty("font-size", `${size}rem`);
  const gap = () => parseFloat(getComputedStyle(flow).columnGap);
  // By width, since Safari makes no further columns from a count of one.
  const setColumns = (count) => flow.style.setProperty("column-width", `${(view.clientWidth + gap()) / count - gap() - 1}px`);

  // Tumbling dice would count towards a scroll size, so this reads the layout's own.
  function fits(size) {
    setSize(size);
    return flow.offsetHeight <= view.clientHeight;
  }

  function largest() {
    if (fits(most)) return most;
    if (!fits(LEAST)) return null;
    let [low, high] = [LEAST, most];
    for (let step = 0; step < STEPS; step++) {
      const size = (low + high) / 2;
      if (fits(size)) low = size;
      else high = size;
    }
    return low;
  }

  function fit() {
    frame.classList.remove("paged");
    flow.style.removeProperty("column-width");
    leaf.hidden = true;
    pages = 1;
    const prose = content.querySelector(".telling") && view.clientWidth > view.clientHeight;
    let size = largest();
    // Long lines of small type are hard to follow from a sofa.
    if (prose && size < TWO_COLUMNS_BELOW) {
      setColumns(2);
      const divided = largest();
      if (divided) size = divided;
      else flow.style.removeProperty("column-width");
    }
    if (size) setSize(size);
    else if (view.clientWidth) deal(prose ? 2 : 1);
    turnTo(Math.min(page, pages - 1));
  }

  function deal(columns) {
    frame.classList.add("paged");
    leaf.hidden = false;
    setSize(most > 2 * PAGED ? PAGED : LEAST);
    setColumns(columns);
    stride = flow.getBoundingClientRect().width + gap();
    pages = Math.ceil((content.getBoundingClientRect().width + gap()) / stride - 0.01);
  }

  function turnTo(wanted) {
    page = wanted % pages;
    flow.style.setProperty("translate", page ? `${page * stride * ONWARD}px` : "none");
    leaf.textContent = leaf.dataset.words.replace("{0}", page + 1).replace("{1}", pages);
    clearTimeout(timer);
    if (pages === 1) return;
    const reading = (content.textContent.replace(/\s+/g, " ").length / pages) * MS_PER_LETTER;
    timer = setTimeout(() => turnTo(page + 1), Math.min(Math.max(reading, DWELL[0]), DWELL[1]));
  }

  leaf.addEventListener("click", () => turnTo(page + 1));
  new MutationObserver(() => ((page = 0), fit())).observe(content, { subtree: true, childList: true, characterData: true, attributes: true });
  new ResizeObserver(fit).observe(frame);
}

document.querySelectorAll(".frame").forEach(keepFitted);

const code = document.getElementById("show-code");
const key = `no-code ${location.pathname}`;
code.checked = stored()?.getItem(key) !== "true";
code.addEventListener("change", () => stored()?.setItem(key, !code.checked));
