// Judgement learned from play: a small network corrects the rule of thumb, by what such positions really led to.

import { byRuleOfThumb } from './judge.js';

// Each of `patterns` is a bias, a weight for each sign, and the goals that the pattern is worth where it is positive.
export function byExperience(patterns) {
  return (signs) => {
    const { upfield, close, sure, angle, shot, pace, stamina, fitness, room, soon } = signs;
    const { goalSide, run, runOn, threat, outlet, cover, wait, isRun, safe } = signs;
    let worth = byRuleOfThumb(signs);
    for (let i = 0; i < patterns.length; i++) {
      const w = patterns[i];
      const match = w[0] + w[1] * upfield + w[2] * close + w[3] * sure + w[4] * angle + w[5] * shot + w[6] * pace +
        w[7] * stamina + w[8] * fitness + w[9] * room + w[10] * soon + w[11] * goalSide + w[12] * run + w[13] * runOn +
        w[14] * threat + w[15] * outlet + w[16] * cover + w[17] * wait + w[18] * isRun + w[19] * safe;
      if (match > 0) worth += w[20] * match;
    }
    return worth;
  };
}
