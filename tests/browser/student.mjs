// A student at the workbench: a folder, the real server, and a tab.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";

/** What the pages threw, or asked of anyone but gabarito. */
export const problems = [];

export class Tab {
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("request", (request) => /^(http:\/\/127\.0\.0\.1:|data:)/.test(request.url()) || problems.push(request.url()));
  }

  async shows(selector, words) {
    await this.page.locator(selector, { hasText: words }).first().waitFor().catch(async () => {
      throw new Error(`${selector} does not show ${words}. The page has:\n${await this.page.innerText("body")}`);
    });
  }

  /** Waits for a box to hold this text. */
  async holds(selector, text) {
    await this.page.waitForFunction(([box, wanted]) => document.querySelector(box)?.value === wanted, [selector, text]);
  }

  async press(words, within = "body") {
    await this.page.locator(within).getByRole("button", { name: words, exact: true }).first().click();
  }

  async unfold(id) {
    await this.page.locator(id).waitFor();
    if ((await this.page.getAttribute(id, "open")) === null) await this.page.click(`${id} > summary`);
  }

  async choose(problem, source) {
    await this.page.selectOption("#problem", problem);
    await this.page.waitForFunction((name) => new URLSearchParams(location.hash.slice(1)).get("problem") === name, problem);
    if (source !== undefined) await this.chooseProgram(source);
  }

  async chooseProgram(source) {
    await this.page.selectOption("#source", source);
    await this.page.waitForFunction((name) => document.getElementById("file").textContent === name, source);
  }

  /** Waits until all that was clicked is done, and the check with it. */
  async settle() {
    await this.page.evaluate("latestTurn");
    await this.page.locator("#stop").waitFor({ state: "hidden" });
  }
}

export class Student {
  constructor(browser, binary, folder) {
    Object.assign(this, { browser, binary, folder });
  }

  write(name, text) {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text);
  }

  path(name) {
    return join(this.folder, name);
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  async startServer() {
    this.server = spawn(this.binary, ["open", this.folder, "--no-browser", "--lang", "en"]);
    const firstLine = async (input) => (await once(createInterface({ input }), "line"))[0];
    const [address, told] = await Promise.all([this.server.stdout, this.server.stderr].map(firstLine));
    this.address = address;
    this.companion = /\d{4,5}/.exec(told)?.[0];
  }

  async stopServer() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
  }

  async openTab() {
    this.context ??= await this.browser.newContext({ viewport: { width: 1366, height: 768 } });
    const tab = new Tab(await this.context.newPage());
    await tab.page.goto(this.address);
    await tab.page.locator("#code:not([readonly])").waitFor();
    return tab;
  }

  /** Closes the browser's window, with all that it stored. */
  async closeBrowser() {
    await this.context?.close();
    this.context = undefined;
  }
}
