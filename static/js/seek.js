// Ends a seek as soon as its page is left or hidden, so that nobody is paired with an empty chair.

import { keepAwake } from "./awake.js";

keepAwake();

document.addEventListener("visibilitychange", () => {
  if (document.hidden && document.getElementById("seek")) navigator.sendBeacon("/bluff/seek/cancel");
});
