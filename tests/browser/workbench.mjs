// Drives a running workbench from an empty folder to a fixed program.
// Usage: node workbench.mjs CHROMIUM ADDRESS FOLDER [SCREENSHOT_PREFIX]
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { chromium } from "playwright-core";

const [executablePath, address, folder, shots] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
const problems = [];
page.setDefaultTimeout(120_000);
page.on("console", (message) => problems.push(message.text()));
page.on("pageerror", (error) => problems.push(error.message));
page.on("request", (request) => request.url().startsWith(address) || problems.push(request.url()));
const shows = (selector, words) => page.locator(selector, { hasText: words }).first().waitFor();
const shoot = (name) => shots && page.screenshot({ path: `${shots}-${name}.png`, fullPage: true });

const statement = "Tallest <img src=x>\nRead N (1 ≤ N ≤ 50) and N heights H (1 ≤ H ≤ 250), and print the largest.\n\nSample Input\n3\n170 182 165\nSample Output\n182\n";
const wrong = `#include <stdio.h>

int main(void) {
    int n, height[50], most = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++)
        scanf("%d", &height[i]);
    for (int i = 1; i < n; i++)
        if (height[i] > most)
            most = height[i];
    printf("%d\\n", most);
    return 0;
}
`;

await page.goto(address);
await shows("#status", "Start with the problem");
await shoot("empty");
// As text the exponent is lost, so only the clipboard's HTML can give this bound.
const copied = { "text/plain": "Cube\nRead N (1 ≤ N ≤ 53).\nSample Input\n2\nSample Output\n8\n", "text/html": "<h1>Cube</h1><img src=x><p>Read N (1 ≤ N ≤ 5<sup>3</sup>).</p><h3>Sample Input</h3><pre>2</pre><h3>Sample Output</h3><pre>8</pre>" };
await page.fill("#page", copied["text/plain"]);
await page.locator("#page").evaluate((area, kinds) => {
  const clipboardData = new DataTransfer();
  for (const [kind, data] of Object.entries(kinds)) clipboardData.setData(kind, data);
  area.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}, copied);
await page.click("#read");
await shows("#understood", "from 1 to 125");
await page.locator("#about").waitFor();
await shoot("pasted");
await page.selectOption("#problem", "");
await page.fill("#page", statement);
await page.click("#read");
await shows("#understood", "from 1 to 250");
await page.locator("#about").waitFor();
await page.fill("#code", wrong);
await page.click("#keep");
await shows("#status", "No fault found yet");
await shows("#result", "You print");
await shoot("questions");

await page.click("#shape summary");
await page.fill("#format", "n: 1..");
await shows("#samples", "line 1");
await page.fill("#format", "n: 1..2\n[n] 1..250\n");
await shows("#samples", "contradicts");
await page.fill("#format", "n: 1..50\n[n] 1..250\n");
await shows("#samples", "Sample 3");
await page.click("#confirm");
writeFileSync(`${folder}/brute.py`, "input()\nprint(max(map(int, input().split())))\n");
await page.click("#brute summary");
await page.selectOption("#reference", "brute.py");
await page.click("#trust");
await shows("#status", "Wrong answer");
assert.match(await page.innerText("#lines .marked"), /int i = 1/);
const player = page.frameLocator("iframe");
await player.locator("#sentence", { hasText: "Line 11. This line prints the first wrong character" }).waitFor();
await shoot("wrong");
await player.locator("tr", { hasText: "most" }).locator("button").click();
assert.match(await player.locator("#sentence").innerText(), /Line 4/);

await page.setViewportSize({ width: 375, height: 720 });
await page.emulateMedia({ colorScheme: "dark" });
await page.click("#language");
await shows("#status", "Resposta errada");
await player.locator("#sentence", { hasText: "Linha 11" }).waitFor();
assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
await shoot("phone");
await page.click("#language");
await page.setViewportSize({ width: 640, height: 800 });

await page.click("#edit");
await page.fill("#editor", wrong.replace("return 0", "for (;;) {}"));
await page.click("#edit");
await shows("#lines", "for (;;)");
await page.click("#stop");
await shows("#status", "Stopped");
assert.match(readFileSync(`${folder}/main.c`, "utf8"), /for \(;;\)/);

writeFileSync(`${folder}/main.c`, wrong.replace("i = 1", "i = 0"));
await shows("#status", "✓ Accepted");
await page.click("#own summary");
await page.fill("#input", "2\n9 4\n");
await page.click("#try");
await shows("#status", "1 input tried");
await page.reload();
await shows("#status", "✓ Accepted");
await shoot("fixed");
assert.equal(await page.locator("img").count(), 0);

const logged = [...problems];
await page.route("**/api*", (route) => route.abort());
await shows("#lost", "gabarito open");
await browser.close();
console.log(JSON.stringify({ problems: logged }));
