// The boss, but every move is a sprint.
{
  const plain = decide;
  decide = (view) => {
    const { orders } = plain(view);
    for (const { move } of orders) if (move) move.speed = 6;
    return { orders };
  };
}
