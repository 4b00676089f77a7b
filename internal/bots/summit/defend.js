// Without the ball: a keeper, a presser, a second guard near goal, and markers who follow their rivals.

import { staff, track } from './motion.js';
import {
  JOG, KEEPER, OUR_GOAL, TINY, ahead, air, clamp, distance, lead, max, min, orders, rivals, spell, team, ticksLeft,
  towards, weHadItLast,
} from './world.js';

export const DEFEND = {
  keeperOut: 1.5,
  keeperSweep: 0.15, // ...and more for each unit that the ball is beyond 20
  keeperLead: 0.3, // seconds
  keeperHedge: 0.15, // how far it leans towards a rival who is nearer to goal than the ball
  rushRange: 0, // within this range it comes out
  rushGap: 4.6, // ...to this far from the ball: any nearer, and a shot is past before it may be touched
  coverRange: 35, // within this range a second player guards the goal
  coverDeep: 12, // ...beside the keeper when the ball is this near
  coverShare: 0.35, // ...and otherwise comes out by this share of the rest
  coverSplit: 0.25, // ...and this share of the goal to one side
  keeperSplit: 0.2, // ...while the keeper moves to the other
  pressGoalSide: 1,
  pressLead: 0.15,
  pressCutOff: 0.08, // seconds more for each unit that the presser has to go
  pressUrge: 1.3, // how readily each job is worth a sprint
  pressRange: 7, // the presser sprints from this near, or when it is behind the ball
  markUrge: -0.2,
  markDanger: 1, // ...and more near goal
  thrift: 1, // how much a tired player holds back
  markGoalSide: 1,
  markBallSide: 0.8,
  markDepth: 0.2, // more goal side for each unit that a rival is beyond 12 from goal
  markSag: 0.1, // more goal side for each unit that a rival is beyond 12 from the ball
  markLead: 0.15,
  markGrip: 2.5, // how fast a marker closes on its post, for each unit that it is off
  markMatch: 0.7, // the share of a rival's velocity that its marker copies
  harmless: 10, // a rival this far behind the ball needs no marker
  spareDepth: 5, // a player with nobody to mark stands this far behind the presser
  markWeight: 1, // how much more it matters to mark a rival near goal
  markBeaten: 0, // more urge for each unit that a rival is nearer to goal than its marker
  markInside: 0, // how far a marker leans to the middle, as a share of the way
  pressWeight: 2, // how much it matters that each post gets a near player
  pressAhead: 3, // the presser is whoever is nearest to this far goal side of the ball
  coverWeight: 1.5,
  keeperWeight: 3,
  patience: 300, // ticks for which the other side may keep the ball in its own half while the score is level
};

// A side that is ahead, or content with a draw, may only want to keep the ball. Against it, everyone marks tightly
// whatever the effort.
const CHASE = {
  pressRange: 12, pressUrge: 2, pressCutOff: 0.1, markUrge: 1.2, markGoalSide: 0.3, markBallSide: 0.9,
  markDepth: 0, markSag: 0, markInside: 0, markLead: 0.12, markGrip: 3.5, markMatch: 1, harmless: 60,
};

// The numbers in force in this tick.
let plan;

// The point `out` from our goal line that cuts the ball's view of the goal at `share`, from the low post to the high.
export function keepGoal(spot, out, share) {
  const low = distance(spot, { x: 0, y: 16 }) * share;
  const high = distance(spot, { x: 0, y: 24 }) * (1 - share);
  const onLine = { x: 0, y: 16 + (8 * low) / (low + high + TINY) };
  return towards(onLine, spot, min(out, distance(onLine, spot) * 0.65));
}

// A post's pace: a jog, up to a sprint as `urge` grows and stamina allows.
function paceFor(urge) {
  return (p) => JOG + 2 * clamp(urge - plan.thrift * (1 - p.stamina / 100), 0, 1);
}

function postAt({ x, y }, vx, vy, weight, grip, pace) {
  return { x: clamp(x, 0.2, 60), y: clamp(y, 0, 40), vx, vy, weight, grip, pace };
}

