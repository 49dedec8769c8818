// Text that was typed and not saved. gabarito keeps it in the folder; until it has, the browser does.

/** @typedef {{text: string, base: string}} Draft `base` is what the file held when the typing began. */

class Drafts {
  /** By the name of a file, or for a box that has none, of its problem and "?box". @type {Map<string, Draft>} */
  all = new Map();
  /** The text of each that gabarito is known to have. @type {Map<string, string>} */
  kept = new Map();
  /** Those that it has yet to hear of. @type {Set<string>} */
  unsent = new Set();
  isSending = false;
  prefix = `gabarito ${pageData().folder} `;

  /** @param {Record<string, Draft>} remembered */
  load(remembered) {
    this.all = new Map(Object.entries(remembered));
    this.kept = new Map([...this.all].map(([name, { text }]) => [name, text]));
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(this.prefix))) {
      const { draft, known } = JSON.parse(localStorage[key]);
      const name = key.slice(this.prefix.length);
      if (known === undefined) this.kept.delete(name);
      else this.kept.set(name, known);
      this.set(name, draft);
    }
  }

  /**
   * @param {string} name
   * @param {string} text
   * @param {string} saved What the file holds.
   */
  type(name, text, saved) {
    this.set(name, text === saved ? null : { text, base: this.all.get(name)?.base ?? saved });
  }

  /**
   * @param {string} name
   * @param {Draft | null} draft
   */
  set(name, draft) {
    if (draft) this.all.set(name, draft);
    else if (!this.all.delete(name) && !this.kept.has(name)) return localStorage.removeItem(this.prefix + name);
    this.unsent.add(name);
    void this.send();
    localStorage.setItem(this.prefix + name, JSON.stringify({ draft, known: this.kept.get(name) }));
  }

  /** What cannot be sent now waits for the next call. */
  async send() {
    if (this.isSending) return;
    this.isSending = true;
    try {
      for (const name of this.unsent) await this.sendOne(name);
    } catch (error) {
      showError(error);
    }
    this.isSending = false;
  }

  /** @param {string} name */
  async sendOne(name) {
    for (let draft; draft !== (this.all.get(name) ?? null); ) {
      draft = this.all.get(name) ?? null;
      await ask("keep_draft", { name, draft, known: this.kept.get(name) });
      if (draft) this.kept.set(name, draft.text);
      else this.kept.delete(name);
    }
    this.unsent.delete(name);
    localStorage.removeItem(this.prefix + name);
  }

  /** Once gabarito has all of them, does something that renames some, and takes them back under their new names. */
  async reloadAfter(/** @type {() => Promise<unknown>} */ change) {
    while (this.isSending) await new Promise((resolve) => setTimeout(resolve, 20));
    await this.send();
    await change();
    this.load((await ask("resume")).drafts);
  }

  /**
   * Makes a box show its draft if it has one, and keep what is typed in it.
   * @param {HTMLTextAreaElement | HTMLInputElement} box
   * @param {string} name
   * @param {string} saved
   */
  attach(box, name, saved = "") {
    const text = this.all.get(name)?.text ?? saved;
    if (box.value !== text) box.value = text;
    box.classList.toggle("unsaved", this.all.has(name));
    box.oninput = () => {
      this.type(name, box.value, saved);
      box.classList.toggle("unsaved", this.all.has(name));
    };
    return box;
  }

  /**
   * Writes a draft to its file. If something else has changed the file, the student chooses, and this fails.
   * @param {string} name
   */
  async save(name, overwrites = false) {
    const draft = this.all.get(name);
    if (!draft) return;
    /** @type {{text: string, conflict?: string}} */
    const { text, conflict } = await ask("save", { name, shown: draft.base, text: draft.text, overwrites });
    if (conflict !== undefined) {
      showConflict(name);
      throw new Error("");
    }
    // More may have been typed meanwhile.
    const latest = this.all.get(name);
    this.set(name, latest && latest !== draft ? { text: latest.text, base: text } : null);
  }
}

const drafts = new Drafts();

/** @param {string} name */
function showConflict(name) {
  const settle = (/** @type {() => Promise<unknown>} */ choice) => async () => {
    await choice();
    byId("conflict").hidden = true;
    await test();
  };
  const takeFile = async () => {
    await ask("keep_version", { name, text: drafts.all.get(name)?.text ?? "" });
    drafts.set(name, null);
  };
  const words = t(
    `${name} was changed elsewhere while you typed here. The version that you do not keep goes to the trash.`,
    `${name} foi alterado em outro lugar enquanto você digitava aqui. A versão que você não mantiver vai para a lixeira.`,
  );
  byId("conflict").replaceChildren(
    words,
    actionButton(t("Keep mine", "Manter a minha"), settle(() => drafts.save(name, true))),
    actionButton(t("Keep the file’s", "Manter a do arquivo"), settle(takeFile)),
  );
  byId("conflict").hidden = false;
}
