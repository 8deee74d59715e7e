// A few short tunes, made on the spot. A browser stays silent until the page has been touched, and
// an iPhone again after each time that it is locked.

/** The notes are in hertz, and the step from one to the next in seconds. */
const TUNES = {
  turn: { wave: "sine", notes: [659, 880], step: 0.14 },
  chain: { wave: "triangle", notes: [523, 659, 784, 1047], step: 0.08 },
  end: { wave: "triangle", notes: [392, 523, 659, 784, 659, 784, 1047], step: 0.15 },
};
const LOUDNESS = 0.22;
const RINGS_FOR = 0.4;

/** @type {AudioContext | undefined} */
let audio;
let isOn = false;

/** @param {boolean} hasSound */
export function allowSound(hasSound) {
  isOn = hasSound;
}

/** @param {keyof typeof TUNES} name */
export function play(name) {
  if (!isOn || audio?.state !== "running") return;
  const { wave, notes, step } = TUNES[name];
  for (const [place, frequency] of notes.entries()) {
    const start = audio.currentTime + place * step;
    const tone = new OscillatorNode(audio, {
      type: /** @type {OscillatorType} */ (wave),
      frequency,
    });
    const fading = new GainNode(audio, { gain: 0 });
    fading.gain.setValueAtTime(0, start).linearRampToValueAtTime(LOUDNESS, start + 0.01);
    fading.gain.exponentialRampToValueAtTime(0.001, start + RINGS_FOR);
    tone.connect(fading).connect(audio.destination);
    tone.start(start);
    tone.stop(start + RINGS_FOR);
  }
}

function wake() {
  if (!window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

for (const touch of ["touchend", "click", "keydown"]) addEventListener(touch, wake, true);
