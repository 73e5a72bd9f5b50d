// Shows the progress of a backup's upload, and keeps the chosen file after a refusal.

import { createAlert } from "./patch.js";

const form = document.querySelector("#upload");
if (form instanceof HTMLFormElement) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send(form);
  });
}

/** @param {HTMLFormElement} upload */
function send(upload) {
  const [fields, { dataset }] = [new FormData(upload), upload];
  const file = fields.get("file");
  if (file instanceof File && file.size > Number(dataset.gigabytes) * 1e9) return refuse(upload, dataset.tooLarge);

  // `fetch` cannot tell how much it has sent.
  const request = new XMLHttpRequest();
  request.upload.addEventListener("progress", ({ loaded, total }) => showProgress(upload, dataset.sending, loaded / total));
  request.upload.addEventListener("load", () => showProgress(upload, dataset.checking));
  request.addEventListener("loadend", () => {
    const page = request.responseXML?.querySelector("main");
    const alert = page?.querySelector(".alert");
    if (!page || alert) return refuse(upload, alert?.textContent ?? dataset.cutOff);
    document.title = page.ownerDocument.title;
    document.querySelector("main")?.replaceChildren(...page.childNodes);
    scrollTo(0, 0);
    document.querySelector("h1")?.focus();
  });
  request.open("POST", upload.action);
  request.responseType = "document";
  upload.querySelector(".alert")?.remove();
  showProgress(upload, dataset.sending, 0);
  request.send(fields);
}

/**
 * @param {HTMLFormElement} upload
 * @param {string | undefined} step Without one, the form can be sent again.
 * @param {number} [share] How much of the step is done, if that is known.
 */
function showProgress(upload, step, share) {
  upload.querySelector("button")?.toggleAttribute("disabled", Boolean(step));
  upload.querySelector("#upload-progress")?.toggleAttribute("hidden", !step);
  const [status, bar] = [upload.querySelector("[role=status]"), upload.querySelector("progress")];
  if (status && status.textContent !== step) status.textContent = step ?? "";
  if (share === undefined) bar?.removeAttribute("value");
  else bar?.setAttribute("value", String(share));
}

/**
 * @param {HTMLFormElement} upload
 * @param {string | undefined} why
 */
function refuse(upload, why) {
  const alert = createAlert(why);
  showProgress(upload, undefined);
  upload.querySelector(".alert")?.remove();
  upload.querySelector("h2")?.after(alert);
  alert.scrollIntoView({ block: "center" });
}
