// bronze-7's numbers, most of them found by play. Each is explained where its group is declared.

export const NUMBERS = {
  DOUBT: {
    base: 0.151, // tune 0.03..0.36
    growth: 0.0648, // tune 0.01..0.12
    edge: 0.161, // tune -0.29..0.61
    shotEdge: 0.31, // tune -0.29..0.91
    ownSlack: 0.145, // tune 0.0..0.51
  },
  WORTH: {
    possession: 0.248, // tune 0.1..0.4
    upfield: 0.16, // tune 0.04..0.28
    close: 0.0746, // tune -0.17..0.31
    shot: 0.288, // tune -0.01..0.59
    pace: 0.0367, // tune -0.01..0.08
    room: 0.0435, // tune -0.03..0.12
    goalSide: 0.00209, // tune -0.09..0.09
    run: 0.323, // tune 0.08..0.56
    threat: 0.0937, // tune -0.03..0.21
    turnover: 0.357, // tune 0.18..0.54
    turnoverAtHome: 0.585, // tune 0.04..1.13
  },
  CARRY: {
    tackle: 0.11, // tune 0.03..0.18
    runClosing: 0.5, // tune -0.25..1.25
    passClosing: 1.15, // tune 0.4..1.9
    effort: 0.0127, // tune 0.0..0.0277
    tick: 0, // tune -0.003..0.003
    passBias: 0.022, // tune -0.01..0.05
    shotBias: -0.1, // tune -0.31..0.11
    chase: 0.00123, // tune -0.0018..0.0042
  },
  RACE: {
    contest: 1.33, // tune -3.2..5.8
    edge: 0.1, // tune -0.5..0.7
    easy: 7.39, // tune -0.1..14.9
    secure: 1.16, // tune -2.4..4.8
  },
  SUPPORT: {
    strikerAhead: 16.6, // tune 6.1..27.1
    strikerTop: 55.7, // tune 48.2..63.2
    strikerWide: 4.82, // tune -1.2..10.8
    strikerShift: 0.309, // tune -0.29..0.91
    secondAhead: 10.1, // tune -1.9..22.1
    linkAhead: -4.37, // tune -16.4..7.6
    linkWide: 10.3, // tune 1.3..19.3
    linkTop: 48.8, // tune 30.8..66.8
    sweeper: 0.475, // tune 0.23..0.71
    pull: 0.00643, // tune -0.0026..0.0154
    roam: 3.34, // tune 0.0..7.8
    blocked: 0.708, // tune 0.2..1.22
    base: -0.0389, // tune -0.4..0.32
    jog: 0.0302, // tune 0.0092..0.0512
    sprint: 0.0932, // tune 0.03..0.15
    steady: 0.00709, // tune -0.0049..0.0191
  },
  DEFEND: {
    keeperOut: 2.01, // tune 0.3..4.1
    keeperSweep: 0.146, // tune -0.21..0.51
    keeperLead: 0.689, // tune 0.24..1.14
    keeperHedge: 0.278, // tune -0.17..0.73
    rushRange: 1.47, // tune -7.5..10.5
    rushGap: 4.55, // tune 2.8..6.3
    coverRange: 12.4, // tune -8.6..33.4
    coverDeep: 12.2, // tune 3.2..21.2
    coverShare: 0.236, // tune -0.21..0.69
    coverSplit: 0.344, // tune 0.07..0.61
    keeperSplit: 0.0599, // tune -0.21..0.33
    pressGoalSide: 0.508, // tune -1.0..2.0
    pressLead: 0.104, // tune -0.26..0.46
    pressCutOff: 0.0464, // tune 0.0..0.17
    pressUrge: 1.7, // tune 0.2..3.2
    pressRange: -3.13, // tune -10.6..4.4
    markUrge: -0.107, // tune -1.31..1.09
    markDanger: 0.483, // tune -1.3..2.3
    thrift: 0.574, // tune -0.9..2.1
    markGoalSide: 0.63, // tune -1.5..2.7
    markBallSide: 1.33, // tune -0.5..3.1
    markDepth: 0.197, // tune -0.1..0.5
    markSag: -0.0198, // tune -0.32..0.28
    markLead: -0.17, // tune -0.68..0.34
    markGrip: 0.955, // tune 0.4..3.4
    markMatch: 0.748, // tune 0.09..1.41
    harmless: 14.6, // tune -0.4..29.6
    spareDepth: 3.52, // tune 0.5..9.5
    pressWeight: 1.86, // tune 0.3..4.0
    pressAhead: 1.93, // tune -4.1..7.9
    coverWeight: 0.425, // tune 0.3..2.2
    keeperWeight: 4.14, // tune 1.1..7.1
  },
};

// Fitted to how the boss's own attacks turned out, and then trusted by half: see experience.js.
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
