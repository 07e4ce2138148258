const controls = document.forms[0].elements;

function applyControls() {
  const style = document.documentElement.style;
  style.setProperty("--zoom", controls.zoom.value);
  style.setProperty("--backdrop", controls.backdrop.value);
  const wanted = controls.filter.value.toLowerCase();
  for (const card of document.querySelectorAll("article")) {
    const labels = [...card.querySelectorAll("h3, code")];
    card.hidden = !labels.some(label => label.textContent.toLowerCase().includes(wanted));
  }
}
document.forms[0].addEventListener("input", applyControls);
document.forms[0].addEventListener("submit", event => event.preventDefault());
applyControls();

const rate = () => Math.min(Math.max(Number(controls.rate.value), 1), 1000);

const MIRRORS = { step: "1", flip: "-1 1", flop: "1 -1", flipflop: "-1" };

// Shows each timed operation of a script in turn, and yields its ticks.
function* play(figure) {
  const ops = JSON.parse(figure.dataset.ops);
  const shown = figure.querySelector("i");
  const style = shown.parentNode.style;
  const cells = figure.parentNode.nextElementSibling.children;
  style.translate = "";
  for (let next = 0, loopPoint = null; ; ) {
    const [name, a, b] = ops[next++];
    if (name in MIRRORS) {
      shown.style.cssText = cells[b]?.querySelector("i").style.cssText ?? "";
      style.scale = MIRRORS[name];
    }
    if (name in MIRRORS || name === "null") {
      style.visibility = name === "null" ? "hidden" : "";
      yield Math.max(a, 1);
    }
    if (name === "delta") style.translate = `calc(${a} * var(--scale)) calc(${b} * var(--scale))`;
    if (name === "label") loopPoint = next;
    if (name === "bitmap") loopPoint ??= next;
    if (name === "loop") next = loopPoint ?? 0;
    if (name === "end") {
      // A script that ends is shown again, after a second's rest.
      yield rate();
      [next, loopPoint, style.translate] = [0, null, ""];
    }
  }
}

const players = [...document.querySelectorAll("[data-ops]")].map(figure => {
  const player = { steps: play(figure), wait: 0 };
  figure.addEventListener("click", () => Object.assign(player, { steps: play(figure), wait: 0 }));
  return player;
});

let before = performance.now();
setInterval(() => {
  const now = performance.now();
  // A tab that was in the background does not catch up.
  const ticks = (Math.min(now - before, 100) / 1000) * rate();
  before = now;
  for (const player of players) {
    for (player.wait -= ticks; player.wait <= 0; ) player.wait += player.steps.next().value;
  }
}, 1000 / 60);
