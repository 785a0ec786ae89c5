// The start screen. Whether the choices make a game, and what its rule is, is for the server to say.

import { createBoardView } from "./board.js";
import { pieceIcon } from "./elements.js";
import { lastSetup, rememberSetup, seats as rememberedSeats } from "./memory.js";
import offer from "./offer.js";
import { byId, fromTemplate, sentence, setItems, setText } from "./page.js";

const FEWEST_SEATS = 2;
const FIRST_SEATS = [{ kind: "here" }, { kind: "computer", level: "medium" }];
const TYPING_MS = 150;
// Far over the limit for a name, so that the server says so, but within that for a message.
const LONGEST_SENT_NAME = 120;

export function createStartScreen(send) {
  const form = byId("setup");
  const ruleInputs = [...form.querySelectorAll("#rules [name]")];
  const seats = byId("seat-choices").children;
  const refusal = byId("setup-refusal");
  const preview = createBoardView(byId("preview"), { coordinates: "letters" });
  let isStarting = false; // From pressing Start until the answer, so two presses make one game.
  let unanswered = []; // The type of each message sent, as the server answers them in order.
  let typingTimer;

  function choices() {
    const value = (input) =>
      ({ checkbox: input.checked, number: Number(input.value) })[input.type] ?? input.value;
    const rules = Object.fromEntries(ruleInputs.map((input) => [input.name, value(input)]));
    return { ...rules, seats: [...seats].map(seatChoices) };
  }

  function seatChoices(seat) {
    const [kind, level] = seat.querySelector("select").value.split(" ");
    return { kind, level, name: seat.querySelector("input").value.slice(0, LONGEST_SENT_NAME) };
  }

  function setRules(rules) {
    for (const input of ruleInputs.filter(({ name }) => name in rules)) {
      input[input.type === "checkbox" ? "checked" : "value"] = rules[input.name];
    }
  }

  function addSeat({ kind, level, name = "" }) {
    const seat = fromTemplate("seat-choice");
    seat.setAttribute("aria-label", `Player ${seats.length + 1}`);
    seat.dataset.fields = `name-${seats.length}`;
    seat.prepend(pieceIcon(offer.pieces[seats.length], seats.length));
    seat.querySelector("input").value = name;
    seat.querySelector("select").value = level ? `${kind} ${level}` : kind;
    byId("seat-choices").append(seat);
  }

  function changeSeats(change) {
    showRefusal(""); // It may be inside the seat that goes.
    change();
    update();
    // The button that was pressed may just have vanished.
    seats[seats.length - 1].querySelector("input").focus();
  }

  function update() {
    const chosen = choices();
    byId("lines").hidden = Boolean(chosen.variant); // Such a game has lines of its own.
    byId("add-seat").hidden = seats.length === offer.pieces.length;
    byId("remove-seat").hidden = seats.length === FEWEST_SEATS;
    chosen.seats.forEach(({ kind }, index) => {
      const name = kind === "computer" ? "Computer" : `Player ${index + 1}`;
      seats[index].querySelector("input").placeholder = name;
    });
    offer.presets.forEach(({ rules }, index) => {
      const isChosen = Object.keys(rules).every((name) => rules[name] === chosen[name]);
      byId("presets").children[index].ariaPressed = isChosen;
    });
    clearTimeout(typingTimer);
    typingTimer = setTimeout(ask, TYPING_MS);
  }

  function ask() {
    const type = isStarting ? "create" : "preview";
    if (!unanswered.includes("create") && send({ type, ...choices() })) unanswered.push(type);
  }

  function onPreview({ board, rule_words }) {
    unanswered.shift();
    showRefusal("");
    setText(byId("summary"), sentence(rule_words));
    byId("preview").classList.remove("outdated");
    preview.render(board);
  }

  function onRefusal({ reason, field }) {
    const wasStart = unanswered.shift() === "create";
    const isNew = refusal.textContent !== sentence(reason);
    const input = showRefusal(sentence(reason), field);
    setText(byId("summary"), "");
    byId("preview").classList.add("outdated");
    // An old message must not pull the page away from whatever is being changed now.
    if (isNew || wasStart) refusal.scrollIntoView({ block: "nearest" });
    if (!wasStart) return;
    isStarting = false;
    input?.focus({ preventScroll: true });
  }

  // Puts the reason under the choice at fault, and returns that choice's input.
  function showRefusal(reason, field) {
    const group = form.querySelector(`[data-fields~="${field}"]`);
    const isOneInput = group?.querySelectorAll("input").length === 1;
    const input = isOneInput ? group.querySelector("input") : form.elements[field];
    for (const each of form.querySelectorAll("input")) {
      each.ariaInvalid = each === input;
      each.setAttribute("aria-describedby", each === input ? refusal.id : "");
    }
    if (!group) byId("submit").before(refusal);
    else group[isOneInput ? "append" : "after"](refusal);
    setText(refusal, reason);
    return input;
  }

  setItems(byId("presets"), offer.presets, ({ title, note, rules }) => {
    const button = withWords(fromTemplate("preset"), title, note);
    button.onclick = () => {
      setRules(rules);
      update();
    };
    return button;
  });
  byId("add-seat").onclick = () => changeSeats(() => addSeat({ kind: "here" }));
  byId("remove-seat").onclick = () => changeSeats(() => seats[seats.length - 1].remove());
  form.oninput = update;
  form.onsubmit = (event) => {
    event.preventDefault();
    isStarting = true;
    clearTimeout(typingTimer);
    ask();
  };
  listGames();
  const last = lastSetup() ?? {};
  setRules(last);
  (last.seats ?? FIRST_SEATS).forEach(addSeat);
  update();

  return {
    answers: {
      previewed: onPreview,
      refused: onRefusal,
      created({ token }) {
        rememberSetup(choices());
        location.hash = token;
      },
    },
    connected: ask,
    disconnected: () => (unanswered = []),
  };
}

function listGames() {
  const games = rememberedSeats();
  byId("earlier").hidden = !games.length;
  setItems(byId("resumable"), games, ({ address, title, note, score, isOver }) => {
    const item = withWords(fromTemplate("way-back"), title, note);
    const standing = [isOver ? "Finished" : "In play", score].filter(Boolean).join(": ");
    item.querySelector(".standing").textContent = standing;
    item.querySelector("a").href = `#${address}`;
    return item;
  });
}

function withWords(element, words, note) {
  element.querySelector("span").textContent = words;
  element.querySelector("small").textContent = note;
  return element;
}
