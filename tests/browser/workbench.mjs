// Drives real workbenches, each in a folder of its own.
// Usage: node workbench.mjs BROWSER GABARITO FOLDER [PATTERN_OF_SCENARIOS]
import { join } from "node:path";
import * as evening from "./evening.mjs";
import { launch } from "./launch.mjs";
import * as mixups from "./mixups.mjs";
import { Student, problems } from "./student.mjs";
import * as typing from "./typing.mjs";

const [executablePath, binary, folder, wanted = ""] = process.argv.slice(2);
const browser = await launch(executablePath);
const passed = [];
for (const [name, scenario] of Object.entries({ ...evening, ...mixups, ...typing })) {
  if (!new RegExp(wanted).test(name)) continue;
  const student = new Student(browser, binary, join(folder, name));
  student.write("sum/1.in", "1 2\n");
  student.write("sum/1.ans", "3\n");
  student.write("sum/input.format", "a: 1..9 b: 1..9\n");
  student.write("right.py", "print(sum(map(int, input().split())))\n");
  try {
    await student.startServer();
    await scenario(student, await student.openTab());
    passed.push(name);
  } catch (error) {
    problems.push(`${name}: ${error.stack}`);
  }
  await student.closeBrowser();
  await student.stopServer();
  // A broken page would make every scenario wait out its patience.
  if (problems.length > 0) break;
}
await browser.close();
console.log(JSON.stringify({ problems, passed }));
