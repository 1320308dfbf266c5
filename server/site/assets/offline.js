// Starts the service worker, and moves to a new release if an earlier visit has fetched one.

async function keepOffline() {
  const { waiting, active } = await navigator.serviceWorker.register("service-worker.js");
  if (!waiting || !active) return;
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  waiting.postMessage("take over");
}

// Browsers refuse over plain HTTP and in some private windows. The page then needs the network.
keepOffline().catch((error) => console.info(`This page will not work offline: ${error}`));
