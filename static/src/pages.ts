/** Every page but the editor. */

import "htmx.org";
import "./editor/text-element";
import { enhanceForms } from "./pages/forms";
import { showLanes } from "./pages/thresholds";

enhanceForms();
const lanes = document.querySelector<HTMLFormElement>("#lanes");
if (lanes) showLanes(lanes);

// A refresh that is redirected has found the login ended: reloading leads to the sign-in page.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr } = (event as CustomEvent<{ xhr: XMLHttpRequest }>).detail;
  if (new URL(xhr.responseURL).searchParams.has("next")) location.reload();
});
