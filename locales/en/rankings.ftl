board-period = Period
board-all-time = All time
board-week = This week
board-last-week = Last week's podium
board-empty = No one is ranked yet. Be the first.
board-my-page = Find me
board-my-rank = My rank
board-join-week = Play a duel to join this week's board
