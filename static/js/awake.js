// Keeps the screen on while the page is in view. Browsers allow it only on HTTPS and localhost.

export function keepAwake() {
  // The browser lets go of the lock whenever the page is hidden, and may refuse it to save power.
  // oxlint-disable-next-line compat/compat -- An older phone only dims its screen.
  const request = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", request);
  // Safari grants it only after a touch.
  addEventListener("pointerup", request, { once: true });
  request();
}
