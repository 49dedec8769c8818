// Plays recorded steps. A scene says what a step does to the picture; no algorithm runs here.

/**
 * Something on the stage. It keeps its element from step to step by its key, and so moves.
 * @typedef {{key: string, kind: string, box: number[], text?: string, symbols?: string[], badge?: string}} Sprite
 */

/**
 * @template State, Step
 * @typedef {object} Scene
 * @property {() => string} title
 * @property {() => string[]} code The pseudocode.
 * @property {() => string} unit What one step is, in a summary.
 * @property {() => State} start
 * @property {(state: State, step: Step) => void} apply
 * @property {(state: State, step: Step | undefined) => [string, number[]]} narrate The sentence, and its lines of code.
 * @property {(state: State) => [string, number][]} count
 * @property {(state: State, step: Step | undefined, width: number, cell: number) => Sprite[]} draw
 * @property {() => HTMLElement} [closing]
 */

/** @type {Map<string, HTMLElement>} */
const elements = new Map();

/** @param {Sprite} sprite */
function create(sprite) {
  const element = make("div", "", make("span", ""));
  if (sprite.symbols) {
    const drawing = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    for (const symbol of sprite.symbols) {
      drawing.appendChild(document.createElementNS(drawing.namespaceURI, "use")).setAttribute("href", `#${symbol}`);
    }
    element.prepend(drawing);
  }
  if (sprite.badge) element.prepend(make("b", "", sprite.badge));
  elements.set(sprite.key, element);
  return element;
}

/** @param {Sprite[]} sprites */
function stage(sprites) {
  const kept = new Set(sprites.map((sprite) => sprite.key));
  for (const [key, element] of elements) {
    if (!kept.has(key) && elements.delete(key)) element.remove();
  }
  for (const sprite of sprites) {
    const element = elements.get(sprite.key) ?? create(sprite);
    const [x, y, width, height] = sprite.box;
    element.className = `sprite ${sprite.kind}`;
    element.style.cssText = `transform: translate(${x}px, ${y}px); width: ${width}px; height: ${height}px`;
    element.title = /** @type {Element} */ (element.lastChild).textContent = sprite.text ?? "";
    if (!element.isConnected) byId("stage").append(element);
  }
  byId("stage").style.height = `${Math.max(0, ...sprites.map(({ box }) => box[1] + box[3]))}px`;
}

/**
 * A name for use in a sentence.
 * @param {string} name
 */
function quoted(name) {
  const characters = Array.from(name.slice(0, 100));
  return `“${characters.length > 40 ? `${characters.slice(0, 39).join("")}…` : name}”`;
}

/**
 * @template State, Step
 * @param {Scene<State, Step>} scene
 * @param {{steps: [string, ...unknown[]][], keys: Record<string, string[]>, summarised: boolean, mostSteps: number, trace: Record<string, string>}} data
 */
function play(scene, data) {
  const steps = data.steps.map((row) => /** @type {Step} */ (Object.fromEntries(data.keys[row[0]].map((key, at) => [key, row[at]]))));
  const scrub = /** @type {HTMLInputElement} */ (byId("scrub"));
  const speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  let [state, done, timer] = [scene.start(), 0, 0];
  const interval = () => 1200 / Number(speed.value);

  /** @param {number} target */
  function seek(target) {
    if (target < done) [state, done] = [scene.start(), 0];
    while (done < Math.min(target, steps.length)) scene.apply(state, steps[done++]);
    const width = byId("stage").clientWidth;
    const cell = Math.max(62, Math.min(width / 9, window.innerHeight / 8));
    byId("stage").style.fontSize = `${Math.max(11, cell / 5.8)}px`;
    byId("stage").style.setProperty("--pace", `${Math.min(600, interval() * 0.7)}ms`);
    stage(scene.draw(state, steps[done - 1], width, cell));
    const [sentence, lines] = scene.narrate(state, steps[done - 1]);
    byId("sentence").textContent = sentence;
    [...byId("code").children].forEach((line, at) => (line.ariaCurrent = lines.includes(at) ? "step" : null));
    byId("counters").replaceChildren(...scene.count(state).map(([name, count]) => make("div", "", make("dt", "", name), make("dd", "", grouped(count)))));
    byId("position").textContent = `${grouped(done)} / ${grouped(steps.length)}`;
    scrub.value = String(done);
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
    const names = { first: t("First step", "Primeiro passo"), back: t("Step back", "Voltar um passo"), next: t("Step forward", "Avançar um passo"), last: t("Last step", "Último passo"), speed: t("Speed", "Velocidade"), scrub: t("Step", "Passo") };
    for (const [id, name] of Object.entries(names)) byId(id).title = byId(id).ariaLabel = name;
    const most = grouped(data.mostSteps);
    const summary = t(`Over ${most} steps, so summarised by ${scene.unit()}. `, `Mais de ${most} passos, então resumido por ${scene.unit()}. `);
    byId("notice").textContent = (data.summarised ? summary : "") + t("Keys: space, ← →, Home, End, + and −.", "Teclas: espaço, ← →, Home, End, + e −.");
    byId("closing").hidden = !scene.closing;
    if (scene.closing) byId("closing").replaceChildren(scene.closing());
    setPlaying(timer !== 0);
    seek(done);
  }

  /** @type {Record<string, () => void>} */
  const keys = { " ": toggle, ArrowLeft: () => jump(done - 1), ArrowRight: () => jump(done + 1), Home: () => jump(0), End: () => jump(steps.length), "+": () => changeSpeed(1), "-": () => changeSpeed(-1) };
  // A presenter's remote sends these two.
  [keys.PageUp, keys.PageDown] = [keys.ArrowLeft, keys.ArrowRight];
  for (const [id, key] of Object.entries({ first: "Home", back: "ArrowLeft", play: " ", next: "ArrowRight", last: "End" })) byId(id).onclick = keys[key];
  document.onkeydown = (event) => {
    const isControlsOwn = event.target === speed || (event.key === " " && event.target instanceof HTMLButtonElement);
    if (!keys[event.key] || isControlsOwn || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  };
  byId("language").onclick = () => {
    document.documentElement.lang = t("pt", "en");
    translate();
  };
  scrub.max = String(steps.length);
  scrub.oninput = () => jump(Number(scrub.value));
  speed.onchange = () => changeSpeed(0);
  window.onresize = () => seek(done);
  translate();
}
