// This page answers 202 until the battle has been fought.

const timer = setInterval(async () => {
  const reply = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (!reply || reply.status === 202) return;
  clearInterval(timer);
  location.reload();
}, 1000);
