// Added to each page by the tests, so that a scripted finger can wait as a person would.
(() => {
  const pause = () => new Promise((done) => setTimeout(done, 2));
  const send = window.fetch;
  const taps = [];
  let [unanswered, askedAt] = [0, 0];

  new MutationObserver((changes) => {
    if (changes.some(({ target }) => target.id === "question")) askedAt = performance.now();
  }).observe(document, { childList: true, subtree: true });
  addEventListener("pointerup", (event) => taps.push(event), true);
  window.fetch = async (...words) => {
    unanswered += 1;
    try {
      const response = await send(...words);
      const text = await response.text();
      response.json = async () => JSON.parse(text);
      return response;
    } finally {
      setTimeout(() => (unanswered -= 1));
    }
  };

  window.untilNoDoubleTap = async (element) => {
    if (!element.closest("#board")) element.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = element.getBoundingClientRect();
    for (const tap of taps.slice(-4)) {
      const isNear = Math.hypot(x + width / 2 - tap.x, y + height / 2 - tap.y) < 30;
      const isOn = tap.x >= x && tap.x <= x + width && tap.y >= y && tap.y <= y + height;
      const isAgain = tap === taps.at(-1) && tap.target.closest("button")?.isEqualNode(element);
      const isRisky = isOn && element.hasAttribute("data-final") && !isAgain;
      const wait = isRisky ? 1020 : isNear ? 320 : 0;
      while (performance.now() - tap.timeStamp < wait) await pause();
    }
    while (element.closest("#question") && performance.now() - askedAt < 620) await pause();
  };
  window.untilAnswered = async () => {
    const isBusy = () => document.querySelector("#table:not([hidden]) [aria-busy=true]");
    while (unanswered || isBusy()) await pause();
  };
})();
