// Says what the picked card stands to win or lose. `data-stakes` holds the sentence.

const HIGHEST_CARD = 10;

addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.name !== "card") return;
  const line = target.form?.querySelector("[data-stakes]");
  if (!(line instanceof HTMLElement)) return;
  const card = Number(target.value);
  const [gain, loss, isHigher] = [`+${card}`, `−${card}`, card > Number(line.dataset.against)];
  /** @type {Record<string, string | number>} */
  const values = { card, high: isHigher ? gain : loss, low: isHigher ? loss : gain, below: card - 1, above: HIGHEST_CARD - card };
  line.textContent = (line.dataset.stakes ?? "").replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
});
