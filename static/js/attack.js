// The attack form's random salt.

import "./picker.js";
import { hex } from "./receipt.js";
import "./stakes.js";

const salt = document.querySelector("[data-unsalted]");
if (salt instanceof HTMLInputElement) {
  salt.value = hex(crypto.getRandomValues(new Uint8Array(16)));
}
