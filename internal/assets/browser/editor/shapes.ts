// What a bot can reach through `view` and `arena`.

import { t } from "messages:editor";

export interface Shape {
  /** The type, or a function's parameters. */
  detail: string;
  members?: Record<string, [shape: Shape, help: string]>;
  /** What indexing an array gives. */
  element?: Shape;
  /** What calling a function gives. */
  result?: Shape;
}

const NUMBER: Shape = { detail: "number" };
const NOTHING: Shape = { detail: "void" };

function object(members: NonNullable<Shape["members"]>): Shape {
  return { detail: `{ ${Object.keys(members).join(", ")} }`, members };
}

function array(element: Shape, detail: string): Shape {
  return { detail, element, members: { length: [NUMBER, t("editor.help.length")] } };
}

type Members = NonNullable<Shape["members"]>;

/** A position and a velocity, each with any further axes. */
function body(pos: Members = {}, vel: Members = {}): Members {
  return {
    pos: [
      object({ x: [NUMBER, t("editor.help.pos_x")], y: [NUMBER, t("editor.help.pos_y")], ...pos }),
      t("editor.help.pos"),
    ],
    vel: [
      object({ x: [NUMBER, t("editor.help.vel_x")], y: [NUMBER, t("editor.help.vel_y")], ...vel }),
      t("editor.help.vel"),
    ],
  };
}

const PLAYER = object({ ...body(), stamina: [NUMBER, t("editor.help.stamina")] });
const BALL = body({ z: [NUMBER, t("editor.help.pos_z")] }, { z: [NUMBER, t("editor.help.vel_z")] });
const TEAM = object({ players: [array(PLAYER, "{ pos, vel }[]"), t("editor.help.players")] });

const OWNER = object({
  side: [{ detail: '"me" | "opp"' }, t("editor.help.owner_side")],
  player: [NUMBER, t("editor.help.owner_player")],
});

export const VIEW = object({
  tick: [NUMBER, t("editor.help.tick")],
  ticksTotal: [NUMBER, t("editor.help.ticks_total")],
  dt: [NUMBER, t("editor.help.dt")],
  side: [{ detail: '"home" | "away"' }, t("editor.help.side")],
  score: [
    object({ me: [NUMBER, t("editor.help.score_me")], opp: [NUMBER, t("editor.help.score_opp")] }),
    t("editor.help.score"),
  ],
  field: [
    object({
      length: [NUMBER, t("editor.help.field_length")],
      width: [NUMBER, t("editor.help.field_width")],
      goalY: [array(NUMBER, "[number, number]"), t("editor.help.goal_y")],
    }),
    t("editor.help.field"),
  ],
  rules: [
    object({ league: [{ detail: "string" }, t("editor.help.league")], squad: [NUMBER, t("editor.help.squad")] }),
    t("editor.help.rules"),
  ],
  me: [TEAM, t("editor.help.me")],
  opp: [TEAM, t("editor.help.opp")],
  ball: [
    object({ ...BALL, owner: [{ ...OWNER, detail: `${OWNER.detail} | null` }, t("editor.help.owner")] }),
    t("editor.help.ball"),
  ],
});

const OPS_LEFT = object({ tick: [NUMBER, t("editor.help.ops_tick")], match: [NUMBER, t("editor.help.ops_match")] });

const ARENA = object({
  draw: [
    object({
      line: [{ detail: "(x, y, x2, y2, color?)", result: NOTHING }, t("editor.help.line")],
      circle: [{ detail: "(x, y, radius, color?)", result: NOTHING }, t("editor.help.circle")],
      text: [{ detail: "(x, y, text, color?)", result: NOTHING }, t("editor.help.text")],
    }),
    t("editor.help.draw"),
  ],
  opsLeft: [{ detail: "()", result: OPS_LEFT }, t("editor.help.ops_left")],
});

export const GLOBALS = object({ arena: [ARENA, t("editor.help.arena")] });
