// Plays recorded steps. A scene says what a step does to the picture; no algorithm runs here.

/**
 * @template State, Step
 * @typedef {object} Scene
 * @property {() => string} title
 * @property {() => string[]} code The pseudocode.
 * @property {() => string} notice
 * @property {() => Step[]} steps
 * @property {() => [string, number][]} marks Places to jump to, each after that many steps.
 * @property {() => State} start
 * @property {(state: State, step: Step) => void} apply
 * @property {(state: State, step: Step | undefined) => [string, number[]]} narrate The sentence, and its lines of code.
 * @property {(state: State) => [string, number][]} count
 * @property {(state: State, step: Step | undefined) => void} draw
 * @property {(state: State) => HTMLElement} [closing]
 */

/**
 * @template State, Step
 * @param {Scene<State, Step>} scene
 * @param {{trace: Record<string, string>}} data
 * @returns {(done: number) => void} Goes to a step, of the steps that the scene has now.
 */
function play(scene, data) {
  let steps = scene.steps();
  const marks = /** @type {HTMLSelectElement} */ (byId("marks"));
  const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  let [state, done, timer] = [scene.start(), 0, 0];
  const interval = () => 1200 / Number(speed.value);

  /** @param {number} target */
  function seek(target) {
    if (target < done) [state, done] = [scene.start(), 0];
    while (done < Math.min(target, steps.length)) scene.apply(state, steps[done++]);
    byId("stage").style.setProperty("--pace", `${Math.min(600, interval() * 0.7)}ms`);
    if (scene.closing) byId("closing").replaceChildren(scene.closing(state));
    const [sentence, lines] = scene.narrate(state, steps[done - 1]);
    byId("sentence").textContent = sentence;
    [...byId("code").children].forEach((line, at) => (line.ariaCurrent = lines.includes(at) ? "step" : null));
    byId("counters").replaceChildren(...scene.count(state).map(([name, count]) => make("div", "", make("dt", "", name), make("dd", "", grouped(count)))));
    scene.draw(state, steps[done - 1]);
    byId("position").textContent = `${grouped(done)} / ${grouped(steps.length)}`;
    [scrub.max, scrub.value, marks.value] = [String(steps.length), String(done), ""];
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    clearInterval(timer);
    const delay = Math.max(interval(), 24);
    const tick = () => {
      seek(done + Math.round(delay / interval()));
      if (done === steps.length) setPlaying(false);
    };
    timer = playing ? setInterval(tick, delay) : 0;
    byId("play").textContent = playing ? t("Pause", "Pausar") : t("Play", "Tocar");
    // A screen reader could not keep up with playback.
    byId("sentence").ariaLive = playing ? "off" : "polite";
  }

  /** @param {number} target */
  function jump(target) {
    setPlaying(false);
    seek(target);
  }

  /** @param {number} change */
  function changeSpeed(change) {
    speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + change));
    setPlaying(timer !== 0);
  }

  function toggle() {
    if (timer) return setPlaying(false);
    seek(done === steps.length ? 0 : done + 1);
    setPlaying(true);
  }

  function translate() {
    byId("title").textContent = scene.title();
    byId("language").textContent = t("Português", "English");
    byId("code").replaceChildren(...scene.code().map((line) => make("li", "", line)));
    byId("trace").textContent = data.trace[document.documentElement.lang];
    const names = { first: t("First step", "Primeiro passo"), back: t("Step back", "Voltar um passo"), next: t("Step forward", "Avançar um passo"), last: t("Last step", "Último passo"), speed: t("Speed", "Velocidade"), scrub: t("Step", "Passo"), marks: t("Go to", "Ir para") };
    for (const [id, name] of Object.entries(names)) byId(id).title = byId(id).ariaLabel = name;
    byId("notice").replaceChildren(...withCode(scene.notice()), t(" Keys: space, ← →, Home, End, + and −.", " Teclas: espaço, ← →, Home, End, + e −."));
    byId("closing").hidden = !scene.closing;
    marks.replaceChildren(new Option(t("Go to…", "Ir para…"), ""), ...scene.marks().map(([name, step]) => new Option(name, String(step))));
    marks.hidden = marks.length === 1;
    setPlaying(timer !== 0);
    seek(done);
  }

  /** @type {Record<string, () => void>} */
  const keys = { " ": toggle, ArrowLeft: () => jump(done - 1), ArrowRight: () => jump(done + 1), Home: () => jump(0), End: () => jump(steps.length), "+": () => changeSpeed(1), "-": () => changeSpeed(-1) };
  // A presenter's remote sends these two.
  [keys.PageUp, keys.PageDown] = [keys.ArrowLeft, keys.ArrowRight];
  for (const [id, key] of Object.entries({ first: "Home", back: "ArrowLeft", play: " ", next: "ArrowRight", last: "End" })) byId(id).onclick = keys[key];
  document.onkeydown = (event) => {
    // A menu still has Enter and the arrows up and down.
    const isControlsOwn = event.key === " " && event.target instanceof HTMLButtonElement;
    if (!keys[event.key] || isControlsOwn || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  };
  byId("language").onclick = () => {
    document.documentElement.lang = t("pt", "en");
    translate();
  };
  // After a click, Space plays; only a button reached by the keyboard keeps that key for itself.
  document.onclick = (event) => {
    if (event.detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  };
  marks.onchange = () => {
    if (marks.value) jump(Number(marks.value));
    marks.blur();
  };
  // Coming back to the page, a browser may put the controls where they were.
  window.onpageshow = () => setTimeout(() => seek(done));
  scrub.oninput = () => jump(Number(scrub.value));
  speed.onchange = () => {
    changeSpeed(0);
    speed.blur();
  };
  window.onresize = () => seek(done);
  translate();
  return (target) => {
    if (steps !== scene.steps()) {
      [steps, state, done] = [scene.steps(), scene.start(), 0];
      translate();
    }
    jump(target);
  };
}
