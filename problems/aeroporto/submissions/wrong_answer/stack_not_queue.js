// Puts each plane at the front of its queue.
// verdict: wrong_answer
// smallest: 10 bytes
// cause: joined the queue
const words = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).slice(0, -1);
const queues = { N: [], S: [], L: [], O: [] };
let current = "N";
for (const word of words) {
  if (word in queues) current = word;
  else queues[current].unshift(word);
}
const landed = [];
for (let turn = 0; Object.values(queues).some((queue) => turn < queue.length); turn++) {
  for (const queue of Object.values(queues)) if (turn < queue.length) landed.push(queue[turn]);
}
console.log(landed.join(" "));
