// A recorded run of the student's own program, as a page of its own.
{
  /** @typedef {{at: number}} State */
  /** @type {Recording & {trace: Record<string, string>}} */
  const recording = pageData();
  const { steps, first_wrong_step: wrong } = recording;
  const files = new Map(recording.files);
  const later = steps.slice(1);
  const source = make("ol", "");
  source.id = "source";
  source.tabIndex = 0;
  byId("stage").after(source);

  /** @param {TracedStep} step */
  function showLine(step) {
    if (source.dataset.file !== step.file) {
      source.dataset.file = step.file;
      const lines = (files.get(step.file) ?? "").trimEnd().split("\n");
      source.replaceChildren(...lines.map((line, index) => Object.assign(make("li", "", line), { value: index + 1 })));
    }
    source.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const line = /** @type {HTMLElement | undefined} */ (source.children[step.line - 1]);
    if (!line) return;
    line.setAttribute("aria-current", "step");
    const centred = line.offsetTop - source.clientHeight / 2;
    if (Math.abs(centred - source.scrollTop) > source.clientHeight / 3) source.scrollTop = centred;
  }

  /** @type {Scene<State, TracedStep>} */
  const scene = {
    title: () => t(`${steps[0].file}, line by line`, `${steps[0].file}, linha a linha`),
    notice: () => [...recording.notes.map(inPageLanguage), t("Click a value to see where it was set.", "Clique em um valor para ver de onde ele veio.")].join(" "),
    steps: () => later,
    marks: () => (wrong === null ? [] : [[t("The failure", "A falha"), wrong]]),
    code: () => [],
    count: () => [],
    start: () => ({ at: 0 }),
    apply(state) {
      state.at++;
    },
    narrate: ({ at }) => [stepSentence(recording, at), []],
    draw({ at }) {
      showLine(steps[at]);
      document.body.classList.toggle("is-wrong", at === wrong);
    },
    closing: ({ at }) => make("div", "", callsView(recording, at, (step) => goTo(step)), streamsView(recording, at)),
  };

  const goTo = play(scene, recording);
  goTo(wrong ?? 0);
}
