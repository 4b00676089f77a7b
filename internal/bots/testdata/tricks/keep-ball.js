// When ahead, the team spreads out and passes only to keep the ball. The carrier runs from the nearest rivals, and
// when pressed plays the pass that its receiver wins by the most. The boss defends, and chases loose balls.
{
  const FROM_TICK = 0;
  const PRESSED = 3;
  const SAFE = 0.6; // the least margin for a pass, in field units
  const DESPERATE = 2.6; // with a rival this near and no safe pass, let the boss choose
  const ROOM = 0.15; // how much margin a unit of room at the far end is worth
  const UPFIELD = 0.03; // ...and a unit of ground
  const SPREAD = 14; // how far from the ball the others stand
  const ROAM = 0.5; // how much room a supporter wants for each unit that it must run
  const HURRY = 6; // it sprints when it is this far out of place
  const HOME_X = 39; // the middle of the area that the team keeps to
  const PULL = 0.25; // how strongly
  const WAYS = [[1, 0], [0.7, 0.7], [0, 1], [-0.7, 0.7], [-1, 0], [-0.7, -0.7], [0, -1], [0.7, -0.7]];
  const gap = (a, b) => Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
  const ahead = ({ pos, vel }, seconds) => ({ x: pos.x + vel.x * seconds, y: pos.y + vel.y * seconds });
  const around = (from, far) => WAYS.map(([dx, dy]) => ({
    x: Math.max(3, Math.min(57, from.x + dx * far)),
    y: Math.max(3, Math.min(37, from.y + dy * far)),
  }));
  const best = (list, merit) => list.map((item) => [merit(item), item]).reduce((a, b) => (a[0] >= b[0] ? a : b))[1];
  const plain = decide;
  let passedAt = -Infinity;

  // How far from a spot a player still is after that many ticks.
  const short = (player, spot, ticks) => {
    const top = player.stamina > 2 * ticks ? 0.6 : 0.4;
    const coasting = gap(ahead(player, 0.1 * ticks), spot) - 0.04 * ticks * (ticks + 1);
    return Math.max(coasting, gap(player.pos, spot) - top * ticks);
  };

  // Follows a kick until the mate takes it. Returns the least margin over any rival, and the room left at the end.
  const judge = (view, mate, { x, y, power, lift = 0 }) => {
    const ball = { ...view.ball.pos };
    const range = gap(ball, { x, y }) + 1e-9;
    const way = { x: (x - ball.x) / range, y: (y - ball.y) / range };
    let margin = 3;
    for (let tick = 1, speed = power / 5; tick < 20 && margin > 0; tick++) {
      ball.x += way.x * speed * 0.1;
      ball.y += way.y * speed * 0.1;
      speed *= 0.93;
      if (tick === 1 || 0.1 * tick * (lift - tick) > 1.5) continue;
      const reach = 2 - 0.08 * Math.max(0, speed - 10);
      let room = 12;
      for (const rival of view.opp.players) {
        if (gap(rival.pos, ball) < 14) room = Math.min(room, short(rival, ball, tick));
      }
      margin = Math.min(margin, room - reach);
      if (short(mate, ball, tick) < reach - 0.3) return { margin, room };
    }
    return { margin: -1, room: 0 };
  };

  const bestPass = (view) => {
    const { pos: ball, owner } = view.ball;
    const passes = [];
    view.me.players.forEach((mate, id) => {
      if (id === owner.player) return;
      const feet = ahead(mate, 0.3);
      for (const spot of [feet, ...around(feet, 3).filter((_, i) => i % 2 === 0)]) {
        const range = gap(ball, spot);
        const kicks = [{ ...spot, power: Math.min(100, 3.5 * range + 50) }];
        if (ball.z !== undefined && range < 21) {
          kicks.push({ ...spot, power: Math.min(100, range * (range < 14 ? 7.3 : 5.3)), lift: range < 14 ? 10 : 16 });
        }
        for (const kick of kicks) {
          const { margin, room } = judge(view, mate, kick);
          if (margin > SAFE) passes.push({ id, kick, merit: Math.min(margin, 2) + ROOM * room + UPFIELD * spot.x });
        }
      }
    });
    return passes.length > 0 ? best(passes, (pass) => pass.merit) : null;
  };

  decide = (view) => {
    let { orders } = plain(view);
    const give = (order) => (orders = [...orders.filter((o) => o.player !== order.player), order]);
    const { pos: ball, owner } = view.ball;
    if (owner) passedAt = -Infinity;
    const ours = owner ? owner.side === 'me' : view.tick < passedAt + 20;
    if (view.score.me <= view.score.opp || view.tick < FROM_TICK || !ours) return { orders };

    const team = view.me.players;
    const coming = view.opp.players.map((rival) => ahead(rival, 0.3));
    const room = (spot) => coming.reduce((least, rival) => Math.min(least, gap(rival, spot)), 12);
    const merit = (spot) => room(spot) - PULL * gap(spot, { x: HOME_X, y: 20 });
    const focus = owner ? ball : ahead(view.ball, 0.5);
    const busy = [owner ? owner.player : best([0, 1, 2, 3, 4], (id) => -gap(team[id].pos, focus))];

    if (owner) {
      const nearest = Math.min(...view.opp.players.map((rival) => gap(rival.pos, ball)));
      const pass = nearest < PRESSED ? bestPass(view) : null;
      if (pass) {
        give({ player: owner.player, kick: pass.kick });
        give({ player: pass.id, move: { x: pass.kick.x, y: pass.kick.y, speed: 6 } });
        busy.push(pass.id);
        passedAt = view.tick;
      } else if (nearest > DESPERATE) {
        const spot = best(around(ahead(view.ball, 0.2), 3), merit);
        give({ player: owner.player, move: { ...spot, speed: nearest < PRESSED ? 6 : 4 } });
      }
    }

    let spots = around(focus, SPREAD);
    for (const id of [1, 2, 3, 4].filter((other) => !busy.includes(other))) {
      const { pos, stamina } = team[id];
      const spot = best(spots, (s) => merit(s) - ROAM * gap(s, pos));
      spots = spots.filter((s) => s !== spot);
      const far = gap(spot, pos);
      give({ player: id, move: { ...spot, speed: far > HURRY && stamina > 50 ? 6 : Math.min(4, far) } });
    }
    return { orders };
  };
}
