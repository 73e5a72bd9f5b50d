bluff-title = Bluff match
bluff-page-title = Bluff match: { $name }
bluff-pitch = Four rounds with open hands. The attacker shows a card and secretly picks whether high or low wins.
bluff-link-pitch = A bluff match: four rounds in which the attacker shows a card and secretly picks the rule.
bluff-start = Pick an opponent
bluff-learn = Learn
bluff-summary = { $mine } vs { $theirs }

## Challenges

bluff-challenge = Challenge
bluff-level = The bot's level
bluff-level-easy = Easy
bluff-level-medium = Medium
bluff-level-best = Hard
bluff-bot-name = { $level } bot
bluff-bad-level = Pick the bot's level: 1, 2 or 3.
bluff-invited = { $name } challenges you to a bluff match
bluff-waiting = Waiting for { $name } to accept
bluff-challenge-hint = The match starts here by itself. You can also leave and look later.
bluff-accept = Accept and deal
bluff-accept-hint = You attack first. Once the cards are dealt, leaving loses the match.
bluff-decline-question = Turn this challenge down? No rating moves.
bluff-declined = You declined this challenge
bluff-expired = This challenge has expired
bluff-cancelled = This challenge was cancelled
bluff-voided = The site called this match off
bluff-unplayed-hint = Ratings are unchanged.

## The table

bluff-them = Them
bluff-total = Total
bluff-my-hand = Your hand
bluff-their-hand = The opponent's hand
bluff-rounds = Rounds
bluff-round = Round { $round }
bluff-round-in-words = Round { $round }: your { $mine } against their { $theirs }. { $rule }. You get { $points }.
bluff-prompt-attack = Your attack. Pick a card to show, and a secret rule.
bluff-prompt-counter = They show { $card }. Does high win, or low? Pick your counter.
bluff-prompt-wait-attack = Your opponent is choosing an attack.
bluff-prompt-wait-counter = Your rule is face down. Your opponent is choosing a counter.
bluff-pick-rule = Pick the secret rule
bluff-attack = Attack
bluff-waiting-hint = Their move appears here by itself.
bluff-refresh = Check again
bluff-my-deadline = Move by { $time }, or you lose.
bluff-their-deadline = If they have not moved by { $time }, you win.
bluff-friendly = This friendly moves no rating, as you two had played the day's { $count } rated matches.
bluff-resign = Resign
bluff-resign-question = Give up this match? It counts as a loss.
bluff-resign-yes = Yes, resign
bluff-sealed = Each rule is fixed under a seal when its card is shown. The receipt lets you check it afterwards.

## Refusals

bluff-no-card = Pick one of your cards.
bluff-card-not-mine = The { $card } is not in your hand. Pick one of your own cards.
bluff-card-spent = You have already played the { $card }. Pick another card.
bluff-no-rule = Pick the secret rule too: high wins, or low wins.
bluff-not-your-turn = It is your opponent's turn, so nothing changed.
notice-bluff-moved-on = That move came from an older screen, so nothing changed. This is the match now.
notice-bluff-not-dealt = This challenge has not been accepted yet, so nothing changed.

## The ending and the review

bluff-they-resigned = Your opponent resigned.
bluff-you-resigned = You resigned.
bluff-they-were-late = Your opponent ran out of time.
bluff-you-were-late = You ran out of time.
bluff-they-were-removed = The host has removed your opponent.
bluff-no-round = It ended before one whole round, so the winner’s rating stays as it is.
notice-bluff-already-open = You two had a match open already, so no new one was made. This is it.
bluff-decided-early = It ends early: the lead is { $lead }, and the cards left can move it by only { $swing }.
bluff-practice = A match with a bot moves no rating.
bluff-review = Review
bluff-review-explained = Your chance to win after each round, if both play their best from there. A draw counts as half.
bluff-review-deal = The deal
bluff-review-attacked = You attacked
bluff-review-countered = You countered
bluff-was-bluff = The attack was a bluff
bluff-wrong-card = A mistake. Showing the { $card } was worth { $value }%, and the { $better } was worth { $better_value }%.
bluff-wrong-rule = A mistake. The card was right, but the other rule was as good or better against every counter.
bluff-wrong-counter = A mistake. Under either rule, the { $better } was as good as the { $card } or better.
bluff-their-mistake = You played well, and your opponent made a mistake.
bluff-their-mistake-too = Your opponent made one too.
bluff-good-guess = No mistake, and you guessed right.
bluff-lost-guess = No mistake. It was a guess, and it went against you.
bluff-already-lost = Against best play, the match was already lost.
bluff-already-won = No mistake. The match was yours, and you kept it.
bluff-sound = No mistake. Your chances stayed the same.
bluff-receipt-explained = The deal came from a secret seed, and each rule was sealed with it when its card was shown. Now that the seed is out, you can work both out again and see that nothing was changed.
bluff-receipt-first-hand = The first attacker's hand

## How to play

bluff-how-deal-title = Deal
bluff-how-deal = The cards 1 to 10 are split five and five, and both hands lie open. Whoever accepted the challenge attacks first.
bluff-how-attack = The attacker shows a card, and secretly picks the rule: high wins, or low wins.
bluff-how-counter = The defender plays a card, and the rule turns over. The winner gains their own card's number, and the loser loses theirs. Here low wins, so the 7 beats the 8.
bluff-how-rounds-title = Four rounds
bluff-how-rounds = You take turns to attack, and a played card is gone. After four rounds the higher total wins. A match ends early once nobody can catch up.
bluff-how-guess = A bluff is a big card with “low wins”, or a small one with “high wins”. Mix it up, since a player who can be read can be beaten.
bluff-how-leaving = Each move is due within { $count } { $count ->
        [one] day
       *[other] days
    }. Missing that, resigning, blocking your opponent or deleting your account loses the match.
bluff-how-rating = Matches against people move your rating, which has its own board. Your duel score stays as it is.

## What the table points out

bluff-prompt-rule = Now pick the secret rule.
bluff-can-end = May end it
bluff-last-round = Last one
bluff-mine-worked = Your bluff worked!
bluff-mine-was-read = They read your bluff
bluff-theirs-was-read = You read the bluff!
bluff-theirs-worked = They bluffed you
bluff-to-review = See the review

## The lesson, a line for each tap

bluff-lesson-attack = You attack by showing a card. Try { $advice }.
bluff-lesson-rule = Secretly pick which card wins. Try { $rule }.
bluff-lesson-send-attack = Attack! The bot cannot see your rule.
bluff-lesson-counter = The bot shows { $card } and hides its rule. Try { $advice }.
bluff-lesson-send-counter = Counter, and the rule turns over.
bluff-lesson-spent = A played card is gone for good. Try { $advice }.
bluff-lesson-total = The higher total wins the match. Try { $advice }.
bluff-lobby = Outguess them
play-now = Play now
play-now-long = Play now, with whoever is here
play-now-again = Play again
seek-title = Looking for an opponent…
seek-hint = Everyone in the lobby can see that you want to play. The match is rated, with { $seconds } seconds a move. Keep this page open.
seek-cancel = Stop looking
seek-bot = Play the bot instead
seek-ended = The search has stopped
seek-ended-hint = It stops when you leave this page.
seek-again = Look again
seek-offer = { $name } wants to play
seek-accept = Accept
notice-seeker-gone = They have just stopped looking, or found someone else.
