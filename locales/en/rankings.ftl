board-period = Period
board-all-time = All time
board-week = This week
board-last-week = Last week's podium
board-empty = Nobody is on this board yet. The top step is free.
board-my-page = My page
board-join-week = Play a duel to join this week's board
