// The big screen's music: one loop of four chords, which gains parts and speed with its intensity.

import { playNote } from "./tones.js";

/** The roots of A minor, F, C and G, each with the third of its chord. */
const CHORDS = [{ root: -12, third: 3 }, { root: -16, third: 4 }, { root: -9, third: 4 }, { root: -14, third: 4 }];
const STEPS_A_CHORD = 16;
/** A hidden tab's timers fire only once a second. */
const SCHEDULED_SECONDS = 1.2;

/**
 * The notes that start on one sixteenth of the loop.
 * @param {number} step
 * @param {number} intensity From 1 to 5.
 * @returns {Omit<import("./tones.js").Note, "at">[]}
 */
function notesOn(step, intensity) {
  const { root, third } = CHORDS[Math.floor(step / STEPS_A_CHORD) % CHORDS.length] ?? { root: 0, third: 0 };
  const chord = [root + 12, root + 12 + third, root + 19, root + 24];
  const beat = step % STEPS_A_CHORD;
  const notes = [];
  if (beat === 0) notes.push(...chord.slice(0, 3).map((pitch) => ({ pitch: pitch - 12, seconds: 2.4, volume: 0.04 })));
  if (beat % (intensity >= 3 ? 2 : 8) === 0) notes.push({ pitch: root - 12, seconds: 0.3, volume: 0.16 });
  if (intensity >= 2 && beat % (intensity >= 4 ? 1 : 2) === 0) {
    notes.push({ pitch: chord[(beat >> (intensity >= 4 ? 0 : 1)) % chord.length] ?? 0, seconds: 0.2, volume: 0.05 });
  }
  if (intensity >= 5 && [0, 3, 6, 10].includes(beat)) notes.push({ pitch: root + 36, seconds: 0.25, volume: 0.05 });
  return notes;
}

/**
 * Plays until `audio` is closed.
 * @param {AudioContext} audio
 * @param {() => number} readIntensity It is 0 for silence.
 */
export function playMusic(audio, readIntensity) {
  let [step, at] = [0, 0];
  const timer = setInterval(() => {
    if (audio.state === "closed") return clearInterval(timer);
    const intensity = readIntensity();
    const beatsAMinute = 84 + 10 * intensity;
    for (at = Math.max(at, audio.currentTime); at < audio.currentTime + SCHEDULED_SECONDS; at += 15 / beatsAMinute) {
      if (intensity > 0) for (const note of notesOn(step++, intensity)) playNote(audio, { ...note, at });
    }
  }, 200);
}
