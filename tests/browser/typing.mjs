// Each way in which typed text could be lost.
import assert from "node:assert/strict";
import { renameSync, rmSync } from "node:fs";

const TYPED = { "#code": "print('typed')\n", ".test textarea": "5 6", "#format": "a: 1..", "#reply": "half a reply" };

async function typeEverywhere(tab) {
  await tab.choose("sum/", "right.py");
  await tab.settle();
  for (const part of [".test", "#shape", "#others"]) await tab.unfold(part);
  for (const [box, text] of Object.entries(TYPED)) await tab.page.locator(box).first().fill(text);
}

async function hasItAll(tab) {
  for (const [box, text] of Object.entries(TYPED)) await tab.holds(box, text);
  await tab.shows("#unsaved", "not saved");
  assert.equal(await tab.page.locator("textarea.unsaved").count(), 3);
}

export async function switchingLosesNothing(_, tab) {
  await typeEverywhere(tab);
  await tab.chooseProgram("");
  await tab.holds("#code", "");
  await tab.chooseProgram("right.py");
  await tab.choose("baralho");
  await tab.choose("sum/");
  await tab.page.click("#language");
  await tab.page.click("#language");
  await hasItAll(tab);
}

export async function reloadingLosesNothing(_, tab) {
  await typeEverywhere(tab);
  await tab.page.reload();
  await hasItAll(tab);
}

export async function closingTheTabLosesNothing(student, tab) {
  await typeEverywhere(tab);
  await tab.page.close();
  await hasItAll(await student.openTab());
}

export async function aRestartInAnotherBrowserLosesNothing(student, tab) {
  await typeEverywhere(tab);
  await tab.page.waitForFunction(() => localStorage.length === 0);
  await student.closeBrowser();
  await student.stopServer();
  await student.startServer();
  await hasItAll(await student.openTab());
}

export async function typingWithNoServerLosesNothing(student, tab) {
  await typeEverywhere(tab);
  await student.stopServer();
  await tab.shows("#lost", "start it again");
  await tab.page.fill("#code", "print('later')\n");
  await tab.page.close();
  await student.startServer();
  await (await student.openTab()).holds("#code", "print('later')\n");
}

export async function aFileRenamedOrDeletedOnDiskLosesNothing(student, tab) {
  await typeEverywhere(tab);
  renameSync(student.path("right.py"), student.path("moved.py"));
  await tab.shows("#file", "moved.py");
  await hasItAll(tab);
  rmSync(student.path("moved.py"));
  await tab.shows("#unsaved", "its file is gone");
  await tab.page.fill("#format", "a: 1..9 b: 1..9\n");
  await tab.page.click("#check");
  await tab.shows("#result", "typed");
  assert.deepEqual([student.read("moved.py"), student.read("sum/1.in")], [TYPED["#code"], "5 6\n"]);
}

export async function aFileChangedOnDiskLosesNeitherVersion(student, tab) {
  await tab.choose("sum/", "right.py");
  await tab.page.fill("#code", "print('mine')\n");
  student.write("right.py", "print('theirs')\n");
  await tab.page.click("#check");
  await tab.press("Keep mine");
  await tab.shows("#result", "mine");
  await tab.unfold("#bin");
  await tab.press("Bring back");
  await tab.settle();
  assert.deepEqual([student.read("right.py"), student.read("right-2.py")], ["print('mine')\n", "print('theirs')\n"]);
}
