// The page of alerts: finds out whether this browser can get them, and subscribes it.

/* oxlint-disable compat/compat -- `findState` checks for push before anything else uses it. */

import { markAlertsOn, markOfferDeclined } from "./alerts-offer.js";
import { PATIENCE_MS } from "./request.js";

/** @typedef {"on" | "off" | "asking" | "failed" | "blocked" | "insecure" | "needs-home-screen" | "unsupported"} State */

const panel = document.getElementById("this-device");
const form = panel?.querySelector("form");
if (panel && form) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (panel.dataset.state !== "asking") turnOn(panel, form);
  });
  findState(panel).then((state) => show(panel, state), () => show(panel, "unsupported"));
}
// Someone who has come this far needs no further offer.
if (panel && "registered" in panel.dataset) markAlertsOn();
else markOfferDeclined(panel?.dataset.login);

// Whoever picks an hour means to use it.
for (const hour of document.querySelectorAll("#quiet-hours select")) {
  hour.addEventListener("change", () => {
    const quiet = document.querySelector("[name=quiet]");
    if (quiet instanceof HTMLInputElement) quiet.checked = true;
  });
}

/**
 * @param {HTMLElement} panel
 * @returns {Promise<State>}
 */
async function findState(panel) {
  if (!isSecureContext) return "insecure";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    // An iPad says that it is a Mac, but no Mac has a touch screen.
    const isIos = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
    return isIos && !matchMedia("(display-mode: standalone)").matches ? "needs-home-screen" : "unsupported";
  }
  if (Notification.permission === "denied") return "blocked";
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = await registration?.pushManager.getSubscription();
  return subscription && "registered" in panel.dataset ? "on" : "off";
}

/**
 * @param {HTMLElement} panel
 * @param {HTMLFormElement} form
 */
async function turnOn(panel, form) {
  show(panel, "asking");
  try {
    // Safari asks only if this is the first thing that the tap does.
    const permission = await Notification.requestPermission();
    if (permission !== "granted") return show(panel, permission === "denied" ? "blocked" : "off");
    const subscription = await withinPatience(subscribe(panel.dataset.key));
    for (const [name, value] of Object.entries({ endpoint: subscription.endpoint, ...subscription.toJSON().keys })) {
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    markAlertsOn();
    form.submit();
  } catch {
    show(panel, "failed");
  }
}

/** @param {string | undefined} applicationServerKey */
async function subscribe(applicationServerKey) {
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier subscription may have expired, or have been made with another key.
  await (await pushManager.getSubscription())?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

/**
 * A browser that cannot reach its push service may never answer.
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
function withinPatience(work) {
  return Promise.race([work, new Promise((_, giveUp) => setTimeout(giveUp, PATIENCE_MS))]);
}

/**
 * @param {HTMLElement} panel
 * @param {State} state
 */
function show(panel, state) {
  panel.dataset.state = state;
  for (const part of panel.querySelectorAll("[data-when]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-when~="${state}"]`));
  }
}
