// The numbers of wood-7 and wood-8, found by self-play. Each is explained where its group is declared.

export const NUMBERS = {
  DOUBT: {
    base: 0.151, growth: 0.0648, edge: 0.05, shotEdge: 0.31, ownSlack: 0.145,
  },
  WORTH: {
    goal: 0.703, possession: 0.248, upfield: 0.16, close: 0.0746, shot: 0.288, pace: 0.0367, room: 0.0435,
    goalSide: 0.00209, run: 0.323, threat: 0.0937, turnover: 0.237, turnoverAtHome: 0.872,
  },
  CARRY: {
    tackle: 0.126, runClosing: 0.5, passClosing: 1.15, effort: 0.0127, tick: 0, shotBias: -0.202, chase: 0.00123,
  },
  RACE: {
    contest: 4.86, edge: 0.146, easy: 7.39, secure: 2.34,
  },
  SUPPORT: {
    strikerAhead: 16.6, strikerTop: 55.7, strikerWide: 4.82, strikerShift: 0.309, secondAhead: 10.1, linkAhead: -4.37,
    linkWide: 10.3, linkTop: 48.8, sweeper: 0.475, pull: 0.00643, roam: 3.34, blocked: 0.708, base: -0.0389,
    jog: 0.0302, sprint: 0.0932, steady: 0.00709,
  },
  DEFEND: {
    keeperOut: 1.6, keeperSweep: 0.0794, keeperLead: 0.429, keeperHedge: 0.351, rushRange: 4.21, rushGap: 4.55,
    coverRange: 12, coverDeep: 15.7, coverShare: 0.187, coverSplit: 0.326, keeperSplit: -0.00305, pressGoalSide: 1.71,
    pressLead: 0.165, pressCutOff: 0.0504, pressUrge: 1.7, pressRange: -3.13, markUrge: -0.107, markDanger: 0.483,
    thrift: 0.574, markGoalSide: 0.21, markBallSide: 1.54, markDepth: 0.144, markSag: 0.00484, markLead: 0.000312,
    markGrip: 1.95, markMatch: 1.07, harmless: 24.5, spareDepth: 1.26, markWeight: 1.15, markBeaten: -0.112,
    markInside: -0.00605, pressWeight: 1.7, pressAhead: 3.11, coverWeight: 0.346, keeperWeight: 5.57,
  },
};
