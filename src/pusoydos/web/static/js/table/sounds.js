// The table's sounds, made in code: card on mat, a drum, and small gongs like a kulintang's.

/** @typedef {(at: number) => void} Note */

const audio = new AudioContext();
const speaker = new DynamicsCompressorNode(audio);
speaker.connect(audio.destination);
const hiss = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
hiss.copyToChannel(
  Float32Array.from({ length: hiss.length }, () => 2 * Math.random() - 1),
  0,
);
// An iPhone lets a page sound only from within a tap.
addEventListener("click", () => audio.state === "running" || audio.resume(), { capture: true });

/**
 * Sounds a source sharply, and lets it die away.
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output The source, or a filter on it.
 * @param {[at: number, seconds: number, gain: number]} shape
 */
function strike(source, output, [at, seconds, gain]) {
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, at);
  volume.gain.linearRampToValueAtTime(gain, at + 0.004);
  volume.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  output.connect(volume).connect(speaker);
  source.start(at);
  source.stop(at + seconds);
}

/** @type {(frequency: number, seconds: number, gain: number) => Note} */
const rustle = (frequency, seconds, gain) => (at) => {
  const source = new AudioBufferSourceNode(audio, { buffer: hiss });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency });
  strike(source, source.connect(filter), [at, seconds, gain]);
};

/** @type {(frequency: number, seconds: number, gain: number) => Note} */
const drum = (frequency, seconds, gain) => (at) => {
  // A phone's speaker has no bass, but it can play a triangle's overtones.
  const source = new OscillatorNode(audio, { type: "triangle", frequency });
  source.frequency.setValueAtTime(frequency, at);
  source.frequency.exponentialRampToValueAtTime(frequency / 3, at + seconds);
  strike(source, source, [at, seconds, gain]);
};

/** @type {(pitch: number, seconds?: number, gain?: number) => Note} */
const gong =
  (pitch, seconds = 0.5, gain = 0.22) =>
  (at) => {
    // Struck metal has overtones that are no multiple of its note, and that fade sooner.
    for (const overtone of [1, 2.76, 5.4]) {
      const source = new OscillatorNode(audio, { frequency: pitch * overtone });
      strike(source, source, [at, seconds / overtone, gain / overtone ** 1.5]);
    }
  };

/** @type {(gap: number, notes: Note[]) => Note} One after another, or with no gap, together. */
const series = (gap, notes) => (at) => {
  for (const [index, note] of notes.entries()) note(at + index * gap);
};

/** @type {(gap: number, pitches: number[], seconds?: number) => Note} */
const tune = (gap, pitches, seconds) =>
  series(
    gap,
    pitches.map((pitch) => gong(pitch, seconds)),
  );

const slap = series(0, [rustle(1800, 0.09, 0.7), drum(220, 0.1, 0.3)]);
const SOUNDS = {
  deal: series(0.045, Array(13).fill(rustle(3200, 0.05, 0.35))),
  play: slap,
  pass: series(0.11, Array(2).fill(drum(300, 0.06, 0.18))),
  turn: tune(0.11, [659, 880]),
  two: series(0, [slap, drum(200, 0.35, 0.7), gong(294, 0.8)]),
  bomb: series(0, [slap, drum(170, 0.8, 0.9), rustle(420, 0.9, 1), gong(147, 1.4, 0.4)]),
  royal: series(0, [slap, drum(200, 0.4, 0.7), tune(0.07, [587, 659, 784, 880, 1175, 1568], 0.9)]),
  last: tune(0.09, [1175, 1175, 1568], 0.25),
  out: tune(0.11, [587, 784, 988]),
  chips: series(
    0.07,
    [2500, 2900, 2650, 3100, 2800].map((pitch) => gong(pitch, 0.12, 0.1)),
  ),
  won: series(0.78, [tune(0.13, [392, 587, 659, 784, 659, 880]), tune(0, [392, 784, 1175], 1.6)]),
  lost: tune(0.2, [659, 587, 440, 392], 0.9),
};

/** @typedef {keyof typeof SOUNDS} Sound */

/**
 * @param {Sound} name
 * @param {number} delay In milliseconds.
 */
export async function play(name, delay) {
  // Before a first tap nothing may sound, and what was asked for meanwhile must not burst out then.
  const asked = performance.now();
  if (audio.state !== "running") await audio.resume();
  if (performance.now() - asked < 300) SOUNDS[name](audio.currentTime + delay / 1000);
}
