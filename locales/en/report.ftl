report-title = Report
report-moves = Every move (CSV)
report-next = Next
report-again = From the start
report-empty = No game has ended yet. Open this page again after some have.
report-us = Our games
report-exact = Exact
report-best = Best play
report-best-same-cards = Best play, with the same cards
report-rules = How often did the high card win?
report-rounds = { $count ->
    [one] 1 round
   *[other] { $count } rounds
  }
report-rules-caption = HIGH: { $high } · LOW: { $low }. The line is the share of HIGH as the rounds added up.
report-cards = What did each card gain?
report-card = Card
report-mean = Mean
report-cards-seen = Our mean ± standard deviation
report-cards-exact = Exact values
report-cards-best = With the rules chosen by best play
report-bluffs = How often did we bluff?
report-bluffs-caption = Bluffs: { $bluffs } of { $attacks }. A bluff is LOW with 6 to 10, or HIGH with 1 to 5.
