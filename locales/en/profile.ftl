profile-challenge = Challenge
profile-suspended = This player is suspended.
profile-record = Record
profile-head-to-head = My record against this player
profile-wins = Wins
profile-losses = Losses
profile-draws = Draws
profile-games = Games
profile-streak = Streak
profile-best-streak = Best streak
profile-chart = Score over time
profile-chart-label = The score over { $count } { $count ->
        [one] game
       *[other] games
    }, from 0 to { $points }
profile-no-games = The line starts with the first scored duel.
profile-joined = Joined on { $time }
