// Added to each page by the tests, so that a scripted finger can wait as a person would.
(() => {
  const pause = () => new Promise((done) => setTimeout(done, 2));
  const send = window.fetch;
  let [unanswered, last, askedAt] = [0, undefined, 0];

  new MutationObserver((changes) => {
    if (changes.some(({ target }) => target.id === "question")) askedAt = performance.now();
  }).observe(document, { childList: true, subtree: true });
  addEventListener("pointerup", (event) => (last = event), true);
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
    const { x, y, width, height } = element.getBoundingClientRect();
    const isNear = last && Math.hypot(x + width / 2 - last.x, y + height / 2 - last.y) < 30;
    const isOn = last && last.x >= x && last.x <= x + width && last.y >= y && last.y <= y + height;
    const isFinal = element.hasAttribute("data-final");
    const isAgain = last?.target.closest("button")?.outerHTML === element.outerHTML;
    const wait = isFinal && isOn && !isAgain ? 1020 : isNear ? 320 : 0;
    while (last && performance.now() - last.timeStamp < wait) await pause();
    while (element.closest("#question") && performance.now() - askedAt < 620) await pause();
  };
  window.untilAnswered = async () => {
    while (unanswered) await pause();
  };
})();
