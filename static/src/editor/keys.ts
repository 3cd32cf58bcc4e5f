/** The keys, and the help sheet that is made from them. */

import { EditorView, keymap, runScopeHandlers } from "@codemirror/view";
import { find, make } from "../dom";
import type { Commands } from "./commands";

type Binding = [keys: string, command: keyof Commands, meaning: string];

const MAC = /Mac/.test(navigator.platform);
// "Mod" is Command on macOS, which keeps Command+H and Command+M for its windows.
const GROUPS: Record<string, Binding[]> = {
  Move: [
    ["Mod-Enter", "confirm", "Confirm or approve, and go on"],
    ["Mod-ArrowDown", "next", "Next segment"],
    ["Mod-ArrowUp", "previous", "Previous segment"],
    ["Mod-j", "nextRisky", "Next segment below the threshold"],
    ["Mod-g", "goTo", "Go to a segment"],
    ["Mod-f", "find", "Find text"],
  ],
  Write: [
    ["Mod-1 Mod-2 Mod-3", "takeMatch", "Take a match"],
    ["Mod-l F4", "applyHint", "Apply the next known correction"],
    ["Mod-i Mod-Insert", "copySource", "Copy the source"],
    ["Mod-d", "restoreDraft", "Restore or show the draft"],
    ["Mod-o F3", "nextDraft", "Start from the next draft"],
    ["Mod-, F8", "nextTag", "Insert the next missing tag"],
    ["Mod-k", "concordance", "Search the memory for the selection"],
  ],
  Remark: [
    ["Mod-.", "dismiss", "Dismiss a failed check"],
    ["Mod-e", "serious", "Mark a serious error in the draft"],
    ["Ctrl-m", "comment", "Write a comment"],
    ["Mod-b", "sendBack", "Return to the translator"],
    ["Mod-/ F1", "help", "Show this help"],
  ],
  "Many segments": [
    ["Mod-Shift-ArrowDown", "selectNext", "Select downwards"],
    ["Mod-Shift-ArrowUp", "selectPrevious", "Select upwards"],
    ["Mod-Shift-a", "selectAll", "Select all that are listed"],
    ["Ctrl-h", "replace", "Find and replace"],
    ["Mod-u", "undoBatch", "Undo a change to many segments"],
  ],
};
/** These work in the page's other boxes too. The rest would act on a segment out of sight. */
const ANYWHERE = new Set<keyof Commands>(["escape", "goTo", "find", "concordance", "replace", "comment", "help"]);
const NAMES: Record<string, string> = { Mod: MAC ? "⌘" : "Ctrl", ArrowDown: "↓", ArrowUp: "↑" };

export function bindKeys(commands: Commands): void {
  const all: Binding[] = [...Object.values(GROUPS).flat(), ["Escape", "escape", ""]];
  const bindings = all.flatMap(([keys, command]) =>
    keys.split(" ").map((key) => ({
      key,
      scope: ANYWHERE.has(command) ? "segment box" : "segment",
      run(): boolean {
        commands[command](command === "takeMatch" ? key.slice(-1) : "");
        return true;
      },
    })),
  );
  // CodeMirror knows how keys are named on each system and layout. This view is never shown.
  const matcher = new EditorView({ extensions: keymap.of(bindings) });
  const pressed = (event: KeyboardEvent): void => {
    if (composing(event) || document.querySelector("dialog[open]")) return;
    const inBox = (event.target as HTMLElement).matches("textarea, [type=search], [type=number]");
    if (!runScopeHandlers(matcher, event, inBox ? "box" : "segment")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("keydown", pressed, { capture: true });
  find(".key-groups").append(...Object.entries(GROUPS).map(([name, group]) => help(name, group)));
}

/** The Enter that accepts an input method's candidate is not a command. Safari gives it code 229. */
export function composing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

function help(name: string, group: Binding[]): HTMLElement {
  const spelled = (key: string): HTMLElement =>
    make("kbd", {}, key.split("-").map((part) => NAMES[part] ?? part.replace(/^./, (s) => s.toUpperCase())).join(" "));
  const lines = group.flatMap(([keys, , meaning]) => [
    make("dt", {}, meaning),
    make("dd", {}, ...keys.split(" ").map(spelled)),
  ]);
  return make("section", {}, make("h3", {}, name), make("dl", {}, ...lines));
}
