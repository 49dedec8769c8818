/**
 * The text in the page's language.
 * @param {string} english
 * @param {string} portuguese
 */
function t(english, portuguese) {
  return document.documentElement.lang === "pt" ? portuguese : english;
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * A new element. Strings among the children become text, never markup.
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * A text, with what is between backticks as code.
 * @param {string} text
 */
function withCode(text) {
  return text.split(/`([^`]*)`/).map((part, nth) => (nth % 2 ? make("code", "", part) : part));
}

/**
 * @param {string} words
 * @param {() => unknown} act
 */
function button(words, act, className = "") {
  const element = make("button", className, words);
  element.onclick = () => act();
  return element;
}

/** @param {number} number */
function grouped(number) {
  return number.toLocaleString(t("en", "pt-BR"));
}

/** What gabarito put in the page. */
function pageData() {
  return JSON.parse(byId("data").textContent ?? "");
}
