// The boss, but every kick stays on the ground.
{
  const plain = decide;
  decide = (view) => {
    const { orders } = plain(view);
    for (const { kick } of orders) if (kick) kick.lift = 0;
    return { orders };
  };
}
