// Narrows the shield of `9-tap-shield.css` to the spot of the last tap, so that taps elsewhere work
// at once. The spot stays shielded for half a second, on this page and again once the next one
// is drawn, however long that takes.

/** @typedef {{ at: number, x: number, y: number }} Tap */

const STORAGE_KEY = "last-tap";
/** As long as the shield's animation. */
const SHIELD_MS = 500;
/** How far the second tap of a double tap may land from the first. */
const REACH_PIXELS = 32;

const root = document.documentElement;
/** @type {Tap | null} */
let lastTap = null;
let timer = 0;

export function shieldSecondTaps() {
  try {
    /** @type {Tap | null} */
    const tap = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null");
    sessionStorage.removeItem(STORAGE_KEY);
    // Only a tap that came just before this page was asked for can have led here.
    const ledHere = tap && Math.abs(performance.timeOrigin - tap.at) < SHIELD_MS;
    shield(ledHere ? { ...tap, at: Date.now() } : null);
  } catch {
    // With storage blocked the last page's tap is unknown, so the whole page stays shielded.
  }
  addEventListener("click", onClick, { capture: true });
  // A tap beside a panel lands on the shield, and closes the panel before its click is sent.
  addEventListener("pointerup", (event) => {
    if (event.target === root && !isSecondTap(event)) remember(event);
  });
}

/** Gives a function that shields the spot again, if a tap has only just sent a form. */
export function keepLastTap() {
  const tap = lastTap && millisecondsLeft(lastTap) > 0 ? lastTap : null;
  return () => tap && shield({ ...tap, at: Date.now() });
}

/** @param {MouseEvent} event */
function onClick(event) {
  // A click that comes from the keyboard or from a script counts no taps.
  if (event.detail === 0) return;
  if (isSecondTap(event)) {
    // A browser may have chosen the click's target before the shield was in place.
    event.preventDefault();
    event.stopPropagation();
  } else if (event.target instanceof Element && event.target.closest("a, button, summary")) {
    // Fields are left out, since a double tap there selects a word and moves nothing.
    remember(event);
  }
}

/** @param {MouseEvent} event */
function isSecondTap({ clientX, clientY }) {
  if (!lastTap || millisecondsLeft(lastTap) === 0) return false;
  return Math.max(Math.abs(clientX - lastTap.x), Math.abs(clientY - lastTap.y)) < REACH_PIXELS;
}

/** @param {MouseEvent} event */
function remember({ clientX, clientY }) {
  const tap = { at: Date.now(), x: clientX, y: clientY };
  shield(tap);
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(tap));
  } catch {
    // The next page cannot read the storage either, and shields itself whole.
  }
}

/** @param {Tap | null} tap */
function shield(tap) {
  lastTap = tap;
  clearTimeout(timer);
  root.dataset.shield = "down";
  if (!tap || millisecondsLeft(tap) === 0) return;
  root.style.setProperty("--shield-left", `${tap.x - REACH_PIXELS}px`);
  root.style.setProperty("--shield-top", `${tap.y - REACH_PIXELS}px`);
  root.style.setProperty("--shield-size", `${2 * REACH_PIXELS}px`);
  root.dataset.shield = "up";
  timer = setTimeout(() => (root.dataset.shield = "down"), millisecondsLeft(tap));
}

/** @param {Tap} tap */
function millisecondsLeft({ at }) {
  const age = Date.now() - at;
  // The age is negative after the device's clock has been set back.
  return age >= 0 && age < SHIELD_MS ? SHIELD_MS - age : 0;
}
