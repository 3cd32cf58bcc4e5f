/** The histogram of confidence, and the table of lanes under it. */

import { find, make } from "../dom";
import { counted, duration, type Lane, percent, type Thresholds } from "../lanes";
import { type Consequences, inLane, type Outcome, type Pile, sum } from "./consequences";

const BIN = 2;
const BINS = 100 / BIN;
const LANES: Lane[] = ["retranslate", "edit", "ready"];
const money = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });

export function drawHistogram(piles: Pile[], at: Thresholds): void {
  const binned = Map.groupBy(piles, ({ confidence }) => Math.min(Math.floor((confidence ?? -1) / BIN), BINS - 1));
  const bins = Array.from({ length: BINS }, (_, bin) => binned.get(bin) ?? []);
  const tallest = Math.max(...bins.map((bin) => sum(bin, "segments")));
  const bars = bins.map((bin, number) => {
    const bar = make("div", { title: `From ${number * BIN}: ${counted(sum(bin, "segments"), "segment")}` });
    for (const lane of LANES) {
      const segments = sum(inLane(bin, lane, at), "segments");
      if (!segments) continue;
      const part = bar.appendChild(make("i"));
      part.dataset.lane = lane;
      part.style.height = `${(100 * segments) / tallest}%`;
    }
    return bar;
  });
  find(".histogram").replaceChildren(...bars);
}

export function fillTable({ piles, currency }: Consequences, at: Thresholds): void {
  const ranges: [Lane | "", string][] = [
    ["ready", `${at.readyFrom} and above`],
    ["edit", at.editFrom < at.readyFrom ? `${at.editFrom} to ${at.readyFrom - 1}` : "–"],
    ["retranslate", `below ${at.editFrom}`],
    ["", ""],
  ];
  for (const [lane, range] of ranges) {
    const own = inLane(piles, lane, at);
    const numbers = [
      counted(sum(own, "segments")),
      counted(sum(own, "words")),
      percent(sum(own, "words") / (sum(piles, "words") || 1)),
      duration(sum(own, "seconds")),
      `${money.format(own.reduce((total, pile) => total + pile.cost[lane || "edit"], 0))} ${currency}`,
    ];
    const row = find(`#lanes tr[data-lane="${lane}"]`);
    const cells = numbers.map((text) => make("td", { className: "number" }, text));
    row.replaceChildren(find("th", row), make("td", {}, range), ...cells);
  }
  const held = piles.filter((pile) => pile.failedCheck && (pile.confidence ?? -1) >= at.readyFrom);
  find("#held-back").textContent = held.length
    ? `A failed check keeps ${counted(sum(held, "segments"), "segment")} out of the ready lane.`
    : "";
}

/** What leaving the ready lane unedited would save, and what it would let through. */
export function saySaving({ piles, left }: Consequences, readyFrom: number, outcome: Outcome): void {
  const { approved = 0, seconds = 0 } = left[readyFrom] ?? {};
  if (!approved) return find("#saving").replaceChildren();
  const all = sum(piles, "seconds");
  const [likeliest, low, high] = outcome.expected?.map((count) => counted(count)) ?? [];
  const saving = `Auto-approving the ready lane would save ${duration(all - seconds)} of ${duration(all)}.`;
  const misses = likeliest
    ? `expect ${likeliest} to need more than a light edit (${low} to ${high}).`
    : "no audit shows yet how many would need more than a light edit.";
  const audits = `About ${counted(Math.round(approved), "segment")} would go out unread after audits are drawn`;
  find("#saving").replaceChildren(make("strong", {}, saving), ` ${audits}; ${misses}`);
}
