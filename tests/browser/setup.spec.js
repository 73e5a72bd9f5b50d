// An organiser's first minutes, from an empty folder to a second phone in the game.

import jsQR from "jsqr";
import { PASSWORD, attack, audit, counter, expect, signUp, test } from "./support.js";

const PROJECTOR = { width: 1280, height: 720 };
const SITE_NAME = "한빛중학교 3학년 2반 방과 후 카드 동아리 Friday Night";

/** The link that the site printed at its start. */
async function setupLink(site) {
  await expect.poll(() => site.printed).toMatch(/\/setup\/\w{32}/);
  return site.printed.match(/http\S+\/setup\/\w{32}/)[0];
}

/** Reads the QR code from a picture of the screen, as a camera would. */
async function scan(page) {
  const picture = [...(await page.screenshot())];
  const { width, height, pixels } = await page.evaluate(async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const size = { width: image.width, height: image.height };
    const canvas = Object.assign(document.createElement("canvas"), size).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return { ...size, pixels: canvas.getImageData(0, 0, size.width, size.height).data };
  }, picture);
  return jsQR(new Uint8ClampedArray(pixels), width, height)?.data;
}

for (const locale of ["ko-KR", "en-US"]) {
  test(`a second phone joins a new site by the QR code on the projector (${locale})`, async ({ site, visitor }) => {
    test.slow();
    // The browser takes this name to the site, as it would take a Wi-Fi address.
    const address = `http://game.test:${site.port}`;
    const teacher = await visitor({ locale, baseURL: address });
    const link = new URL(await setupLink(site)).pathname;
    await teacher.goto(link);
    await audit(teacher, "setup");
    await teacher.fill("[name=name]", SITE_NAME);
    await teacher.fill("[name=contact]", "teacher@example.org");
    await teacher.fill("[name=username]", "W".repeat(20));
    await teacher.fill("[name=password]", PASSWORD);
    await teacher.check("[value=invitation]");
    await teacher.check("[value=off]");
    await teacher.click("main button");
    await expect(teacher.getByRole("alert")).toBeInViewport();
    await signUp(teacher, "W".repeat(20));

    await expect(teacher.locator("h1")).toHaveText(SITE_NAME);
    await expect(teacher.locator(".loopback")).toHaveCount(0);
    await audit(teacher, "projector");
    await teacher.setViewportSize(PROJECTOR);
    await teacher.evaluate(() => scrollTo(0, 0));
    const code = teacher.locator(".qr");
    await expect(code).toBeInViewport({ ratio: 1 });
    await expect.poll(async () => (await code.boundingBox()).height).toBeGreaterThan(0.8 * PROJECTOR.height);
    const invitation = await scan(teacher);
    expect(invitation).toContain(`${address}/accounts/signup?invitation=`);

    const pupil = await visitor({ locale, baseURL: address });
    await pupil.goto(invitation);
    await expect(pupil.locator(".brand")).toHaveText(SITE_NAME);
    await signUp(pupil, "민아");
    await expect(pupil.locator("a[href*=blackjack]")).toHaveCount(0);
    await audit(pupil, "named-lobby");
    await teacher.goto(await attack(pupil, 1));
    await counter(teacher);
    await pupil.goto(link);
    await expect(pupil.getByRole("alert")).toBeVisible();
    await audit(pupil, "setup-used");
  });

  test(`an organiser on localhost is warned, and adds to the privacy page (${locale})`, async ({ site, player }) => {
    test.slow();
    const teacher = await player("가나다라마바사아자차카타파하거너더러머버", { locale });
    await teacher.goto(await setupLink(site));
    await teacher.click("main button");
    await expect(teacher.locator(".loopback")).toBeInViewport();
    await audit(teacher, "projector-loopback");

    await teacher.click("main a[href='/admin/site']");
    await teacher.fill("[name=privacy]", "First line\n<b>둘째 줄</b>");
    await teacher.click("main button");
    await expect(teacher.locator(".notice")).toBeInViewport();
    await audit(teacher, "admin-site");
    await teacher.click(".foot a[href='/privacy']");
    await expect(teacher.locator("#added")).toHaveText(/^First line\n<b>둘째 줄<\/b>$/, { useInnerText: true });
    await audit(teacher, "privacy");
  });
}
