bj-casino = Casino blackjack
bj-classic = Classic blackjack

## The felt

bj-casino-motto = Blackjack pays 3:2 · Dealer stands on 17
bj-classic-motto = Ties win · Dealer stands on 17
bj-at-cap = You hold the most chips that the table pays.
bj-balance = Chips
bj-peak = Best
bj-round = Round
bj-dealer = Dealer
bj-you = You
bj-nth-hand = Hand { $number }
bj-soft = soft { $total }
bj-hard = { $total }
bj-spades = { $rank } of spades
bj-hearts = { $rank } of hearts
bj-diamonds = { $rank } of diamonds
bj-clubs = { $rank } of clubs
bj-hidden-card = a face-down card
bj-call-place-bet = Place your bet
bj-call-deal = See your cards, then bet
bj-call-bet-or-pass = Bet, or pass for free?
bj-call-insurance = Insure for { $chips } chips?
bj-call-even-money = Blackjack! Take 1:1 now?
bj-call-your-move = Your move
bj-call-first-hand = Play hand 1
bj-call-second-hand = Play hand 2
bj-call-won = You win { $chips }
bj-call-lost = You lose { $chips }
bj-call-even = You break even
bj-call-passed = You passed this round
bj-call-game-over = Game over: out of chips
bj-blackjack = Blackjack
bj-win = Win
bj-tie-win = Tie wins
bj-push = Push
bj-loss = Loss
bj-bust = Bust

## Moves

bj-moves = Moves
bj-bet = Bet
bj-bet-range = Bet { $min }–{ $max }
bj-half = Half
bj-max = Max
bj-pass = Pass
bj-hit = Hit
bj-stand = Stand
bj-double = Double
bj-split = Split
bj-surrender = Surrender
bj-insure = Insurance
bj-even-money = Even money
bj-decline = No thanks
bj-deal = Deal a round
bj-save = Save and end
bj-quit = Quit
bj-quit-question = Quitting ends this run without a record, and you start again with 1,000 chips.
bj-quit-yes = Quit without saving
bj-restart = Start again with 1,000
bj-illegal-move = That move is not open now. Choose one of the buttons.
bj-not-enough-chips = You do not have enough chips for that move.
bj-bet-not-a-number = Type the bet as a whole number, such as 100.
bj-bet-negative = A bet cannot be negative.
bj-bet-too-small = The smallest bet is { $min }.
bj-bet-too-large = The most you can bet now is { $max }.
bj-bet-off-step = Bets go in steps of { $step }.
bj-offline = The table did not answer. Try again: a move is never made twice.
notice-table-moved-on = The table had already moved on, so that changed nothing. This is how it stands now.

## The coach

bj-coach = Coach
bj-coach-on = Turn the coach on
bj-coach-off = Turn the coach off
bj-coach-idle = Once the cards are out, each move shows its expected gain.
bj-coach-busy = The coach is busy with other tables. Ask again in a moment.
bj-coach-best = Best: { $best }. Each figure is the average gain as a share of your bet.
bj-coach-flawless = No move in this round cost you anything.
bj-coach-mistake = On { $cards }, “{ $best }” was better than “{ $chosen }”, by { $chips } chips on average ({ $percent }% of the bet).
bj-coach-in-split = Hand { $number }: { $remark }
bj-coach-missed-bet = On { $cards }, “{ $best }” was better than “{ $chosen }”. On average it gains { $percent }% of the bet.

## Rules

bj-rules = Rules
bj-rule-goal = Get closer to 21 than the dealer. Over 21 loses at once. J, Q and K count 10, and an ace 1 or 11. A total is soft while an ace counts 11.
bj-rule-hit = Hit takes a card and Stand ends your turn. A 21 stands by itself. The dealer draws to 16 and stands on every 17.
bj-rule-casino-bet = Bet 10 to 500, in tens. A win pays 1:1, and a tie returns your bet.
bj-rule-blackjack = An ace and a ten-value as the first two cards are a blackjack, which pays 3:2. Under an ace or a ten the dealer checks for one, and it ends the round.
bj-rule-double = Double: bet the same again and take exactly one more card, even after a hit or a split.
bj-rule-split = Split: play two cards of equal rank as two hands, for the same bet again. Once a round, and a split 21 is no blackjack.
bj-rule-surrender = Surrender: give up a hand at any point and get half its bet back.
bj-rule-insurance = Insurance: against an ace, stake half your bet to win 2:1 if the dealer has a blackjack. With a blackjack of your own, you may take even money instead: 1:1 at once.
bj-rule-shoe = Four decks, reshuffled between rounds when fewer than 52 cards are left.
bj-rule-classic-bet = Every round has a fresh deck. See your two cards, then bet up to all your chips, or pass for free. The dealer shows nothing until you are done.
bj-rule-ties = A win pays 1:1, and a tie is a win. A blackjack is an ordinary 21.
bj-rule-run = After a round, go on, save or quit. Saving ends the run and enters your chips for the top 10. Quitting ends it without a record.
bj-rule-chips = Chips are for play only and never touch your duel score. If they run out, you start again with 1,000. They stop at 1,000,000,000.
bj-rule-coach = The coach works out what each move gains on average from the cards in view. It knows no hidden card.
bj-shortcuts = Keyboard shortcuts: the letter on a button, 1 to 5 for the chips, C for the coach

## Records

bj-records = Top 10
bj-tables = Tables
bj-casino-tab = Casino
bj-classic-tab = Classic
bj-top = Blackjack top 10
bj-top-casino = The most chips that each player has held.
bj-top-classic = Each player's best saved run. Fewer rounds, then the newer run, wins a tie.
bj-top-empty = No records yet. Take a seat and set the first.
bj-rounds = { $count } { $count ->
        [one] round
       *[other] rounds
    }
bj-recent = My recent rounds
bj-recent-empty = Play a round and it shows up here.
bj-to-table = Go to the table
notice-run-ranks = Saved, and it made the top 10! Your next run starts with 1,000 chips.
notice-run-below-best = That run did not beat your best, which stays in the top 10. Your next one starts with 1,000 chips.
notice-run-unranked = That run did not make the top 10. Your next one starts with 1,000 chips.
