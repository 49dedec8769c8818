// An evening's work, from a pasted page to a mended program.
import assert from "node:assert/strict";

// As text the exponent is lost, so only the clipboard's HTML can give this bound.
const COPIED = {
  "text/plain": "Tallest\nInput\nRead N (1 ≤ N ≤ 50) and N heights H (1 ≤ H ≤ 53).\nOutput\nPrint the largest.\nSample Input\n3\n70 82 65\nSample Output\n82\n",
  "text/html": `<h1>Tallest &lt;img src=x&gt;</h1><img src=x><h3>Input</h3><p>Read N (1 ≤ N ≤ 50) and N heights H (1 ≤ H ≤ 5<sup>3</sup>).</p>
    <h3>Output</h3><p>Print the largest.</p><h3>Sample Input</h3><pre>3\n70 82 65</pre><h3>Sample Output</h3><pre>82</pre>`,
};
const WRONG = `#include <stdio.h>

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
const REPLY = "Here you are:\n```python\ninput()\nprint(max(map(int, input().split())))\n```\nGood luck!";

export async function fromAPastedPageToAMendedProgram(student, tab) {
  const { page } = tab;
  await tab.shows("#status", "Start with the problem");
  await page.fill("#page", COPIED["text/plain"]);
  await page.locator("#page").evaluate((area, kinds) => {
    // Firefox hides the data of a ClipboardEvent that a script made.
    area.dispatchEvent(Object.assign(new Event("paste"), { clipboardData: { getData: (kind) => kinds[kind] } }));
  }, COPIED);
  await page.dblclick("#read");
  await tab.shows("#understood", "from 1 to 125");
  await page.fill("#code", WRONG);
  await page.click("#check");
  await tab.shows("#status", "No fault found yet");
  await tab.shows(".test", "✓ passes");

  // The student knows the answer of any of the questions; some show the fault.
  await tab.settle();
  const question = page.locator(".question").first();
  const heights = (await question.locator("pre").first().innerText()).trim().split(/\s+/).slice(1);
  await question.locator("textarea").fill(String(Math.max(...heights.map(Number))));
  await tab.press("Answer", ".question");
  await tab.shows(".test", "Your test 1");

  await tab.unfold("#others");
  await tab.press("Copy the request");
  assert.match(await page.inputValue("#request"), /Print the largest/);
  await page.fill("#reply", REPLY);
  await tab.press("Add this reply");
  await tab.shows("#solutions", "chatbot.md");
  await tab.settle();
  if (await page.getByText("The opinion is right").count()) await tab.press("The opinion is right");
  await tab.shows("#lines .cause", "int i = 1");
  assert.doesNotMatch(await page.innerText("body"), /max\(map/, "an opinion's code is never shown");

  await tab.press("Run it line by line");
  await tab.shows("#sentence", "Line 11. This line prints the first wrong character");
  await tab.shows("#lines [aria-current]", "printf");
  await page.locator('.variable[data-name="height"] td button').first().click();
  await tab.shows("#sentence", "Line 7");
  await page.keyboard.press("ArrowRight");
  await tab.shows('.variable[data-name="height"] .pointer', "i↓");

  await page.locator("#code").evaluate((area) => {
    const digit = area.value.indexOf("i = 1") + 4;
    area.focus();
    area.setSelectionRange(digit, digit + 1);
  });
  await page.keyboard.type("0");
  await tab.shows("#unsaved", "not saved");
  await page.keyboard.press("Control+s");
  await tab.shows("#solutions", "agrees with you");
  await tab.settle();
  assert.equal(await page.locator("#lines .cause, .state.bad, img").count(), 0);
  const source = await page.innerText("#file");
  assert.equal(student.read(source), WRONG.replace("i = 1", "i = 0"));

  await student.stopServer();
  await tab.shows("#lost", "start it again");
  await student.closeBrowser();
  await student.startServer();
  const later = await student.openTab();
  await later.shows("#file", source);
  await later.shows(".test:last-child", "✓ passes");
  await later.page.setViewportSize({ width: 375, height: 720 });
  await later.page.click("#language");
  await later.shows(".test", "✓ passa");
  assert.ok(await later.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

export async function theEditorIndentsAndUndoes(_, { page }) {
  await page.click("#code");
  await page.keyboard.type("int main() {\nif (1) {\nreturn 0;\n}\n");
  await page.keyboard.press("Tab");
  const typed = "int main() {\n    if (1) {\n        return 0;\n    }\n    ";
  assert.equal(await page.inputValue("#code"), `${typed}    `);
  await page.keyboard.press("Shift+Tab");
  assert.equal(await page.inputValue("#code"), typed);
  assert.deepEqual(await page.locator("#lines .keyword").allInnerTexts(), ["int", "if", "return"]);
  await page.keyboard.press("Control+z");
  assert.notEqual(await page.inputValue("#code"), typed);
  await page.keyboard.press("Control+Shift+z");
  assert.equal(await page.inputValue("#code"), typed);
}

export async function testsAreAddedEditedAndDeleted(_, tab) {
  const own = ".test:nth-child(2)";
  await tab.choose("sum/", "right.py");
  await tab.press("Add a test");
  await tab.page.locator(`${own} textarea`).first().fill("2 2");
  await tab.page.locator(`${own} textarea`).last().fill("5");
  await tab.page.click("#check");
  await tab.shows(own, "✗");
  await tab.page.locator(`${own} textarea`).last().fill("4");
  await tab.page.click("#check");
  await tab.shows(own, "✓ passes");
  await tab.press("Line by line", own);
  await tab.shows(".streams", "2 2");
  await tab.press("Delete", own);
  await tab.page.locator(own).waitFor({ state: "detached" });
  await tab.unfold("#bin");
  await tab.press("Bring back");
  await tab.shows(own, "✓ passes");
}

export async function problemsAndProgramsAreRenamedAndDeleted(student, tab) {
  const names = ["soma", "certo.py"];
  tab.page.on("dialog", (dialog) => dialog.accept(names.shift()));
  await tab.choose("sum/", "right.py");
  await tab.unfold("#about");
  await tab.press("Rename the problem");
  await tab.holds("#problem", "soma/");
  await tab.press("Rename");
  await tab.shows("#file", "certo.py");
  await tab.press("Delete", "#coding");
  await tab.press("Delete the problem");
  await tab.shows("#status", "Start with the problem");
  await tab.unfold("#bin");
  for (const name of ["soma", "certo.py"]) {
    await tab.page.locator("#trash li", { hasText: name }).locator("button").click();
    await tab.page.locator("#trash li", { hasText: name }).waitFor({ state: "detached" });
  }
  assert.deepEqual([student.read("soma/1.ans"), student.read("certo.py").slice(0, 9)], ["3\n", "print(sum"]);
}

export async function aDoubtAboutTheInputIsAnsweredWithYesOrNo(student, tab) {
  student.write("plain.py", "print(2 * int(input()))\n");
  await tab.page.fill("#page", "Trip\nRead an integer N, and print the way there and back.\nSample Input\n3\nSample Output\n6\n");
  await tab.page.click("#read");
  await tab.shows("#understood", "example");
  student.write("trip/submissions/accepted/brute.py", "print(2 * abs(int(input())))\n");
  await tab.chooseProgram("plain.py");
  await tab.shows(".allowed", "Does the statement allow this input?");
  await tab.press("No", ".allowed");
  await tab.shows("#status", "✓ Accepted");
}
