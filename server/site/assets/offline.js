// Starts the service worker, and moves to a new release if an earlier visit has fetched one.

const QUIET_MS = 700;

/** Resolves once no file has arrived for a while. */
const untilQuiet = () =>
  new Promise((resolve) => {
    let timer = setTimeout(resolve, QUIET_MS);
    new PerformanceObserver(() => {
      clearTimeout(timer);
      timer = setTimeout(resolve, QUIET_MS);
    }).observe({ type: "resource" });
  });

async function keepOffline() {
  const { waiting, active } = await navigator.serviceWorker.register("service-worker.js");
  if (!waiting || !active) return;
  // Chromium can stall for minutes if the old worker is asked for a file while it is being replaced.
  await untilQuiet();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
  waiting.postMessage("take over");
}

// Browsers refuse over plain HTTP and in some private windows. The page then needs the network.
keepOffline().catch((error) => console.info(`This page will not work offline: ${error}`));
