// Stepping through a run, under the code.

class Stepper {
  /** The trace that is being made. @type {number | null} */
  job = null;
  /** @type {Recording | null} */
  recording = null;
  at = 0;

  constructor() {
    /** @type {Record<string, () => number>} */
    const targets = { first: () => 0, back: () => this.at - 1, next: () => this.at + 1, last: () => Infinity };
    /** @type {Record<string, string>} */
    const keys = { Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last" };
    for (const [id, target] of Object.entries(targets)) byId(id).onclick = () => this.goTo(target());
    byId("stepper").onkeydown = (event) => {
      if (!keys[event.key]) return;
      event.preventDefault();
      this.goTo(targets[keys[event.key]]());
    };
    byId("scrub").oninput = () => this.goTo(Number(field("scrub").value));
    byId("close-steps").onclick = () => this.close();
  }

  /** @param {string} input */
  async start(input) {
    if (!(await saveAll())) return;
    this.close();
    this.job = (await ask("start", { ...chosen, task: { kind: "trace", input: !input || input.endsWith("\n") ? input : `${input}\n` } })).job;
    this.say(t("Recording the run…", "Gravando a execução…"));
    byId("stepper").hidden = false;
    byId("stepper").scrollIntoView({ block: "nearest" });
  }

  close() {
    if (this.job !== null) ask("stop", { job: this.job }).catch(showError);
    this.job = this.recording = null;
    byId("stepper").hidden = true;
    editor.setCurrent(null);
  }

  /** @param {string} words */
  say(words) {
    byId("sentence").textContent = words;
    byId("sentence").className = byId("position").textContent = "";
    byId("state").replaceChildren();
  }

  /** @param {Job | null} job */
  async hear(job) {
    const number = this.job;
    if (number === null || !job?.isDone) return;
    /** @type {{recording: Recording | null}} */
    const { recording } = await ask("recording", { job: number });
    if (this.job !== number) return;
    this.job = null;
    this.recording = recording;
    if (!recording) return this.say(job.report?.said ?? job.report?.headline ?? "");
    this.goTo(recording.first_wrong_step ?? 0);
    byId("stepper").focus({ preventScroll: true });
  }

  /** @param {number} target */
  goTo(target) {
    const { recording } = this;
    if (!recording) return;
    const last = recording.steps.length - 1;
    const at = Math.max(0, Math.min(last, target));
    const step = recording.steps[at];
    this.at = at;
    Object.assign(field("scrub"), { max: String(last), value: String(at) });
    byId("position").textContent = `${grouped(at)} / ${grouped(last)}`;
    byId("sentence").textContent = stepSentence(recording, at);
    byId("sentence").className = at === recording.first_wrong_step ? "bad" : "";
    const notes = [...recording.notes.map(inPageLanguage), t("Click a value to see where it was set.", "Clique em um valor para ver de onde ele veio.")];
    const hadFocus = byId("state").contains(document.activeElement);
    byId("state").replaceChildren(callsView(recording, at, (other) => this.goTo(other)), streamsView(recording, at), make("p", "soft", ...withCode(notes.join(" "))));
    if (hadFocus) byId("stepper").focus({ preventScroll: true });
    editor.setCurrent(chosen.source.endsWith(step.file) ? step.line : null);
  }
}

const stepper = new Stepper();
