// A phone's sounds and vibration, behind one switch that the browser remembers. It starts off.
//
// A cue only ever follows what both players can see, so whoever sits nearby learns no secret from it.

import { onPatch } from "./patch.js";
import { playTune } from "./tones.js";

const STORAGE_KEY = "sound";
const CUES = {
  turn: { pitches: [7, 12], vibration: [60] },
  gain: { pitches: [3, 7, 15], vibration: [40, 40, 40] },
  drop: { pitches: [-2, -6], vibration: [150] },
  win: { pitches: [3, 7, 10, 15, 10, 15, 19], vibration: [60, 40, 60, 40, 200] },
  loss: { pitches: [-2, -3, -4, -9], vibration: [300] },
  draw: { pitches: [3, 3], vibration: [60, 60, 60] },
};

let isOn = false;
/**
 * There is none before the first tap.
 * @type {AudioContext | null}
 */
let audio = null;

try {
  isOn = localStorage.getItem(STORAGE_KEY) === "on";
} catch {
  // With storage blocked, the switch lasts as long as the page.
}
showSwitches();
onPatch(() => showSwitches);

addEventListener("click", ({ target }) => {
  const isSwitch = target instanceof Element && target.closest("[data-sound-switch]");
  if (isSwitch) flipSwitch();
  if (!isOn) return;
  audio ??= new AudioContext();
  // A phone suspends it while the screen is off.
  audio.resume();
  if (isSwitch) cue("turn");
});

/**
 * @param {keyof typeof CUES} name
 * @param {number} afterMs
 */
export function cue(name, afterMs = 0) {
  setTimeout(() => {
    if (!isOn || !audio || document.hidden) return;
    playTune(audio, CUES[name].pitches);
    // oxlint-disable-next-line compat/compat -- An iPhone cannot vibrate, and only sounds.
    navigator.vibrate?.(CUES[name].vibration);
  }, afterMs);
}

function flipSwitch() {
  isOn = !isOn;
  showSwitches();
  try {
    localStorage.setItem(STORAGE_KEY, isOn ? "on" : "off");
  } catch {
    // The switch works all the same.
  }
}

function showSwitches() {
  for (const button of document.querySelectorAll("[data-sound-switch]")) button.setAttribute("aria-pressed", String(isOn));
}
