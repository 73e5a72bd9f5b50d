// Shows the alerts that the site pushes, and opens their page at a tap.
//
// It handles no `fetch` and keeps no cache. Pages and scripts therefore always come as they would
// without it, and nothing private is stored.

/** @typedef {{ title: string, body: string, lang: string, path: string }} Alert */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// A new version takes over at once, without waiting for the site's tabs to close.
worker.addEventListener("install", (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("push", (event) => {
  if (!event.data) return;
  /** @type {Alert} */
  const { title, body, lang, path } = event.data.json();
  // With one tag for all, an alert replaces the one before it. Safari ignores the tag.
  const options = { body, lang, data: { path }, icon: "/favicon.ico", tag: "cardduel", renotify: true };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(new URL(event.notification.data.path, worker.location.origin).href));
});

worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renewSubscription(event)));

/**
 * Uses a tab of the site if there is one, so that alerts do not pile up tabs.
 * @param {string} address
 */
async function openPage(address) {
  const tabs = await worker.clients.matchAll({ type: "window" });
  const tab = tabs.find(({ url }) => url === address) ?? tabs[0];
  if (tab) {
    const [, navigation] = await Promise.allSettled([tab.focus(), tab.navigate(address)]);
    if (navigation.status === "fulfilled") return;
  }
  await worker.clients.openWindow(address);
}

/**
 * Tells the site of the subscription with which the browser has replaced an expired one.
 * @param {PushSubscriptionChangeEvent} event
 */
async function renewSubscription({ oldSubscription, newSubscription }) {
  const { pushManager } = worker.registration;
  const subscription = newSubscription ?? (oldSubscription && (await pushManager.subscribe(oldSubscription.options)));
  if (!subscription) return;
  const body = new URLSearchParams({ endpoint: subscription.endpoint, ...subscription.toJSON().keys, renewal: "on" });
  await fetch("/accounts/alerts/devices", { method: "POST", body, redirect: "manual" });
}
