// The synthesiser behind every sound of the site. A pitch is in semitones above the A of 440 Hz.

/** @typedef {{ pitch: number, at: number, seconds: number, volume: number }} Note */

const NOTE_SECONDS = 0.11;

/**
 * @param {AudioContext} audio
 * @param {Note} note `at` is a time of `audio`.
 */
export function playNote(audio, { pitch, at, seconds, volume }) {
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: 440 * 2 ** (pitch / 12) });
  const envelope = new GainNode(audio, { gain: 0 });
  envelope.gain.setValueAtTime(0, at);
  envelope.gain.linearRampToValueAtTime(volume, at + 0.01);
  envelope.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  tone.connect(envelope).connect(audio.destination);
  tone.start(at);
  tone.stop(at + seconds);
}

/**
 * @param {AudioContext} audio
 * @param {number[]} pitches
 */
export function playTune(audio, pitches) {
  for (const [index, pitch] of pitches.entries()) {
    playNote(audio, { pitch, at: audio.currentTime + index * NOTE_SECONDS, seconds: 3 * NOTE_SECONDS, volume: 0.25 });
  }
}
