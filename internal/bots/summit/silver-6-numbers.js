// silver-6's numbers, found by self-play. Each is explained where its group is declared.

export const NUMBERS = {
  DOUBT: {
    base: 0.177, growth: 0.0322, stray: 1.34, edge: 0.166, shotEdge: 0.461, ownSlack: 0.146,
  },
  WORTH: {
    goal: 0.853, possession: 0.211, upfield: 0.141, close: 0.186, shot: 0.194, pace: 0.039, room: 0.046,
    goalSide: 0.008, run: 0.222, threat: 0.0759, turnover: 0.15, turnoverAtHome: 0.408,
  },
  CARRY: {
    tackle: 0.07, runClosing: 0.805, passClosing: 1.03, effort: 0.0097, tick: 0.00161, passBias: 0.02, shotBias: -0.08,
    chase: -0.00184,
  },
  RACE: {
    contest: 1.28, edge: -0.0709, easy: 10.1, secure: 0.241,
  },
  SUPPORT: {
    strikerAhead: 10.9, strikerTop: 56, strikerWide: 7.36, strikerShift: 0.274, secondAhead: 11.5, linkAhead: -0.215,
    linkWide: 7.6, linkTop: 40.6, sweeper: 0.426, pull: 0.0105, roam: 4.47, blocked: 0.755, base: 0.117, jog: 0.0103,
    sprint: 0.0773, steady: 0.00399,
  },
  DEFEND: {
    keeperOut: 3.81, keeperSweep: 0.26, keeperLead: 0.18, keeperHedge: 0.131, rushRange: 8.89, rushGap: 4.43,
    coverRange: -3.22, coverDeep: 5.12, coverShare: 0.101, coverSplit: 0.332, keeperSplit: -0.124, pressGoalSide: 1.17,
    pressLead: -0.119, pressCutOff: 0.11, pressUrge: 2.89, pressRange: 1.08, markUrge: 0.7, markDanger: 2.07,
    thrift: 1.22, markGoalSide: 0.8, markDepth: 0.05, markSag: 0, markLead: 0.1, markGrip: 3.2, markMatch: 1,
    harmless: 13.8, spareDepth: 3, pressWeight: 2.21, pressAhead: 2.56, coverWeight: 0.937, keeperWeight: 5.15,
  },
};
