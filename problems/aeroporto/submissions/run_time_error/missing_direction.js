// Takes every direction to be present.
// verdict: runtime_error
// smallest: 7 bytes
// cause: TypeError
const words = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).slice(0, -1);
const queues = { N: [], S: [], L: [], O: [] };
let current = "N";
for (const word of words) {
  if (word in queues) current = word;
  else queues[current].push(word);
}
const landed = [];
for (const queue of Object.values(queues)) queue[0].trim();
for (let turn = 0; Object.values(queues).some((queue) => turn < queue.length); turn++) {
  for (const queue of Object.values(queues)) if (turn < queue.length) landed.push(queue[turn]);
}
console.log(landed.join(" "));
