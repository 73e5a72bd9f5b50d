// A lesson on one shared tablet, from the pasted roster to the report, and then the next class.

import { join } from "node:path";
import jsQR from "jsqr";
import { audit, expect, test, violations } from "./support.js";
import { PATH, PATIENTLY, keepPlaying, tap } from "./tournament.js";

const NAMES = ["김민수", "이서연", "Mary Jane Featherstonehaugh"];
const folder = process.env.SCREENSHOTS;

/** Reads a QR code from its picture, as a camera would. */
async function scan(picture) {
  const png = (await picture.screenshot()).toString("base64");
  const { data, width, height } = await picture.page().evaluate(async (encoded) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0))]));
    const context = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height }).getContext("2d");
    context.drawImage(image, 0, 0);
    return { data: [...context.getImageData(0, 0, image.width, image.height).data], width: image.width, height: image.height };
  }, png);
  return jsQR(Uint8ClampedArray.from(data), width, height).data;
}

/** Makes a class of 28, and gives the addresses in its first two QR codes. */
async function printSlips(teacher, name) {
  await teacher.goto("/classes");
  await teacher.fill("[name=name]", name);
  await teacher.press("[name=name]", "Enter");
  const lines = Array.from({ length: 28 }, (_, index) => `${String(index + 1).padStart(2, "0")}\t${NAMES[index % 3]}\t남`);
  await teacher.fill("[name=roster]", [`${name} 명단`, "번호\t성명\t성별", ...lines].join("\n"));
  await tap(teacher, "#paste button");
  await expect(teacher.locator("[data-new=true]")).toHaveCount(28);
  await tap(teacher, "#preview button");
  await tap(teacher, "form[action$=slips] .primary");
  await expect(teacher.locator("[data-slip]")).toHaveCount(28);
  const pdf = await teacher.pdf({ format: "A4", path: folder && join(folder, `slips-${name}.pdf`) });
  expect(pdf.toString("latin1").match(/\/Type \/Page\b/g)).toHaveLength(2);
  return [await scan(teacher.locator(".qr").nth(0)), await scan(teacher.locator(".qr").nth(1))];
}

async function startWith(tablet, address) {
  await tablet.goto(address);
  await tap(tablet, "#slip .primary");
  await expect(tablet.locator("[data-me]")).toBeVisible();
}

test("a lesson runs from the roster to the report, and the next class finds nothing of it", async ({ site, player, visitor }) => {
  test.setTimeout(240_000);
  const teacher = await player("hana", { latency: 0, locale: "ko-KR", viewport: { width: 1280, height: 720 }, deviceScaleFactor: 2 });
  site.manage("admin", "grant", "hana");
  const slips = await printSlips(teacher, "3학년 2반");
  await audit(teacher, "class-slips");
  await teacher.goto("/classes/1");
  await audit(teacher, "class");
  await tap(teacher, "a[href='/tournaments?class=1']");
  await teacher.check("[name=game][value=bluff]");
  await teacher.press("[name=move_seconds]", "Enter");
  await teacher.waitForURL(PATH);

  const [tablet, phone] = [await visitor({ locale: "ko-KR" }), await visitor({ latency: 0 })];
  await phone.goto(slips[1]);
  await audit(phone, "slip");
  await startWith(tablet, slips[0]);
  await startWith(phone, slips[1]);
  await expect(tablet.locator("#situation")).toBeVisible();
  await audit(tablet, "lesson-lobby");
  const nickname = await tablet.locator(".my-entry .name").textContent();
  await teacher.goto(`${PATH}/host`);
  await expect(teacher.locator("[data-missing-pupil]")).toHaveCount(26);
  await audit(teacher, "lesson-host");
  await tap(teacher, "#start");
  await expect(phone.locator(".move-clock")).toBeVisible(PATIENTLY);
  await teacher.request.post(`${PATH}/end`);
  let isOver = false;
  const playing = [tablet, phone].map((page) => keepPlaying(page, () => isOver));
  await expect(teacher.locator("#tournament")).toHaveAttribute("data-phase", "FINISHED", PATIENTLY);
  isOver = true;
  await Promise.all(playing);

  for (const language of ["ko", "en"]) {
    await teacher.goto(`/language?to=${language}&next=${PATH}/report`);
    await expect(teacher.locator("main")).not.toContainText(NAMES[0]);
    expect(await violations(teacher)).toEqual([]);
    for (const picture of ["rules", "cards", "bluffs"]) {
      await expect(teacher.locator(`#${picture} > p`)).toBeInViewport({ ratio: 1 });
      if (folder) await teacher.screenshot({ path: join(folder, `report-${picture}-${language}.png`) });
      await teacher.click(`#${picture} .button`);
    }
  }

  await tablet.goto("/");
  await tap(tablet, ".next-pupil button");
  await expect(tablet.locator("[name=code]")).toHaveValue("");
  const code = slips[0].split("/").pop();
  for (let steps = await tablet.evaluate(() => history.length - 2); steps > 0; steps--) {
    await tablet.goBack();
    await expect(tablet.locator("main")).toBeVisible();
    await expect(tablet.locator("body")).not.toContainText(nickname);
    expect(tablet.url() + (await tablet.content())).not.toContain(code);
  }
  const [next] = await printSlips(teacher, "Class 3-3");
  await startWith(tablet, next);
  await tablet.goto("/rankings");
  await expect(tablet.locator("[data-rank]")).toHaveCount(28);
  await expect(tablet.locator("body")).not.toContainText(nickname);
  await audit(tablet, "class-board");
  expect((await tablet.request.get(PATH)).status()).toBe(404);
});
