// Drives a page of gabarito's in headless Chromium, and prints what it saw as JSON.
// Usage: node drive.mjs CHROMIUM PAGE [SCREENSHOT_PREFIX [STEP]]
import { pathToFileURL } from "node:url";
import { launch } from "./launch.mjs";

const [executablePath, file, shots, shotStep] = process.argv.slice(2);
const browser = await launch(executablePath);
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
const seen = { problems: [] };
const url = pathToFileURL(file).href;
page.on("console", (message) => seen.problems.push(message.text()));
page.on("pageerror", (error) => seen.problems.push(error.message));
page.on("request", (request) => request.url() !== url && seen.problems.push(request.url()));
await page.goto(url);
const text = (selector) => page.innerText(selector);
const isPlayer = (await page.locator("#stage").count()) > 0;

/** At how many of some 60 steps the counters, or all the items that move, are off a screen of this size. */
async function stepsOutOfSight(width, height) {
  await page.setViewportSize({ width, height });
  return page.evaluate(async () => {
    const scrub = document.getElementById("scrub");
    const isSeen = (element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const found = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      return element.closest("#stage, #top").contains(found);
    };
    let count = 0;
    for (let step = 1; step <= scrub.max; step += Math.ceil(scrub.max / 60)) {
      scrub.value = step;
      scrub.dispatchEvent(new Event("input"));
      await new Promise((done) => requestAnimationFrame(done));
      const moving = [...document.querySelectorAll(":is(.card, .shirt, .plane).active")];
      if (!isSeen(document.getElementById("counters")) || (moving.length && !moving.some(isSeen))) count++;
    }
    return count;
  });
}

if (isPlayer) {
  seen.start = await text("#sentence");
  await page.keyboard.press("ArrowRight");
  await page.click("#next");
  seen.second = await text("#position");
  await page.keyboard.press(" ");
  if ((await text("#play")) !== "Pause") seen.problems.push("Space after a click does not play");
  await page.keyboard.press("Home");
  await page.focus("#speed");
  await page.keyboard.press("ArrowRight");
  if (!(await text("#position")).startsWith("1 / ")) seen.problems.push("a menu keeps the arrows");
  seen.hidden = { laptop: await stepsOutOfSight(1366, 768), phone: await stepsOutOfSight(375, 720) };
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.keyboard.press("Home");
  for (const mark of (await page.$$eval("#marks option", (options) => options.map((option) => option.value))).slice(1, 4)) {
    await page.selectOption("#marks", mark);
    (seen.marks ??= []).push([await text("#sentence"), await page.locator(".card, .shirt").count(), await text("#counters")]);
  }
  if (await page.locator("#closing button").count()) {
    await page.locator("#closing button").last().click();
    seen.chosen = await text("#closing .chosen");
  }
  await page.selectOption("#speed", "500");
  const steps = Number(await page.getAttribute("#scrub", "max"));
  await page.fill("#scrub", String(Math.max(0, steps - 300)));
  await page.click("#play");
  await page.waitForFunction((last) => document.getElementById("scrub").value === last, String(steps));
  seen.end = await page.$$eval("#stage :is(.landed, .shown, .shirt)", (sprites) => {
    const place = (sprite) => sprite.getBoundingClientRect();
    return sprites.sort((a, b) => place(a).y - place(b).y || place(a).x - place(b).x).map((sprite) => sprite.lastChild.textContent);
  });
  seen.sentences = await page.evaluate((count) => Array.from({ length: count }, () => {
    document.getElementById("back").click();
    return document.getElementById("sentence").textContent;
  }), Math.min(steps, 150));
  await page.keyboard.press("Home");
  seen.back = await text("#sentence");
  seen.notice = await text("#notice");
  await page.click("#language");
  seen.translated = await text("#sentence");
  await page.click("#language");
  await page.emulateMedia({ media: "print" });
  seen.printed = await text("body");
  await page.emulateMedia({ media: "screen" });
  await page.fill("#scrub", shotStep ?? "0");
} else {
  const students = () => page.locator("tbody tr > :first-child").allInnerTexts();
  seen.students = await students();
  if (await page.locator("th button").count()) await page.click("th:nth-child(3) button");
  seen.sorted = await students();
  seen.faults = await page.locator("#faults .lesson").allInnerTexts();
}

for (const [name, width, height, colorScheme] of [["desktop", 1280, 720, "light"], ["phone", 375, 720, "dark"]]) {
  await page.setViewportSize({ width, height });
  await page.emulateMedia({ colorScheme });
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) seen.problems.push(`wider than the ${name}`);
  const isIllegible = (name) => parseFloat(getComputedStyle(name).fontSize) < 12 || name.scrollWidth > name.clientWidth + 1 || name.offsetTop + name.offsetHeight > name.parentNode.offsetHeight + 1;
  for (const name of (await page.$$(":is(.card, .shirt, .plane) span")).slice(0, 80)) {
    if (await name.evaluate(isIllegible)) seen.problems.push(`illegible: ${await name.innerText()}`);
  }
  if (shots) await page.screenshot({ path: `${shots}-${name}.png` });
}
await browser.close();
console.log(JSON.stringify(seen));
