// Sound and vibration, for a device that has turned them on. The sounds are made here, not fetched.

import { stored } from "./stored.js";

const MOST_CLICKS = 8;
let audio;

const on = (name) => stored()?.getItem(`feel ${name}`) === "true";

export function startFeel() {
  document.addEventListener("change", ({ target }) => {
    const name = target.dataset.feel;
    if (!name) return;
    stored()?.setItem(`feel ${name}`, target.checked);
    wake();
    if (name === "sound") rattle(3);
    else buzz(3);
  });
  // Browsers stay silent until a person has touched the page.
  for (const type of ["click", "keydown"]) addEventListener(type, wake);
  showFeel();
}

export function showFeel() {
  for (const box of document.querySelectorAll("[data-feel]")) {
    box.checked = on(box.dataset.feel);
    // An iPhone has no way to.
    if (box.dataset.feel === "vibration" && !navigator.vibrate) box.closest("label").hidden = true;
  }
}

// `elements` have just arrived.
export function feelDice(elements) {
  const count = (some) => some.reduce((sum, each) => sum + each.querySelectorAll(".face").length, 0);
  rattle(count(elements));
  buzz(count(elements.filter((each) => each.matches("[data-yours]"))));
}

export function feelPrompt() {
  [660, 880].forEach((pitch, at) => tone("sine", pitch, at * 0.12, 0.3, 0.12));
  if (on("vibration")) navigator.vibrate?.([80, 60, 80]);
}

function wake() {
  if (on("sound")) (audio ??= new AudioContext()).resume();
}

// Each die strikes the table, then bounces twice, sooner and softer each time.
function rattle(dice) {
  for (let die = 0; die < Math.min(dice, MOST_CLICKS); die++) {
    const [start, pitch] = [Math.random() * 0.15, 1400 + Math.random() * 1400];
    [0, 0.16, 0.26].forEach((at, bounce) => tone("triangle", pitch, start + at, 0.025, 0.25 / (1 + 2 * bounce)));
  }
}

function buzz(dice) {
  if (dice && on("vibration")) navigator.vibrate?.([15, 110, 12, 70, 10]);
}

function tone(type, frequency, delay, length, loudness) {
  if (!(on("sound") && audio)) return;
  const start = audio.currentTime + delay;
  const source = new OscillatorNode(audio, { type, frequency });
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(loudness, start).exponentialRampToValueAtTime(0.001, start + length);
  source.connect(volume).connect(audio.destination);
  source.start(start);
  source.stop(start + length);
}
