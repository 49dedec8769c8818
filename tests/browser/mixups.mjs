// One thing must never pass for another: a tab, a solution, an input, a problem.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";

async function send(student, name) {
  const body = JSON.stringify({ name, timeLimit: 1000, tests: [{ input: "4\n", output: "16\n" }] });
  const headers = { "Content-Type": "application/json" };
  assert.ok((await fetch(`http://127.0.0.1:${student.companion}/`, { method: "POST", headers, body })).ok);
}

export async function eachTabHasItsOwnResult(student, first) {
  student.write("one.py", "print(1)\n");
  await first.choose("sum/", "one.py");
  await first.shows("#status", "Wrong answer");
  const second = await student.openTab();
  await second.choose("sum/", "right.py");
  await second.shows(".test", "✓ passes");
  await first.page.bringToFront();
  await first.page.evaluate("inTurn(poll)");
  assert.match(await first.page.innerText("#status"), /Wrong answer/);
  assert.equal(await first.page.innerText("#file"), "one.py");
}

export async function theLatestBruteForceJudges(student, tab) {
  const trust = async (name) => {
    await tab.page.selectOption("#other", name);
    await tab.press("As the brute force");
    await tab.shows("#solutions", name);
  };
  student.write("three.py", "print(3)\n");
  student.write("brute.py", "a, b = input().split()\nprint(int(a) + int(b))\n");
  await tab.choose("sum/", "right.py");
  await tab.unfold("#others");
  await trust("three.py");
  await tab.shows("#status", "Wrong answer");
  await trust("brute.py");
  await tab.shows("#status", "✓ Accepted");
  assert.equal(await tab.page.locator("#solutions li").count(), 1);
  student.write("brute.py", "print(3)\n");
  await tab.shows("#status", "Wrong answer");
  await tab.press("Remove");
  await tab.shows("#status", "No fault found yet");
}

export async function aCrashHasOneInputThroughout(student, tab) {
  student.write("sum/1.in", "7 8\n");
  student.write("sum/1.ans", "15\n");
  student.write("crash.py", "print(int(input()))\n");
  await tab.choose("sum/", "crash.py");
  await tab.shows("#result", "ValueError");
  await tab.settle();
  const input = (await tab.page.locator("#result figure pre").first().innerText()).trim();
  assert.deepEqual([...new Set((await tab.page.innerText("#result")).match(/\b\d \d\b/g))], [input]);
  await tab.press("Run it line by line");
  await tab.shows("#sentence", new RegExp(`ValueError.*${input}`));
}

export async function whatIsSentTwiceIsMadeOnce(student, tab) {
  await send(student, "Square");
  await send(student, "Square");
  await tab.holds("#problem", "square/");
  await tab.page.fill("#code", "print(int(input()) ** 2)\n");
  await tab.page.dblclick("#check");
  await tab.shows(".test", "✓ passes");
  assert.deepEqual(readdirSync(student.folder).filter((name) => name.startsWith("square")), ["square", "square.py"]);
}

export async function aNewProblemGetsACleanPage(student, tab) {
  await tab.choose("sum/", "right.py");
  await tab.shows(".test", "✓ passes");
  await send(student, "Square");
  await tab.shows("#status", "Now your program");
  assert.equal(await tab.page.inputValue("#code"), "");
  assert.doesNotMatch(await tab.page.inputValue("#format"), /a: 1\.\.9/);
  assert.equal(await tab.page.locator("#result *, .state.bad, .state.good").count(), 0);
}

export async function adviceNamesAControl(_, tab) {
  await tab.choose("sum/", "right.py");
  await tab.shows("#result", "“Other solutions”");
  assert.doesNotMatch(await tab.page.innerText("body"), /--[a-z]|`|input\.format/);
}
