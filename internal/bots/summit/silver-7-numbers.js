// silver-7's numbers, found by self-play. Each is explained where its group is declared.

export const NUMBERS = {
  DOUBT: {
    base: 0.177, growth: 0.0322, stray: 1.34, edge: 0.166, shotEdge: 0.461, ownSlack: 0.146,
  },
  WORTH: {
    possession: 0.211, upfield: 0.141, close: 0.186, shot: 0.194, pace: 0.039, room: 0.046, goalSide: 0.008, run: 0.222,
    threat: 0.0759, turnover: 0.293, turnoverAtHome: 0.493,
  },
  CARRY: {
    tackle: 0.09, runClosing: 0.805, passClosing: 1.03, effort: 0.0097, tick: 0.0003, passBias: 0.02, shotBias: -0.15,
    chase: 0.0005,
  },
  RACE: {
    contest: 1.28, edge: -0.0709, easy: 10.1, secure: 0.241,
  },
  SUPPORT: {
    strikerAhead: 10.9, strikerTop: 56, strikerWide: 7.36, strikerShift: 0.274, secondAhead: 11.5, linkAhead: -0.215,
    linkWide: 7.6, linkTop: 40.6, sweeper: 0.426, pull: 0.0105, roam: 4.47, blocked: 0.755, base: 0.117, jog: 0.014,
    sprint: 0.0773, steady: 0.00399,
  },
  DEFEND: {
    keeperOut: 3.81, keeperSweep: 0.26, keeperLead: 0.18, keeperHedge: 0.131, rushRange: 8.89, rushGap: 4.43,
    coverRange: -3.22, coverDeep: 5.12, coverShare: 0.101, coverSplit: 0.332, keeperSplit: -0.124, pressGoalSide: 1.17,
    pressLead: -0.119, pressCutOff: 0.11, pressUrge: 2.89, pressRange: 1.08, markUrge: -0.113, markDanger: 2.07,
    thrift: 1.22, markGoalSide: 0.2, markBallSide: 0.922, markDepth: 0.265, markSag: -0.156, markLead: -0.0263,
    markGrip: 1.74, markMatch: 0.765, harmless: 13.8, spareDepth: 3, pressWeight: 2.21, pressAhead: 2.56,
    coverWeight: 0.937, keeperWeight: 5.15,
  },
};

// Fitted to how the boss's own attacks turned out: see experience.js.
export const PATTERNS = [
  [
    0.141, 0.423, -0.102, -0.278, -0.28, 0.253, -0.066, 0.034, 0.165, -0.11, -0.067, 0.153, 0.066, 0.122, -0.25, -0.154,
    -0.039, 0.029, 0.039, 0.032, 0.117,
  ],
  [
    0.287, 0.06, -0.276, 0.029, -0.163, -0.204, 0.09, -0.049, -0.063, 0.009, 0.069, -0.76, -0.104, -0.146, -0.15, 0.023,
    -0.238, 0.063, 0.113, 0.017, 0.138,
  ],
  [
    0.109, 0.057, -0.428, 0, -0.276, 0.084, 0.257, -0.669, 0.032, -0.276, 0.161, 0.119, -0.135, -0.008, 0.261, -0.267,
    0.224, 0.035, -0.034, -0.046, -0.302,
  ],
  [
    0.042, -0.321, -0.004, 0, 0.14, -0.176, -0.157, -0.052, 0.036, -0.035, -0.109, 0.052, -0.055, -0.093, -0.626, 0.056,
    -0.051, 0.091, 0.036, 0.004, 0.112,
  ],
  [
    0.13, -0.032, 0.411, -0.204, -0.13, -0.001, -0.047, -0.385, -0.272, -0.371, 0.189, -0.077, 0.068, 0.056, 0.176,
    -0.357, -0.127, 0.019, 0.006, 0, -0.274,
  ],
  [
    0.187, 0.273, -0.101, -0.255, 0.068, -0.097, -0.012, -0.007, 0.165, 0.034, 0.046, -0.66, -0.142, -0.117, 0.204,
    -0.157, -0.327, -0.143, -0.124, 0.019, 0.14,
  ],
  [
    -0.103, -0.031, -0.06, 0, -0.069, 0.001, 0.004, 0.005, -0.02, 0.044, 0.003, 0.214, -0.063, -0.033, 0.063, -0.07,
    -0.03, 0.21, -0.052, 0.009, -0.041,
  ],
  [
    0.063, 0.079, -0.07, -0.053, 0.061, -0.377, -0.047, -0.212, 0.057, -0.571, 0.177, -0.057, 0.017, -0.04, -0.04,
    -0.217, 0.203, -0.18, -0.083, -0.046, -0.134,
  ],
];
