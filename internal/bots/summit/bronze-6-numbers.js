// bronze-6's numbers, found by self-play. Each is explained where its group is declared.

export const NUMBERS = {
  DOUBT: {
    base: 0.151, edge: 0.35, shotEdge: 0.31, ownSlack: 0.145,
  },
  WORTH: {
    goal: 0.703, possession: 0.17, upfield: 0.16, close: 0.0746, shot: 0.288, pace: 0.0367, room: 0.0435,
    goalSide: 0.00209, run: 0.323, threat: 0.0937, turnover: 0.12, turnoverAtHome: 0.872,
  },
  CARRY: {
    tackle: 0.07, runClosing: 0.5, passClosing: 0.75, effort: 0.0127, tick: 0, passBias: 0.005, shotBias: -0.05,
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
    pressLead: 0.104, pressCutOff: 0.0464, pressUrge: 1.7, pressRange: -3.13, markUrge: 0.7, markDanger: 0.483,
    thrift: 0.574, markGoalSide: 0.8, markDepth: 0.05, markSag: 0, markLead: 0.1, markGrip: 3.2, markMatch: 1,
    harmless: 14.6, spareDepth: 3.52, pressWeight: 1.86, pressAhead: 1.93, coverWeight: 0.425, keeperWeight: 4.14,
  },
};
