// The page of a battle in play. The server holds all the state; this page holds only the answer being written.

import { get, post } from "./api.js";
import { Desk } from "./desk.js";
import { html } from "./dom.js";
import { Player } from "./player.js";

const POLL_MILLISECONDS = { live: 400, waiting: 2000, deciding: 3000, away: 20000 };
// For this long after anything happens, the other player is taken to be at their screen.
const LIVE_MILLISECONDS = 15000;

const root = document.querySelector("[data-battle]");
const urls = root.dataset;
const panel = root.querySelector("[data-decision]");
const handover = document.querySelector("[data-captain]");
const refusal = html("p", { class: "notice error", role: "alert", hidden: true });
const status = html("p", { class: "eyebrow", role: "status" });
const deadline = html("p", { class: "small muted" });
const stage = html("div", { class: "stage" });
const title = document.title;
panel.append(status, refusal, stage, deadline);

let player = null;
let desk = null;
let progress = null;
let lastNews = 0;
let lastPoll = -Infinity;
let isOffline = false;
// Requests run one at a time, so that each asks for the frames after those of the one before.
let queue = Promise.resolve();

const inTurn = (work) => (queue = queue.then(work).catch(explain));
const query = () => ({ side: urls.side, since: player?.story.frames.length ?? 0 });
const refresh = async () => show(await get(urls.gameUrl, query()));

function warn(words) {
  const wasHidden = refusal.hidden;
  Object.assign(refusal, { textContent: words.charAt(0).toUpperCase() + words.slice(1), hidden: !words });
  if (words && (wasHidden || !isOffline)) refusal.scrollIntoView({ block: "nearest" });
}

function explain(error) {
  if (error.status === undefined) return reportError(error);
  isOffline = error.status === 0 || error.status >= 500;
  if (error.status !== 404) return warn(error.message);
  progress = { status: "gone" };
  rest("This battle is no longer open to you", "It has been undone or deleted, or someone else now commands in it.", html("a", { href: "/" }, "Go to your campaigns"));
}

function act(url, body) {
  if (panel.ariaBusy === "true") return;
  panel.ariaBusy = "true";
  inTurn(async () => {
    try {
      const state = await post(url, query(), body);
      warn("");
      show(state);
    } catch (error) {
      if (error.status === 409) await refresh();
      throw error;
    } finally {
      panel.ariaBusy = "false";
    }
  });
}

function makePlayer(state) {
  player = new Player(root, state);
  player.onShow = () => desk?.redraw();
  player.onChoose = (id) => desk?.chose(id);
  player.roster.plannedFor = (id) => desk?.plannedFor(id);
  player.table.onClick = (spot, piece, isOnPiece) => {
    if (!desk) player.choose(piece?.id ?? null);
    else if (player.isAtEnd) desk.click(spot, piece, isOnPiece);
    else player.seek(player.story.last);
  };
  player.seek(player.story.last);
}

function show(state) {
  if (!player) makePlayer(state);
  else if (state.frames.length) {
    player.add(state.frames);
    player.catchUp();
  }
  progress = state.progress;
  lastNews = performance.now();
  const { decision } = state;
  const turn = decision?.view.turn ?? player.story.frames.at(-1)?.turn;
  status.textContent = turn ? `Turn ${turn}${decision ? ` of ${decision.view.turn_limit}` : ""}` : "Before the battle";
  if (decision) status.textContent += " · your move";
  document.title = decision ? `Your move · ${title}` : title;
  deadline.textContent = progress.due_at ? `The captain takes over if there is no answer by ${when(progress.due_at)}.` : "";
  handover.hidden = !state.can_command || progress.status !== "playing";
  handover.textContent = progress.by_captain ? "Take back command" : "Hand the rest of the battle to the captain";
  if (!progress.awaits_opponent) document.querySelector("[data-invitation]")?.remove();
  const focused = stage.contains(document.activeElement) && document.activeElement;
  if (!decision || !state.can_command) showWaiting(state);
  else if (decision.number !== desk?.decision.number) showDecision(decision);
  if (!focused || focused.isConnected) return;
  stage.querySelector("h2").focus({ preventScroll: true });
  status.scrollIntoView({ block: "nearest" });
}

// A campaign keeps its club's time. A one-off has no club, so it keeps the browser's.
function when(moment) {
  const parts = { weekday: "long", day: "numeric", month: "long", hour: "2-digit", minute: "2-digit", timeZoneName: "short" };
  return new Date(moment).toLocaleString("en-GB", { ...parts, timeZone: panel.dataset.timeZone || undefined });
}

function showDecision(decision) {
  desk = new Desk(decision, player, {
    send: (answer, finishesTurn) => act(urls.answerUrl, { number: decision.number, answer, finish_turn: finishesTurn }),
    plot: (ship, order) => get(urls.plotUrl, { side: urls.side, ship, order }),
  });
  stage.replaceChildren(desk.node);
  player.table.keepInView(desk.extent, desk.closeShot);
  desk.redraw();
}

function showWaiting(state) {
  const onward = (words) => html("a", { class: "button primary", href: document.querySelector("[data-command]").dataset.onward }, words);
  if (progress.status === "over") {
    const ending = player.story.frames.flatMap(({ log = [] }) => log).findLast(({ event }) => event.kind === "battle-ended");
    rest("The battle is over", ending?.text, onward("See the replay and summary"));
  } else if (progress.status === "called-off") {
    rest("This game has been called off", "The referee has changed how this battle is to be fought.", onward("See what happens next"));
  } else if (progress.by_captain) {
    rest("The captain has command", `The computer is fighting for ${state.side}.`);
  } else if (progress.awaits_opponent) {
    rest("Waiting for an opponent", "Send them the link above. This page moves on by itself when they have joined and moved.");
  } else {
    rest(`Waiting for ${state.decision ? state.side : state.enemy}`, "This page moves on by itself. You can also close it and come back.");
  }
}

function rest(heading, words, link) {
  desk = null;
  player?.table.layer("plans").replaceChildren();
  player?.table.forgetPlans();
  if (stage.firstChild?.textContent !== heading) stage.replaceChildren(html("h2", { tabindex: -1 }, heading), html("p", {}, words), link ?? "");
}

// It waits outside the queue, so that a poll lost on a poor connection holds up no answer.
async function poll() {
  const now = progress && (await get(urls.progressUrl, { side: urls.side }));
  if (isOffline) warn("");
  isOffline = false;
  if (!now || JSON.stringify(now) !== JSON.stringify(progress)) await inTurn(refresh);
}

async function keepUp() {
  const isLive = performance.now() - lastNews < LIVE_MILLISECONDS;
  const pause = POLL_MILLISECONDS[document.hidden ? "away" : desk ? "deciding" : isLive ? "live" : "waiting"];
  if (performance.now() - lastPoll >= pause) {
    await poll().catch(explain);
    lastPoll = performance.now();
  }
  if ((progress?.status ?? "playing") === "playing") setTimeout(keepUp, 200);
}

handover.addEventListener("click", () => {
  const isSure = progress.by_captain || confirm("Let the computer captain fight the rest of this battle for you?");
  if (isSure) act(urls.captainUrl, { by_captain: !progress.by_captain });
});
document.querySelector("[data-clock]")?.addEventListener("change", ({ target }) => act(urls.clockUrl, { decision_minutes: Number(target.value) }));
keepUp();
