/** Small comforts for forms, asked for by data attributes. */

import { find } from "../dom";

export function enhanceForms(): void {
  document.addEventListener("submit", (event) => {
    const question = (event.target as HTMLElement).dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
  });

  for (const button of document.querySelectorAll<HTMLElement>("[data-copy]")) {
    button.onclick = async () => {
      const field = find<HTMLInputElement>(`#${button.dataset.copy}`);
      field.select();
      await navigator.clipboard.writeText(field.value);
      button.textContent = "Copied";
    };
  }

  // The server refuses such a file too, but only once all of it has been sent.
  for (const input of document.querySelectorAll<HTMLInputElement>("[data-most-bytes]")) {
    input.onchange = () => {
      const most = Number(input.dataset.mostBytes);
      const tooLarge = (input.files?.[0]?.size ?? 0) > most;
      input.setCustomValidity(tooLarge ? `The limit is ${most / 2 ** 20} MB. Split the file.` : "");
      input.reportValidity();
    };
  }
}
