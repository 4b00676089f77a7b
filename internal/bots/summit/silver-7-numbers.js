// silver-7's numbers, most of them found by play. Each is explained where its group is declared.

export const NUMBERS = {
  DOUBT: {
    base: 0.177, // tune 0.03..0.39
    growth: 0.0322, // tune 0.0..0.09
    stray: 1.34, // tune 0.44..2.24
    edge: 0.166, // tune -0.28..0.62
    shotEdge: 0.461, // tune -0.14..1.06
    ownSlack: 0.146, // tune 0.0..0.51
  },
  WORTH: {
    possession: 0.211, // tune 0.06..0.36
    upfield: 0.141, // tune 0.02..0.26
    close: 0.186, // tune -0.05..0.43
    shot: 0.194, // tune -0.11..0.49
    pace: 0.039, // tune -0.01..0.08
    room: 0.046, // tune -0.03..0.12
    goalSide: 0.008, // tune -0.08..0.1
    run: 0.222, // tune -0.02..0.46
    threat: 0.0759, // tune -0.04..0.2
    turnover: 0.293, // tune 0.11..0.47
    turnoverAtHome: 0.493, // tune -0.05..1.03
  },
  CARRY: {
    tackle: 0.09, // tune 0.02..0.17
    runClosing: 0.805, // tune 0.06..1.56
    passClosing: 1.03, // tune 0.28..1.78
    effort: 0.0097, // tune -0.0003..0.0247
    tick: 0.0003, // tune -0.0027..0.0033
    passBias: 0.02, // tune -0.01..0.05
    shotBias: -0.15, // tune -0.36..0.06
    chase: 0.0005, // tune -0.0025..0.0035
  },
  RACE: {
    contest: 1.28, // tune -3.2..5.8
    edge: -0.0709, // tune -0.67..0.53
    easy: 10.1, // tune 2.6..17.6
    secure: 0.241, // tune -3.4..3.8
  },
  SUPPORT: {
    strikerAhead: 10.9, // tune 0.4..21.4
    strikerTop: 56, // tune 48.5..63.5
    strikerWide: 7.36, // tune 1.4..13.4
    strikerShift: 0.274, // tune -0.33..0.87
    secondAhead: 11.5, // tune -0.5..23.5
    linkAhead: -0.215, // tune -12.2..11.8
    linkWide: 7.6, // tune -1.4..16.6
    linkTop: 40.6, // tune 22.6..58.6
    sweeper: 0.426, // tune 0.19..0.67
    pull: 0.0105, // tune 0.0015..0.0195
    roam: 4.47, // tune 0.0..9.0
    blocked: 0.755, // tune 0.24..1.27
    base: 0.117, // tune -0.24..0.48
    jog: 0.014, // tune -0.007..0.035
    sprint: 0.0773, // tune 0.02..0.14
    steady: 0.00399, // tune -0.008..0.016
  },
  DEFEND: {
    keeperOut: 3.81, // tune 1.7..5.9
    keeperSweep: 0.26, // tune -0.1..0.62
    keeperLead: 0.18, // tune -0.27..0.63
    keeperHedge: 0.131, // tune -0.32..0.58
    rushRange: 8.89, // tune -0.1..17.9
    rushGap: 4.43, // tune 2.6..6.2
    coverRange: -3.22, // tune -24.2..17.8
    coverDeep: 5.12, // tune -3.9..14.1
    coverShare: 0.101, // tune -0.35..0.55
    coverSplit: 0.332, // tune 0.06..0.6
    keeperSplit: -0.124, // tune -0.39..0.15
    pressGoalSide: 1.17, // tune -0.3..2.7
    pressLead: -0.119, // tune -0.48..0.24
    pressCutOff: 0.11, // tune 0.0..0.23
    pressUrge: 2.89, // tune 1.4..4.4
    pressRange: 1.08, // tune -6.4..8.6
    markUrge: -0.113, // tune -1.31..1.09
    markDanger: 2.07, // tune 0.3..3.9
    thrift: 1.22, // tune -0.3..2.7
    markGoalSide: 0.2, // tune -1.9..2.3
    markBallSide: 0.922, // tune -0.9..2.7
    markDepth: 0.265, // tune -0.04..0.57
    markSag: -0.156, // tune -0.46..0.14
    markLead: -0.0263, // tune -0.54..0.48
    markGrip: 1.74, // tune 0.4..4.1
    markMatch: 0.765, // tune 0.1..1.43
    harmless: 13.8, // tune -1.2..28.8
    spareDepth: 3, // tune 0.5..9.0
    pressWeight: 2.21, // tune 0.3..4.3
    pressAhead: 2.56, // tune -3.4..8.6
    coverWeight: 0.937, // tune 0.3..2.7
    keeperWeight: 5.15, // tune 2.2..8.2
  },
};

// Fitted to how the boss's own attacks turned out, and then trusted by half: see experience.js.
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
