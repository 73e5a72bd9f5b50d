// The big screen: its sounds, how far its music has built, and its two buttons.

import { keepAwake } from "./awake.js";
import { keepLive } from "./live.js";
import { playMusic } from "./music.js";
import { onPatch } from "./patch.js";
import { playTune } from "./tones.js";
import { secondsLeft } from "./tournament-clock.js";

const TUNES = {
  arrival: [7, 12],
  callout: [12, 15, 19, 24],
  result: [10],
  attack: [-5],
  reveal: [3, 7, 15],
  tick: [19],
  phase: [3, 7, 10, 15],
  champion: [3, 3, 3, 10, 10, 7, 10, 15, 15, 19, 22, 27],
};
const CONTROLS_SHOWN_MS = 4000;

const root = /** @type {HTMLElement} */ (document.getElementById("tournament"));
/** @type {AudioContext | null} */
let audio = null;

/** @param {number[]} tune */
function play(tune) {
  if (audio) playTune(audio, tune);
}

/** The music builds through the arena, and again through the final. */
function intensity() {
  if (root.querySelector("[data-part=held]") || document.body.matches(".disconnected")) return 0;
  const share = secondsLeft() / (60 * Number(root.dataset.minutes));
  switch (root.dataset.phase) {
    case "LOBBY":
      return 1;
    case "RUNNING":
      return secondsLeft() <= 60 ? 4 : share < 0.5 ? 3 : 2;
    case "FINAL":
      return root.querySelector(".deciding") ? 5 : root.querySelector(".bracket li:last-child.featured") ? 4 : 3;
    default:
      return 0;
  }
}

/** What is on the screen, by the tune that a change of it plays. The first change wins. */
function look() {
  /** @param {string} selector */
  const first = (selector) => root.querySelector(selector)?.getAttribute("data-key");
  return [
    { tune: root.dataset.phase === "FINISHED" ? TUNES.champion : TUNES.phase, value: root.dataset.phase },
    { tune: TUNES.arrival, value: first(".arrivals li") },
    { tune: root.querySelector(".called-out") ? TUNES.callout : [], value: root.querySelector(".called-out")?.textContent },
    { tune: TUNES.result, value: first(".ticker li") },
    { tune: TUNES.reveal, value: root.querySelectorAll("[data-moves='2']").length },
    { tune: TUNES.attack, value: root.querySelectorAll("[data-moves='1']").length },
  ];
}

onPatch(() => {
  const before = look();
  return () => play(look().find(({ value }, index) => value !== before[index]?.value)?.tune ?? []);
});
keepAwake();
keepLive();

setInterval(() => {
  if (root.dataset.phase === "RUNNING" && secondsLeft() > 0 && secondsLeft() <= 10) play(TUNES.tick);
}, 1000);

// A browser plays sound only after a click, so it starts switched off.
const soundButton = document.getElementById("sound");
soundButton?.addEventListener("click", () => {
  audio?.close();
  audio = audio ? null : new AudioContext();
  soundButton.setAttribute("aria-pressed", String(audio !== null));
  if (audio) playMusic(audio, intensity);
});

const fullScreenButton = document.getElementById("full-screen");
// oxlint-disable-next-line compat/compat -- An iPhone has no full screen, and so gets no button.
fullScreenButton?.toggleAttribute("hidden", !document.fullscreenEnabled);
fullScreenButton?.addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
});

let hiding = 0;
function showControls() {
  document.body.classList.remove("unattended");
  clearTimeout(hiding);
  hiding = setTimeout(() => document.body.classList.add("unattended"), CONTROLS_SHOWN_MS);
}
for (const event of ["pointermove", "pointerdown", "keydown"]) addEventListener(event, showControls);
showControls();
