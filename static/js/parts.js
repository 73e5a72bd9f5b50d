// Brings a page up to date one part at a time, so that what has not changed neither flickers nor
// plays its animation again. A part has `data-part`, and a row of a list has `data-key`.

const MOVE = { duration: 450, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };

/**
 * Each element's HTML as the server sent it, since scripts change clocks and classes.
 * @type {WeakMap<Element, string>}
 */
const sources = new WeakMap();

/** @param {Element} root */
export function rememberParts(root) {
  for (const part of [root, ...root.querySelectorAll("[data-part]")]) sources.set(part, part.outerHTML);
}

/**
 * @param {Element} part
 * @param {Element} fresh The same part of a newer page.
 */
export function updatePart(part, fresh) {
  const source = fresh.outerHTML;
  if (sources.get(part) === source) return;
  const hasParts = fresh.querySelector("[data-part]") !== null;
  // Whoever is typing or answering a question is left to finish.
  if (!hasParts && part.querySelector("details[open], input:focus")) return;
  for (const name of part.getAttributeNames()) if (!fresh.hasAttribute(name)) part.removeAttribute(name);
  for (const { name, value } of fresh.attributes) part.setAttribute(name, value);
  if (hasParts) updateChildren(part, fresh);
  else replaceContent(part, fresh);
  sources.set(part, source);
}

/** @param {Element} element */
const identify = (element) => element.getAttribute("data-part") ?? `${element.tagName}.${element.className}`;

/**
 * @param {Element} part
 * @param {Element} fresh
 */
function updateChildren(part, fresh) {
  const wanted = new Map([...fresh.children].map((child) => [identify(child), child]));
  for (const gone of [...part.children].filter((child) => !wanted.has(identify(child)))) gone.remove();
  let next = part.firstElementChild;
  for (const [name, child] of wanted) {
    if (next && identify(next) === name) {
      updatePart(next, child);
      next = next.nextElementSibling;
    } else {
      rememberParts(child);
      part.insertBefore(child, next);
    }
  }
  while (next) {
    const spare = next;
    next = next.nextElementSibling;
    spare.remove();
  }
}

/** @param {Element} list */
const rowsOf = (list) => [...list.querySelectorAll("[data-key]")];

/**
 * Rows glide from where they were. A new one gets the class `new`, and one with more points `scored`.
 * @param {Element} part
 * @param {Element} fresh
 */
function replaceContent(part, fresh) {
  const before = new Map(rowsOf(part).map((row) => [row.getAttribute("data-key"), { row, box: row.getBoundingClientRect() }]));
  const focusedId = part.contains(document.activeElement) && document.activeElement?.id;
  part.replaceChildren(...fresh.childNodes);
  if (focusedId) document.getElementById(focusedId)?.focus({ preventScroll: true });

  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (const { row, box } of rowsOf(part).map((each) => ({ row: each, box: each.getBoundingClientRect() }))) {
    const old = before.get(row.getAttribute("data-key"));
    row.classList.toggle("new", !old);
    if (!old) continue;
    row.classList.toggle("scored", old.row.getAttribute("data-points") !== row.getAttribute("data-points"));
    const [x, y] = [old.box.x - box.x, old.box.y - box.y];
    if (!still && (x || y)) row.animate({ transform: [`translate(${x}px, ${y}px)`, "none"] }, MOVE);
  }
}
