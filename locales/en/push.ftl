## What an alert says
alert-challenge = { $name } challenges you to a duel.
alert-bluff-challenge = { $name } challenges you to a bluff match.
alert-turn = Your turn has come against { $name }.
alert-result = { $name } has countered. Tap to see the result.
alert-bluff-result = Your bluff match with { $name } is over. Tap to see the result.
alert-declined = { $name } declined your challenge.
alert-deadline = Your deadline to answer { $name } is { $time }.
alert-tournament = The tournament “{ $name }” has started.
alert-more = As of { $time }, { $count ->
    [one] one more game was
   *[other] { $count } more games were
    } waiting for you.
alert-test = This is a test. Alerts reach this device.

## The offer
alerts-offer = Get an alert instead of waiting?
alerts-offer-yes = Set up alerts
alerts-offer-no = Not now

## The page
alerts-title = Alerts
alerts-settings = Alert settings
alerts-intro = Hear of challenges, turns and results while the site is closed. None is sent while you are here.
alerts-turn-on = Turn on for this device
alerts-back = Back to the game
alerts-on = Alerts are on for this device.
alerts-asking = If your browser asks, choose “Allow”.
alerts-blocked = This browser blocks the site’s alerts. Allow notifications in its settings for this site, and try again. A private window cannot get alerts.
alerts-failed = The browser could not reach its push service. Check your connection, and try again.
alerts-insecure = Alerts cannot work at this address, because browsers allow them only over HTTPS. Ask the site’s organiser for an address that starts with https://.
alerts-in-app = The browser inside this app cannot get alerts. Open the site in Chrome, Samsung Internet or Safari, and log in there.
alerts-unsupported = This browser cannot get alerts. Try a current Chrome, Samsung Internet, Firefox or Safari. An iPhone needs iOS 16.4 or later.
alerts-no-script = Turning alerts on needs JavaScript.
alerts-home-screen = On an iPhone or iPad, alerts work only when the site is on the home screen. That takes iOS 16.4 or later.
alerts-home-screen-share = Tap “Share”, and then “Add to Home Screen”.
alerts-home-screen-open = Open the site from its new icon, and log in if it asks.
alerts-home-screen-turn-on = Turn alerts on under Settings → Alert settings.
alerts-unknown-service = This browser uses a push service that the site does not know. Try Chrome, Samsung Internet, Firefox, Edge or Safari.
alerts-bad-keys = The browser sent keys that cannot be used. Try again.
alerts-too-many = You can have alerts on { $most } devices at most. Turn one off below, and try again.
alerts-devices = My devices
alerts-devices-hint = Logging out on a device turns its alerts off.
alerts-this-device = This device
alerts-unknown-device = Unknown browser
alerts-added = Turned on { $date }
alerts-device-failing = The last alert did not get through.
alerts-test = Send a test
alerts-turn-off = Turn off
alerts-kinds = Alert me when
alerts-kind-challenges = Someone challenges me
alerts-kind-turns = It is my turn
alerts-kind-results = A game has a result, or is declined
alerts-kind-deadlines = I have { $hours } hours left to move
alerts-kind-tournaments = A tournament that I joined starts
alerts-quiet = Quiet hours
alerts-quiet-on = Hold alerts back during these hours
alerts-quiet-from = From
alerts-quiet-until = Until
alerts-quiet-hint = Whatever still needs you comes in one alert afterwards. The hours follow the site’s clock, which now reads { $time }.
alerts-quiet-invalid = Choose two different hours for the start and the end of the quiet hours.
alerts-save = Save
notice-alerts-on = Alerts are on. You can change them in Settings.
notice-alerts-off = That device gets no more alerts.
notice-alerts-saved = Your alert settings are saved.
notice-alerts-gone = That device can no longer get alerts. Turn them on again on the device itself.
notice-alerts-test-sent = The test is on its way. If nothing comes, check the device’s notification settings and “Do not disturb”.
notice-alerts-test-refused = The push service refused the test. Turn that device’s alerts off and on again.
notice-alerts-test-later = The push service is busy or out of reach. Try again later.
