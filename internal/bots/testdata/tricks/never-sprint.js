// The boss, but no move is faster than 4.
{
  const plain = decide;
  decide = (view) => {
    const { orders } = plain(view);
    for (const { move } of orders) if (move) move.speed = Math.min(4, move.speed ?? 4);
    return { orders };
  };
}