// `holder` has the ball, or will have it as `at`.
export function defend(holder, at) {
  const stalled = lead < 0 ? spell > min(90, ticksLeft / 5) : lead === 0 && spell > DEFEND.patience && at.x > 30;
  const chasing = stalled && !weHadItLast;
  const allOut = chasing && at.x > 30; // no shot can score from there, so the keeper marks too
  plan = chasing ? { ...DEFEND, ...CHASE } : DEFEND;
  const range = distance(at, OUR_GOAL);
  const danger = (spot) => max(0, 1 - distance(spot, OUR_GOAL) / 35);
  const threats = rivals.filter((p) => p !== holder);
  for (const p of threats) p.depth = distance(ahead(p, 0.5), OUR_GOAL);
  threats.sort((a, b) => a.depth - b.depth || a.id - b.id);

  const posts = allOut ? [] : guards(at, range, threats[0]);
  if (air && posts.length && !orders[KEEPER]) track(team[KEEPER], posts.shift());
  // A player who is already going for the ball is the presser.
  if (!orders.some((order, id) => order && (id !== KEEPER || !air))) {
    posts.splice(air || allOut ? 0 : 1, 0, presser(at, danger(at)));
  }
  for (const rival of threats) {
    if (rival.depth > range + plan.harmless) continue;
    const next = ahead(rival, plan.markLead);
    const sag = plan.markGoalSide + plan.markSag * max(0, distance(rival, at) - 12) +
      plan.markDepth * max(0, rival.depth - 12);
    const spot = towards(towards(next, at, plan.markBallSide), OUR_GOAL, sag);
    spot.y += (20 - spot.y) * plan.markInside;
    const urge = plan.markUrge + plan.markDanger * danger(rival);
    const pace = (p) => paceFor(urge + plan.markBeaten * clamp(distance(p, OUR_GOAL) - rival.depth, -2, 3))(p);
    const weight = 0.7 + plan.markWeight * danger(rival);
    posts.push(postAt(spot, rival.vx * plan.markMatch, rival.vy * plan.markMatch, weight, plan.markGrip, pace));
  }
  for (let spare = 1; posts.length < 5; spare++) {
    const spot = towards(ahead(at, 0.5), OUR_GOAL, min(range - 2, plan.spareDepth * spare));
    posts.push(postAt(spot, 0, 0, 0.5, 1, paceFor(0)));
  }
  staff(posts);
  for (const post of posts) track(post.player, post.cutOff ? post.cutOff(post.player) : post);
}

// One player cannot cover both posts from close by, so near goal two share them.
function guards(at, range, threat) {
  let spot = ahead(at, plan.keeperLead);
  if (threat.depth < range) spot = towards(spot, threat, distance(spot, threat) * plan.keeperHedge);
  const rush = range < plan.rushRange ? min(7.5, range - plan.rushGap) : 0;
  const out = max(rush, plan.keeperOut + plan.keeperSweep * max(0, range - 20));
  const pace = paceFor(range < 22 ? 2 : 0);
  const grip = range < 25 ? 4 : 1;
  if (range > plan.coverRange) return [postAt(keepGoal(spot, out, 0.5), 0, 0, plan.keeperWeight, grip, pace)];

  const deepest = air ? team[KEEPER] : team.reduce((a, b) => (distance(a, OUR_GOAL) <= distance(b, OUR_GOAL) ? a : b));
  const side = (deepest.y - 20) * spot.x < (spot.y - 20) * deepest.x ? -1 : 1;
  const coverOut = plan.keeperOut + max(0, range - plan.coverDeep) * plan.coverShare;
  return [
    postAt(keepGoal(spot, out, 0.5 + side * plan.keeperSplit), 0, 0, plan.keeperWeight, grip, pace),
    postAt(keepGoal(spot, coverOut, 0.5 - side * plan.coverSplit), 0, 0, plan.coverWeight, grip, pace),
  ];
}

// Tackles come by chance, tick after tick, so the presser runs with the carrier and stays on its goal side.
function presser(at, danger) {
  const urge = plan.pressUrge + danger;
  const spotIn = (seconds) => towards(ahead(at, seconds), OUR_GOAL, plan.pressGoalSide);
  const post = postAt(towards(at, OUR_GOAL, plan.pressAhead), at.vx, at.vy, plan.pressWeight, 4, null);
  post.cutOff = (p) => {
    const off = distance(p, at);
    const pace = paceFor(off < plan.pressRange || p.x > at.x ? urge : danger);
    return postAt(spotIn(plan.pressLead + min(1, plan.pressCutOff * max(0, off - 2))), at.vx, at.vy, 0, 4, pace);
  };
  return post;
}
