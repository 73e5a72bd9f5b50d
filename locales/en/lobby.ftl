landing-start = Play now
lobby-greeting = Hello, { $name }
lobby-see-all = See all that wait for you
lobby-see-all-results = See all new results

## How to play

how-title = How to play
how-attack-title = Attack
how-attack = You get five cards from 1 to 10. Pick one, and pick an opponent.
how-counter-title = Counter
how-counter = Your opponent answers with a card of their own, without seeing yours.
how-reveal-title = Reveal
how-reveal = The rule turns over: high wins, or low wins. The winner gains their own card's number, and the loser loses theirs.
how-more = Good to know
how-risk = Each rule is equally likely, so your card chooses the risk and not the odds. Equal cards draw.
how-opponents = Challenge anyone by name, at random, or with a link. Practice with the bot moves no score.
how-expiry = A duel with no counter expires after { $count } { $count ->
        [one] day
       *[other] days
    }. Cancelling, declining and expiry move no points.
how-receipt = Every finished duel has a receipt that your browser can check.
how-install = To keep the game at hand, choose “Add to Home Screen” in your browser's menu.
lobby-waiting = What waits for you
lobby-more = { $count } more
lobby-duel = High or low? Flip and see.
lobby-link = By link
lobby-practice = Practise
lobby-champion = Last champion
site-field-notice = Notice in the lobby
site-field-notice-hint = It stands at the top of everyone's lobby, as plain text. Empty the field to take it down.
site-notice-length = The notice can have { $most } characters, and has { $length }.
