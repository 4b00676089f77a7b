// The ladder, the bosses and the tournaments keep themselves up to date.

import { drawCountdowns, startCountdowns } from "../public/countdown";
import { keepFresh } from "../public/live";

const region = document.getElementById("live");
if (region) {
  startCountdowns(region);
  setInterval(() => drawCountdowns(region), 250);
  void keepFresh(region);
}
