// Added to each page by the tests, so that a scripted finger can wait as a person would.
(() => {
  const pause = () => new Promise((done) => setTimeout(done, 2));
  const send = window.fetch;
  let [unanswered, last] = [0, undefined];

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
    while (isNear && performance.now() - last.timeStamp < 320) await pause();
  };
  window.untilAnswered = async () => {
    while (unanswered) await pause();
  };
})();
