// The offer of alerts, on a page where the player waits for someone else. It never asks the browser
// for anything: it only leads to the page of alerts.

import { onPatch } from "./patch.js";

/** Holds `TURNED_ON`, or the login that has turned the offer down. */
const STORAGE_KEY = "alerts-offer-answered";
const TURNED_ON = "on";

/**
 * Stops the offer for as long as this login lasts.
 * @param {string | undefined} login
 */
export function markOfferDeclined(login = "") {
  store(login);
}

/** Stops the offer for as long as the site has this device. */
export function markAlertsOn() {
  store(TURNED_ON);
}

/** @param {string} answer */
function store(answer) {
  try {
    localStorage.setItem(STORAGE_KEY, answer);
  } catch {
    // A browser that refuses storage is never shown the offer.
  }
}

/** @param {string | undefined} login */
async function shouldOffer(login) {
  // oxlint-disable-next-line compat/compat -- An iPhone without it is told about the home screen.
  if (!isSecureContext || window.Notification?.permission === "denied") return false;
  try {
    const answer = localStorage.getItem(STORAGE_KEY);
    if (answer !== TURNED_ON) return answer !== login;
    // The site drops a device when its push service says that the subscription has ended.
    const status = await (await fetch("/accounts/alerts/devices")).json();
    return !status.this_device;
  } catch {
    return false;
  }
}

async function showOffer() {
  const offer = document.getElementById("alerts-offer");
  const decline = offer?.querySelector("button");
  if (!offer || !decline || decline.onclick) return;
  decline.onclick = () => {
    markOfferDeclined(offer.dataset.login);
    offer.hidden = true;
  };
  offer.hidden = !(await shouldOffer(offer.dataset.login));
}

showOffer();
onPatch(() => showOffer);
