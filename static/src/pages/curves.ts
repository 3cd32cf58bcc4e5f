/** The curves of delivered quality, the ROC curve, and the figures at the threshold. */

import { find } from "../dom";
import { counted, percent } from "../lanes";
import type { Consequences, Outcome } from "./consequences";

type Point = [x: number, y: number];

interface Chart {
  lines: Record<string, Point[]>;
  dot: Point;
  across: string;
  up: string;
  range: [number, number];
}

const [WIDTH, HEIGHT] = [200, 140];

export function drawCurves({ curves, labels }: Consequences, outcomes: Outcome[], readyFrom: number): void {
  find("#curves").hidden = !curves;
  find("#no-curves").hidden = Boolean(curves);
  const outcome = outcomes[readyFrom];
  if (!curves || !outcome) return;
  find("#label-count").textContent = counted(labels, "blind label");

  const share = curves.shares[readyFrom] ?? 0;
  for (const [measure, id] of ["ter", "bleu"].entries()) {
    const lines = Object.fromEntries(
      Object.entries(curves.lines).map(([order, both]) => [order, spaced(both[measure] ?? [])]),
    );
    const heights = Object.values(lines).flatMap((line) => line.map(([, y]) => y));
    const range: Point = [10 * Math.floor(Math.min(...heights) / 10), 10 * Math.ceil(Math.max(...heights) / 10)];
    const dot: Point = [share, heightAt(lines.ours ?? [], share)];
    draw(find(`#${id}`), { lines, dot, range, across: "Words post-edited", up: id.toUpperCase() });
  }

  const place = ({ falsePositives, recall }: Outcome): Point => [falsePositives ?? 0, 100 * (recall ?? 0)];
  const lines: Chart["lines"] = { random: [[0, 0], [1, 100]], ours: [...outcomes.map(place), [0, 0]] };
  draw(find("#roc"), { lines, dot: place(outcome), range: [0, 100], across: "Misses approved", up: "Good ones approved, %" });

  const figures = [outcome.labels ? 1 - outcome.misses / outcome.labels : null, outcome.recall, outcome.errors];
  find("#figures").querySelectorAll(".number").forEach((cell, at) => {
    cell.textContent = percent(figures[at] ?? null);
  });
}

function spaced(heights: number[]): Point[] {
  return heights.map((y, step) => [step / (heights.length - 1), y]);
}

function heightAt(line: Point[], x: number): number {
  const step = x * (line.length - 1);
  const [before = 0, after = 0] = [line[Math.floor(step)]?.[1], line[Math.ceil(step)]?.[1]];
  return before + (after - before) * (step % 1);
}

function draw(svg: Element, { lines, dot, across, up, range: [low, high] }: Chart): void {
  const place = ([x, y]: Point): Point => [WIDTH * x, HEIGHT * (1 - (y - low) / (high - low || 1))];
  const [cx, cy] = place(dot);
  svg.setAttribute("viewBox", `-36 -10 ${WIDTH + 52} ${HEIGHT + 44}`);
  svg.replaceChildren(
    shape("path", { class: "frame", d: `M0 0V${HEIGHT}H${WIDTH}` }),
    ...[0, 0.5, 1].flatMap((part) => [
      shape("text", { x: WIDTH * part, y: HEIGHT + 13 }, percent(part)),
      shape("text", { x: -13, y: HEIGHT * (1 - part) + 3 }, `${low + part * (high - low)}`),
    ]),
    shape("text", { x: WIDTH / 2, y: HEIGHT + 28 }, across),
    shape("text", { x: -HEIGHT / 2, y: -27, transform: "rotate(-90)" }, up),
    ...Object.entries(lines).map(([name, line]) => shape("polyline", { class: name, points: line.map(place).join(" ") })),
    shape("circle", { cx, cy, r: 4 }),
  );
}

function shape(tag: string, attributes: Record<string, string | number>, text = ""): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.textContent = text;
  return element;
}
