// Counts down each element that has `data-countdown`, from the seconds that this holds.

/** @type {WeakMap<Element, number>} */
const ends = new WeakMap();

setInterval(() => {
  for (const element of document.querySelectorAll("[data-countdown]")) {
    const end = ends.get(element) ?? performance.now() + Number(element.getAttribute("data-countdown")) * 1000;
    ends.set(element, end);
    const left = String(Math.max(0, Math.ceil((end - performance.now()) / 1000)));
    if (element.textContent !== left) element.textContent = left;
  }
}, 250);
