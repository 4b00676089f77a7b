// silver-6's numbers, most of them found by play. Each is explained where its group is declared.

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
    goal: 0.853, // tune 0.55..1.15
    possession: 0.211, // tune 0.06..0.36
    upfield: 0.141, // tune 0.02..0.26
    close: 0.186, // tune -0.05..0.43
    shot: 0.194, // tune -0.11..0.49
    pace: 0.039, // tune -0.01..0.08
    room: 0.046, // tune -0.03..0.12
    goalSide: 0.008, // tune -0.08..0.1
    run: 0.222, // tune -0.02..0.46
    threat: 0.0759, // tune -0.04..0.2
    turnover: 0.15, // tune -0.03..0.33
    turnoverAtHome: 0.408, // tune -0.13..0.95
  },
  CARRY: {
    tackle: 0.07, // tune 0.02..0.15
    runClosing: 0.805, // tune 0.06..1.56
    passClosing: 1.03, // tune 0.28..1.78
    effort: 0.0097, // tune -0.0003..0.0247
    tick: 0.00161, // tune -0.0014..0.0046
    passBias: 0.02, // tune -0.01..0.05
    shotBias: -0.08, // tune -0.29..0.13
    chase: -0.00184, // tune -0.0048..0.0012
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
    jog: 0.0103, // tune -0.0107..0.0313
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
    markUrge: 0.7, // tune -0.5..1.9
    markDanger: 2.07, // tune 0.3..3.9
    thrift: 1.22, // tune -0.3..2.7
    markGoalSide: 0.8, // tune -1.3..2.9
    markDepth: 0.05, // tune -0.25..0.35
    markSag: 0, // tune -0.3..0.3
    markLead: 0.1, // tune -0.41..0.61
    markGrip: 3.2, // tune 0.8..5.6
    markMatch: 1, // tune 0.34..1.66
    harmless: 13.8, // tune -1.2..28.8
    spareDepth: 3, // tune 0.5..9.0
    pressWeight: 2.21, // tune 0.3..4.3
    pressAhead: 2.56, // tune -3.4..8.6
    coverWeight: 0.937, // tune 0.3..2.7
    keeperWeight: 5.15, // tune 2.2..8.2
  },
};
