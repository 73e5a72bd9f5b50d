duel-title = One-card duel
me = You
opponent = Opponent
rule-high = High wins
rule-low = Low wins
rule-hidden = The hidden rule
duel-summary-high = { $mine } vs { $theirs } · High wins
duel-summary-low = { $mine } vs { $theirs } · Low wins
card-hidden = The opponent's card, face down
card-mine-hidden = Your card, face down until someone accepts
pick-card = Pick a card
pick-card-hint = High or low wins, 50:50. You win or lose your card's number.
card-not-in-hand = Pick one of these five cards.

## Attack

attack-title = Attack
attack-pick-opponent = Pick an opponent
attack-by-link = By link
attack-random = Random
attack-practice = Practice bot
attack-chosen = Your opponent
attack-recent = Recent opponents
attack-search-first = Search first, and then pick your card.
attack-search-failed = The search did not go through. Check your connection and press Search again.
attack-active = Active players
attack-found = Search results
attack-friendly = You have played today's { $count } scored games with anyone marked “Friendly”. Until midnight, games with them move no score.
attack-alone = Nobody else is here yet. Practise with the bot, or send a friend a link.
attack-none-found = No name matches that. Check the spelling, or send a link.
attack-fairness = This hand comes from a secret seed, whose fingerprint is below. Your salt is mixed in to decide the rule, so the server cannot pick it to suit your card.
attack-submit = Attack
attack-no-opponent = Pick an opponent.
attack-self = You cannot attack yourself. Pick someone else.
attack-unavailable = You cannot duel that player. Pick someone else.
attack-nobody-active = No recent player is free to duel. Practise with the bot, or send a link.
attack-too-many-waiting = A player can have only { $count } open challenges to the same opponent. One of them must end first.
attack-too-many-open = { $count } of your challenges have not ended yet. Finish or cancel one first.
attack-too-many-links = You have { $count } open links. Cancel one first.
attack-unknown-hand = That form was out of date. Here is your current hand.
attack-bad-salt = The salt is one line of { $count } characters at most. It is under “Is this fair?”.
notice-hand-already-played = You have already played that hand. This is its game.

## One game

game-title = Duel: { $name }
game-waiting = Waiting for { $name }
game-waiting-hint = The result appears here by itself. You can also leave and look later.
game-refresh = Check for the result
game-another = Start another
game-expires = Expires on { $time }
game-sealed = The rule and the attacker's card are fixed under this seal. The receipt lets you check it afterwards.
game-practice = Practice games don't affect your score.
game-will-be-friendly = You two have played today's { $count } scored games. Until midnight, this is a friendly that moves no score.
game-was-friendly = This friendly moved no score, as you two had played that day's { $count } scored games.
game-rematch = Rematch
game-again = Challenge again
game-other-opponent = New opponent
game-next = Next game
game-cancelled = This duel was cancelled
game-declined = This duel was declined
game-declined-by = { $name } declined this duel
game-expired = This duel has expired
game-unplayed-hint = Scores are unchanged and the cards stay hidden.
game-only-sender-cancels = Only its sender can cancel a challenge. You can decline it instead.
game-opponents-move = That move belongs to your opponent.
notice-game-already-ended = This game had already ended, so nothing changed.
counter-submit = Counter
counter-friendly = Friendly, no points
cancel = Cancel
cancel-question = Take this challenge back? No points move.
cancel-yes = Yes, cancel it
decline = Decline
decline-question = Turn this duel down? No points move.
decline-yes = Yes, decline it

## Receipts

fairness = Is this fair?
receipt = Receipt
receipt-explained = Both hands and the rule came from a secret seed, whose fingerprint was shown before any card was picked. Now that the seed is out, you can work them out again and see that nothing was changed.
receipt-fingerprint = Seed's fingerprint (SHA-256)
receipt-seal = Seal
receipt-seed = Seed
receipt-salt = Salt
receipt-rule = Rule
receipt-attacker = Attacker's hand and card
receipt-defender = Defender's hand and card
receipt-check = Check it in this browser
receipt-needs-script = To check the receipt in this browser, turn JavaScript on.
receipt-pass = ✓ Everything matches.
receipt-fail = ✗ This receipt does not match. Tell the site's operator.
pick-card-hint-unscored = High or low wins, 50:50.
stakes = Your { $card }: +{ $card } if it wins, −{ $card } if it loses.
stakes-counter = ▲ High wins: { $high }. ▼ Low wins: { $low }.
stakes-unscored = Numbers that it beats: { $below } if high wins, { $above } if low.
