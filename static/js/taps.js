// The next page can arrive between the two taps of a double tap, and has other things in that spot.

const KEY = "first-tap";
const WITHIN_MS = 500;
const WITHIN_PIXELS = 32;

export function ignoreSecondTaps() {
  /** @type {{ at: number, x: number, y: number } | null} */
  const first = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  sessionStorage.removeItem(KEY);

  /** @param {MouseEvent} event */
  function onClick(event) {
    const { clientX: x, clientY: y, detail: taps, target } = event;
    if (taps === 0) return;
    if (first && Date.now() - first.at < WITHIN_MS && Math.hypot(x - first.x, y - first.y) < WITHIN_PIXELS) {
      event.preventDefault();
    } else if (target instanceof Element && target.closest(".dock button")) {
      sessionStorage.setItem(KEY, JSON.stringify({ at: Date.now(), x, y }));
    }
  }
  addEventListener("click", onClick, { capture: true });
}
