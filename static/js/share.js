// The buttons under a link or a message to pass on. They stay hidden unless this browser can serve them.

import { onPatch } from "./patch.js";

function connect() {
  for (const share of document.querySelectorAll("[data-share-text]")) {
    const field = share.querySelector("textarea") ?? share.querySelector("input");
    const [send, copy] = share.querySelectorAll("button");
    if (!field || !send || !copy) continue;
    const text = share.getAttribute("data-share-text") ?? "";
    const url = share.getAttribute("data-share-address") ?? field.value;

    send.hidden = !("share" in navigator);
    // Closing the sheet rejects the promise, and is no failure.
    send.onclick = () => navigator.share({ text, url }).catch(() => {});

    copy.hidden = false;
    copy.classList.toggle("primary", send.hidden);
    copy.onclick = async () => {
      field.select();
      // The clipboard API needs HTTPS, and some in-app browsers refuse it even there.
      const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
      if (copied || document.execCommand("copy")) copy.textContent = copy.dataset.copy ?? "";
    };
  }
}

connect();
onPatch(() => connect);
