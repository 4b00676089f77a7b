// Uses the fields of higher leagues, as data, getters and traps. Wood must neither obey them nor run code for them.
function decide(view) {
  const { x, y } = view.ball.pos;
  const costly = () => { for (let i = 0; i < 50; i++); return 6; };
  return {
    orders: [
      { player: 0, move: { x, y, speed: NaN, z: 1, stamina: 1 } },
      { player: 1, move: { x, y, get speed() { return costly(); } } },
      { player: 2, move: new Proxy({ x, y }, { get: (target, key) => (costly(), target[key]), has: costly }) },
      { player: 3, move: { x, y, speed: 6 }, kick: { x: 60, y: 20, power: 100, lift: 16 } },
      { player: 4, move: { x, y, speed: 1 }, kick: { x: 60, y: 20, power: 100, get lift() { return costly(); } } },
    ],
  };
}
