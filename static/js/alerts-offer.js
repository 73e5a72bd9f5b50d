// The offer of alerts, on a page where the player waits for someone else. It never asks the browser
// for anything: it only leads to the page of alerts.

const STORAGE_KEY = "alerts-offer-answered";

/**
 * Stops the offer for as long as this login lasts. A device's alerts last just as long.
 * @param {string | undefined} login
 */
export function markOfferAnswered(login = "") {
  try {
    localStorage.setItem(STORAGE_KEY, login);
  } catch {
    // A browser that refuses storage is never shown the offer.
  }
}

/** @param {string | undefined} login */
function shouldOffer(login) {
  // oxlint-disable-next-line compat/compat -- An iPhone without it is told about the home screen.
  const isBlocked = window.Notification?.permission === "denied";
  try {
    return isSecureContext && !isBlocked && localStorage.getItem(STORAGE_KEY) !== login;
  } catch {
    return false;
  }
}

const offer = document.getElementById("alerts-offer");
if (offer && shouldOffer(offer.dataset.login)) {
  offer.hidden = false;
  offer.querySelector("button")?.addEventListener("click", () => {
    markOfferAnswered(offer.dataset.login);
    offer.hidden = true;
  });
}
