status-waiting = Waiting
status-playing = In play
status-finished = Finished
status-cancelled = Cancelled
status-declined = Declined
status-expired = Expired
verdict-win = Victory
verdict-loss = Defeat
verdict-draw = Draw
friendly = Friendly
forfeit-resigned = By resignation
forfeit-out-of-time = Out of time
forfeit-removed = Removed by the host

## The list

list-title = My games
list-filter = Filter
list-all = All
list-unseen = New
list-ended = Ended
list-none = No games here yet.
list-none-my-turn = It is not your turn in any game.
list-none-unseen = You have seen every result.
list-none-waiting = No game is waiting.
row-sent = Sent
row-received = Received
row-my-turn = Your turn
row-their-turn = Their turn
row-link-open = Not accepted yet
row-countered = has countered
row-over = The match is over
row-answer = Answer
row-play = Play
row-reveal = Reveal
row-practice = Practice

## Links

link-ready = Your challenge is ready
link-ready-hint = Send the link. Whoever accepts first is your opponent.
link-title = { $name } challenges you
link-pitch = Will high win, or low? Their card is down. Answer with one of yours.
link-accept = Accept and see my hand
link-signup = Sign up to accept
link-login = Log in to accept
link-members-only = This site is for members. Ask its operator if you want to join.
link-guest = A guest cannot accept a challenge. Become a member, and open the link again.
link-dead-title = You cannot take this challenge
link-unknown = There is no such challenge. Check that the whole link was copied.
link-used = Someone else accepted it first.
link-expired = It has expired. Ask for a new link.
link-cancelled = Its sender cancelled it.
link-start-own = Start my own duel
notice-own-link = That is your own link. It is for someone else to open.
notice-already-in-play = The cards have been dealt already. The only way out now is to resign.

## News

news-challenge = { $name } challenges you. Counter now
news-result = { $name } has countered. See the result
news-bluff-challenge = { $name } challenges you to a bluff match. Answer now
news-bluff-result = Your bluff match with { $name } is over. See the result
news-turn = It is your move against { $name }. Play now
news-declined = { $name } declined your challenge
news-logged-out = Your login has ended, so this page no longer updates. Open it again

## Blocks

block = Block
block-question = Neither of you can challenge the other, and your waiting games end. You lose any bluff match in play with them.
block-yes = Yes, block
block-self = You cannot block yourself.
unblock = Unblock
blocked = You have blocked this player.
notice-blocked = Blocked. Neither of you can challenge the other.
notice-unblocked = Unblocked.

## At the table

match-i-attack-first = You attack first
match-they-attack-first = They attack first
sound-switch = Sound
