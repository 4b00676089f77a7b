// bronze-7's numbers, found by self-play. Each is explained where its group is declared.

export const NUMBERS = {
  DOUBT: {
    base: 0.151, growth: 0.0648, edge: 0.161, shotEdge: 0.31, ownSlack: 0.145,
  },
  WORTH: {
    possession: 0.248, upfield: 0.16, close: 0.0746, shot: 0.288, pace: 0.0367, room: 0.0435, goalSide: 0.00209,
    run: 0.323, threat: 0.0937, turnover: 0.357, turnoverAtHome: 0.585,
  },
  CARRY: {
    tackle: 0.11, runClosing: 0.5, passClosing: 1.15, effort: 0.0127, tick: 0, passBias: 0.022, shotBias: -0.1,
    chase: 0.00123,
  },
  RACE: {
    contest: 1.33, edge: 0.1, easy: 7.39, secure: 1.16,
  },
  SUPPORT: {
    strikerAhead: 16.6, strikerTop: 55.7, strikerWide: 4.82, strikerShift: 0.309, secondAhead: 10.1, linkAhead: -4.37,
    linkWide: 10.3, linkTop: 48.8, sweeper: 0.475, pull: 0.00643, roam: 3.34, blocked: 0.708, base: -0.0389,
    jog: 0.0302, sprint: 0.0932, steady: 0.00709,
  },
  DEFEND: {
    keeperOut: 2.01, keeperSweep: 0.146, keeperLead: 0.689, keeperHedge: 0.278, rushRange: 1.47, rushGap: 4.55,
    coverRange: 12.4, coverDeep: 12.2, coverShare: 0.236, coverSplit: 0.344, keeperSplit: 0.0599, pressGoalSide: 0.508,
    pressLead: 0.104, pressCutOff: 0.0464, pressUrge: 1.7, pressRange: -3.13, markUrge: -0.107, markDanger: 0.483,
    thrift: 0.574, markGoalSide: 0.63, markBallSide: 1.33, markDepth: 0.197, markSag: -0.0198, markLead: -0.17,
    markGrip: 0.955, markMatch: 0.748, harmless: 14.6, spareDepth: 3.52, pressWeight: 1.86, pressAhead: 1.93,
    coverWeight: 0.425, keeperWeight: 4.14,
  },
};

// Fitted to how the boss's own attacks turned out: see experience.js.
export const PATTERNS = [
  [
    0.288, 0.35, -0.194, -0.136, 0.078, 0.201, -0.02, 0.05, 0.114, -0.009, 0.04, -0.549, -0.089, 0.018, -0.006, 0.061,
    -0.373, -0.01, -0.042, -0.02, 0.218,
  ],
  [
    -0.191, 0.019, 0.324, 0.188, -0.1, 0.37, 0.083, 0.209, 0.041, 0.124, 0.061, 0.011, 0.109, 0.044, 0.069, 0.148,
    -0.322, 0.08, 0.029, 0.004, -0.17,
  ],
  [
    0.046, -0.106, -0.027, 0, -0.195, -0.056, -0.068, -0.179, -0.041, 0.058, -0.085, -0.074, -0.016, 0.059, 0.042,
    -0.291, -0.313, -0.03, 0.048, -0.007, -0.183,
  ],
  [
    0.153, 0.017, -0.112, 0.006, -0.167, -0.027, 0.055, 0.182, -0.005, 0.173, 0.087, -0.409, -0.035, -0.078, -0.181,
    0.006, -0.381, -0.006, 0.063, -0.008, 0.159,
  ],
  [
    0.022, -0.246, 0.002, 0, 0.121, -0.009, -0.12, -0.001, 0.05, -0.061, -0.162, 0.073, -0.046, -0.148, -0.252, 0.06,
    -0.061, 0.082, 0.02, 0.013, 0.112,
  ],
];
