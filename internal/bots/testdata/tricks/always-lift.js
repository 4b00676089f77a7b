// The boss, but every kick is lifted over heads.
{
  const LEAST_LIFT = 9.8; // the highest that never clears the bar
  const plain = decide;
  decide = (view) => {
    const { orders } = plain(view);
    for (const { kick } of orders) if (kick) kick.lift = Math.max(LEAST_LIFT, kick.lift ?? 0);
    return { orders };
  };
}
