// Whatever a shopper or a shop wrote reaches the page through `textContent` alone.
import { canListen, canSpeak, hush, listen, speak } from "./speech.js";
import { WORDS } from "./words.js";

const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((node) => [node.id, node]));
let token = sessionStorage.getItem("token") ?? "";
let language = navigator.language.startsWith("zh") ? "zh" : "en";
let inTurn = Promise.resolve();
let shownRows = new Set();

const word = (name) => WORDS[language][name];
const isPressed = (button) => button.ariaPressed === "true";
const element = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });

async function call(path, body) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  try {
    const response = await fetch(path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
    return { status: response.status, ...(await response.json()) };
  } catch {
    return { status: 503, detail: word("offline") };
  }
}

// Showing

function translate(chosen) {
  document.documentElement.lang = language = chosen in WORDS ? chosen : language;
  for (const node of document.querySelectorAll("[data-text]")) node.textContent = word(node.dataset.text);
  for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = node.title = word(node.dataset.label);
  ui.message.placeholder = word("message");
}

function showNotice(text) {
  Object.assign(ui.notice, { textContent: text, hidden: !text });
}

function showMessage(kind, text) {
  const message = ui.log.appendChild(element("p", `message ${kind}`, text));
  ui.talk.scrollTop = ui.talk.scrollHeight;
  return message;
}

function showChoices(choices) {
  ui.choices.replaceChildren(...choices.map(([title, onclick]) => Object.assign(element("button", "", title), { onclick })));
  ui.talk.scrollTop = ui.talk.scrollHeight;
}

function showReply(parts) {
  const about = parts.at(-1).custom.tact;
  const said = parts.filter((part) => part.text);
  translate(about.language);
  for (const part of said) showMessage(about.offer && part === said.at(-1) ? "tact offer" : "tact", part.text);
  showChoices(said.flatMap((part) => part.buttons ?? []).map(({ title, payload }) => [title, () => send(payload)]));
  return { ...about, text: said.map((part) => part.text).join(" ") };
}

function showList(rows) {
  const items = rows.map((row) => {
    const item = element("li", shownRows.has(JSON.stringify(row)) ? "" : "changed");
    item.append(element("span", "name", row.name));
    if (row.is_note) item.append(element("small", "", word("note")));
    item.append(element("b", "", row.unit ? `${row.quantity} ${row.unit}` : `× ${row.quantity}`));
    return item;
  });
  shownRows = new Set(rows.map((row) => JSON.stringify(row)));
  ui.list.replaceChildren(...items);
  ui.count.textContent = rows.length;
  ui.empty.hidden = rows.length > 0;
}

function showRefusal({ status, detail }, retry) {
  ui.controls.disabled ||= status === 401;
  showNotice(status === 401 ? word("expired") : detail);
  showChoices([429, 503].includes(status) ? [[word("retry"), retry]] : []);
}

// Talking

function send(message, wasSpoken = false) {
  // The same id goes with a retry, so that a turn whose reply was lost is not applied twice.
  const request_id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  showMessage("customer", message);
  queue({ message, request_id, language, voice: wasSpoken }, token);
}

function queue(body, sentWith) {
  hush();
  showChoices([]);
  // A message that is still waiting when the page changes hands is not the next customer's.
  inTurn = inTurn.then(() => sentWith === token && takeTurn(body, sentWith));
}

async function takeTurn(body, sentWith) {
  const retry = () => queue(body, sentWith);
  const waiting = showMessage("waiting", "");
  const answer = await call("messages", body);
  waiting.remove();
  if (sentWith !== token) return;
  if (!answer.reply) return showRefusal(answer, retry);
  showNotice("");
  const reply = showReply(answer.reply);
  if (reply.failed) showChoices([[word("retry"), retry]]);
  else showList(answer.list);
  if (canSpeak && (body.voice || isPressed(ui.aloud))) {
    speak(reply.text, language).then((finished) => finished && body.voice && reply.expects_answer && hear());
  }
}

async function hear() {
  ui.microphone.ariaPressed = true;
  const heard = await listen(language).catch(() => showNotice(word("deaf")));
  ui.microphone.ariaPressed = false;
  if (heard) send(heard, true);
}

// Runs again when the site that frames the page gives it a new token.
async function open() {
  if (location.hash) {
    sessionStorage.setItem("token", (token = location.hash.slice(1)));
    history.replaceState(null, "", location.pathname);
  }
  translate(language);
  ui.log.replaceChildren();
  showList([]);
  const state = await call("state");
  if (state.status !== 200) return showRefusal(state, open);
  translate(state.language);
  showNotice("");
  showMessage("tact", word("welcome"));
  showChoices([...state.suggestions, ...word("suggestions")].map((text) => [text, () => send(text)]));
  for (const turn of state.turns) {
    showMessage("customer", turn.message);
    showReply(turn.reply);
  }
  showList(state.list);
  ui.demo.hidden = !state.demo;
  ui.controls.disabled = false;
  if (window === top) ui.message.focus();
}

ui.composer.onsubmit = (event) => {
  event.preventDefault();
  if (ui.message.value.trim()) send(ui.message.value.trim());
  ui.message.value = "";
};
ui.microphone.hidden = !canListen;
ui.microphone.onclick = () => (isPressed(ui.microphone) ? hush() : hear());
ui.aloud.hidden = !canSpeak;
ui.aloud.onclick = () => {
  ui.aloud.ariaPressed = !isPressed(ui.aloud);
  hush();
};
ui.shopping.open = matchMedia("(width >= 46rem)").matches;
window.onhashchange = open;
open();
