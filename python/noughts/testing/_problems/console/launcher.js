// Loaded before a program, to seed its random numbers. The generator is mulberry32.
let state = Number(process.env.NOUGHTS_SEED);

Math.random = () => {
  state = (state + 0x6d2b79f5) | 0;
  let bits = Math.imul(state ^ (state >>> 15), state | 1);
  bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
  return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
};

const crypto = require("crypto");
const randomInt = crypto.randomInt;
crypto.randomInt = (...bounds) => {
  if (bounds.some((each) => typeof each !== "number")) return randomInt(...bounds);
  const [high, low = 0] = bounds.reverse();
  return low + Math.floor(Math.random() * (high - low));
};
