me = You
opponent = Opponent
status-waiting = Waiting
status-finished = Finished
status-cancelled = Cancelled
status-declined = Declined
status-expired = Expired
verdict-win = Victory
verdict-loss = Defeat
verdict-draw = Draw
rule-high = High wins
rule-low = Low wins
rule-hidden = The hidden rule
card-hidden = The opponent's card, face down
pick-card = Pick a card
pick-card-hint = High or low wins, 50:50. You win or lose your card's number.
card-not-in-hand = Pick one of these five cards.
pair-enough-for-today = You two have played today's { $count } games. Play on tomorrow, or with someone else.

## Attack

attack-title = Attack
attack-pick-opponent = Pick an opponent
attack-by-link = By link
attack-random = Random
attack-practice = Practice bot
attack-chosen = Your opponent
attack-recent = Recent opponents
attack-search-first = Search first, and then pick your card.
attack-active = Active players
attack-found = Search results
attack-alone = Nobody else is here yet. Practise with the bot, or send a friend a link.
attack-none-found = No name starts with that. Type from its first letter, or send a link.
attack-fairness = This hand comes from a secret seed, whose fingerprint is below. Your salt is mixed in to decide the rule, so the server cannot pick it to suit your card.
attack-submit = Attack
attack-no-opponent = Pick an opponent.
attack-self = You cannot attack yourself. Pick someone else.
attack-unavailable = You cannot duel that player. Pick someone else.
attack-nobody-active = No recent player is free to duel. Practise with the bot, or send a link.
attack-too-many-waiting = { $count } attacks between you two are already waiting for a counter.
attack-too-many-links = You have { $count } open links. Cancel one first.
attack-unknown-hand = That form was out of date. Here is your current hand.
attack-bad-salt = The salt is one line of { $count } characters at most. It is under “Is this fair?”.
notice-hand-already-played = You have already played that hand. This is its game.

## The list

list-title = My games
list-filter = Filter
list-all = All
list-ended = Ended
list-none = No games here yet.
list-none-waiting = No game is waiting.
row-sent = Sent
row-received = Received
row-my-turn = Your turn
row-their-turn = Their turn
row-link-open = Not accepted yet
row-cards = { $mine } vs { $theirs }
row-practice = Practice

## One game

game-title = Duel: { $name }
game-waiting = Waiting for { $name }
game-waiting-hint = The result appears here by itself. You can also leave and look later.
game-refresh = Check for the result
game-another = Start another
game-expires = Expires on { $time }
game-sealed = The rule and the attacker's card are fixed under this seal. The receipt lets you check it afterwards.
game-practice = Practice games don't affect your score.
game-rematch = Rematch
game-again = Challenge again
game-other-opponent = New opponent
game-next-challenge = Next challenge
game-cancelled = This duel was cancelled
game-declined = This duel was declined
game-declined-by = { $name } declined this duel
game-expired = This duel has expired
game-unplayed-hint = Scores are unchanged and the cards stay hidden.
game-only-attacker = Only the attacker can cancel a duel. You can decline it instead.
game-only-defender = That move belongs to your opponent.
notice-game-already-ended = This duel had already ended, so nothing changed.
counter-submit = Counter
cancel = Cancel
cancel-question = Take this attack back? No points move.
cancel-yes = Yes, cancel it
decline = Decline
decline-question = Turn this duel down? No points move.
decline-yes = Yes, decline it

## Receipts

fairness = Is this fair?
receipt = Receipt
receipt-explained = Both hands and the rule came from a secret seed, whose fingerprint was shown before any card was picked. Now that the seed is out, you can work them out again and see that nothing was changed.
receipt-hand-id = Seed's fingerprint (SHA-256)
receipt-seal = Seal
receipt-seed = Seed
receipt-salt = Salt
receipt-rule = Rule
receipt-attacker = Attacker's hand and card
receipt-defender = Defender's hand and card
receipt-check = Check it in this browser
receipt-pass = ✓ Everything matches.
receipt-fail = ✗ This receipt does not match. Tell the site's operator.

## Links

link-ready = Your challenge is ready
link-ready-hint = Send the link. Whoever accepts first is your opponent.
link-title = { $name } challenges you
link-pitch = Will high win, or low? Their card is down. Answer with one of yours.
link-accept = Accept and see my hand
link-signup = Sign up to accept
link-login = Log in to accept
link-members-only = This site is for members. Ask its operator if you want to join.
link-dead-title = You cannot take this challenge
link-unknown = There is no such challenge. Check that the whole link was copied.
link-used = Someone else accepted it first.
link-expired = It has expired. Ask for a new link.
link-cancelled = Its sender cancelled it.
link-start-own = Start my own duel
notice-own-link = That is your own link. It is for someone else to open.

## News

news-challenge = { $name } challenges you. Counter now
news-result = { $name } has countered. See the result
news-declined = { $name } declined your challenge

## Blocks

block = Block
block-question = Neither of you can challenge the other, and your waiting games end.
block-yes = Yes, block
block-self = You cannot block yourself.
unblock = Unblock
blocked = You have blocked this player.
notice-blocked = Blocked. Neither of you can challenge the other.
notice-unblocked = Unblocked.
