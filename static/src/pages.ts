/** Every page but the editor. */

import "htmx.org";
import { enhanceForms } from "./pages/forms";
import { showLanes } from "./pages/histogram";

enhanceForms();
const lanes = document.querySelector<HTMLFormElement>("#lanes");
if (lanes) showLanes(lanes);

// A refresh that is redirected has found the login ended: reloading leads to the sign-in page.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr } = (event as CustomEvent<{ xhr: XMLHttpRequest }>).detail;
  if (new URL(xhr.responseURL).pathname !== location.pathname) location.reload();
});
