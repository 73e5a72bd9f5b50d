site-name = Card Duel
site-motto = One card decides it
site-tagline = Pick a card and challenge a friend. High or low? Nobody knows until both are down.

## The layout

nav-skip = Skip to content
nav-menu = Main menu
nav-home = Home
nav-attack = Attack
nav-games = Games
nav-waiting = waiting for you:
nav-rankings = Rankings
nav-me = Me
my-score = My score
logout = Log out
close = Close
form-offline = That did not go through. Check your connection and try again.
confirm-no = No, go back
confirm-mismatch = Nothing was changed. To confirm, type: { $text }
confirm-type = To confirm, type: { $name }

## Shared pieces

participant-former = A former player
participant-bot = Practice bot
participant-anyone = Anyone with the link
points = { $points } { $count ->
        [one] pt
       *[other] pts
    }
rank = #{ $rank }
ago-now = just now
ago-minutes = { $count } min ago
ago-hours = { $count } h ago
left-minutes = { $count } min left
left-hours = { $count } h left
left-days = { $count } d left
search = Search
search-name = Name, or part of one
start-duel = Start a duel
pager = Pages
pager-first = First page
pager-previous = Previous page
pager-next = Next page
pager-last = Last page
share-address = Link to share
share-send = Share
share-copy = Copy link
share-copied = Copied
share-loopback = Others cannot open this link: it works only on this computer. Start the site with “cardduel --lan” and open the address that it prints, or set PUBLIC_URL.
share-qr = QR code of the link

## Errors

error-go-home = Go home
error-retry = Try again
error-not-found-title = Nothing here
error-not-found = This page does not exist, or it belongs to someone else. Check the address.
error-forbidden-title = Not allowed
error-refused-title = That did not go through
error-malformed = The request could not be read. Go back and send it again.
error-other-account = Another account has logged in since that page was opened, so nothing was changed. Open the page again.
error-open-again = Open it again
error-earlier-visit = Someone has logged in or out in this browser since that page was opened, so nothing was changed. Open the page again.
error-method = This address cannot be opened that way. Use the button on its page.
error-too-large = That was too much text. Go back and shorten it.
error-too-slow = The form took too long to arrive. Check your connection and send it again.
error-cross-origin = The form came from another site, so nothing was changed. This site's address is { $address }
error-no-certificate = This site has no certificate for HTTPS yet. Try again in a minute. If you run the site, its log says why.
error-insecure-address = Logins do not work at this address. Open the site at { $address }
error-open-right-address = Open that address
error-too-many-title = A little too fast
error-too-many = Too many requests. Try again in { $count } { $count ->
        [one] second
       *[other] seconds
    }.
error-too-many-polls = Too many pages are waiting for news. Close a few tabs.
error-busy = Many people are logging in right now. Try again in a moment.
error-unavailable-title = Back in a moment
error-unavailable = The site cannot reach its records right now. Your games are safe, and trying again does no harm.
error-internal-title = Something went wrong
error-internal = The fault is ours. Try again, and tell the site's operator if it keeps happening.
