// The numbers of wood-7 and wood-8, most of them found by play. Each is explained where its group is declared.

export const NUMBERS = {
  DOUBT: {
    base: 0.151, // tune 0.03..0.36
    growth: 0.0648, // tune 0.01..0.12
    edge: 0.05, // tune -0.4..0.5
    shotEdge: 0.31, // tune -0.29..0.91
    ownSlack: 0.145, // tune 0.0..0.51
  },
  WORTH: {
    goal: 0.703, // tune 0.4..1.0
    possession: 0.248, // tune 0.1..0.4
    upfield: 0.16, // tune 0.04..0.28
    close: 0.0746, // tune -0.17..0.31
    shot: 0.288, // tune -0.01..0.59
    pace: 0.0367, // tune -0.01..0.08
    room: 0.0435, // tune -0.03..0.12
    goalSide: 0.00209, // tune -0.09..0.09
    run: 0.323, // tune 0.08..0.56
    threat: 0.0937, // tune -0.03..0.21
    turnover: 0.237, // tune 0.06..0.42
    turnoverAtHome: 0.872, // tune 0.33..1.41
  },
  CARRY: {
    tackle: 0.126, // tune 0.05..0.2
    runClosing: 0.5, // tune -0.25..1.25
    passClosing: 1.15, // tune 0.4..1.9
    effort: 0.0127, // tune 0.0..0.0277
    tick: 0, // tune -0.003..0.003
    shotBias: -0.202, // tune -0.41..0.01
    chase: 0.00123, // tune -0.0018..0.0042
  },
  RACE: {
    contest: 4.86, // tune 0.4..9.4
    edge: 0.146, // tune -0.45..0.75
    easy: 7.39, // tune -0.1..14.9
    secure: 2.34, // tune -1.3..5.9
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
    keeperOut: 1.6, // tune 0.3..3.7
    keeperSweep: 0.0794, // tune -0.28..0.44
    keeperLead: 0.429, // tune -0.02..0.88
    keeperHedge: 0.351, // tune -0.1..0.8
    rushRange: 4.21, // tune -4.8..13.2
    rushGap: 4.55, // tune 2.8..6.3
    coverRange: 12, // tune -9.0..33.0
    coverDeep: 15.7, // tune 6.7..24.7
    coverShare: 0.187, // tune -0.26..0.64
    coverSplit: 0.326, // tune 0.06..0.6
    keeperSplit: -0.00305, // tune -0.27..0.27
    pressGoalSide: 1.71, // tune 0.2..3.2
    pressLead: 0.165, // tune -0.19..0.53
    pressCutOff: 0.0504, // tune 0.0..0.17
    pressUrge: 1.7, // tune 0.2..3.2
    pressRange: -3.13, // tune -10.6..4.4
    markUrge: -0.107, // tune -1.31..1.09
    markDanger: 0.483, // tune -1.3..2.3
    thrift: 0.574, // tune -0.9..2.1
    markGoalSide: 0.21, // tune -1.9..2.3
    markBallSide: 1.54, // tune -0.3..3.3
    markDepth: 0.144, // tune -0.16..0.44
    markSag: 0.00484, // tune -0.3..0.3
    markLead: 0.000312, // tune -0.51..0.51
    markGrip: 1.95, // tune 0.4..4.4
    markMatch: 1.07, // tune 0.41..1.73
    harmless: 24.5, // tune 9.5..39.5
    spareDepth: 1.26, // tune 0.5..7.3
    markWeight: 1.15, // tune -2.4..4.8
    markBeaten: -0.112, // tune -0.71..0.49
    markInside: -0.00605, // tune -0.37..0.35
    pressWeight: 1.7, // tune 0.3..3.8
    pressAhead: 3.11, // tune -2.9..9.1
    coverWeight: 0.346, // tune 0.3..2.1
    keeperWeight: 5.57, // tune 2.6..8.6
    patience: 150,
  },
};
