profile-challenge = Challenge
profile-suspended = This player is suspended.
profile-head-to-head = My record against this player
profile-wins = Wins
profile-losses = Losses
profile-draws = Draws
profile-games = Games
profile-nights = Tournaments
profile-streak = Streak
profile-best-streak = Best streak
profile-chart = Score over time
profile-chart-label = The score over { $count } { $count ->
        [one] game
       *[other] games
    }, from 0 to { $points }
profile-bluff-rank = Rank
profile-bluff-rate = Bluffs
profile-bluff-hint = Bluffs in attacks on people: { $bluffs } of { $attacks }. A bluff is a big card with “low wins”, or a small one with “high wins”.
profile-rating-chart-label = The rating is { $rating } after { $count } { $count ->
        [one] match
       *[other] matches
    }.
profile-no-games = The line starts with the first scored duel.
profile-joined = Joined on { $time }

## Settings

settings-title = Settings
settings-rename = Change my name
settings-rename-hint = This also changes the name that you log in with. Admins can see your earlier names.
settings-name-locked = An admin has locked your name. To change it, ask an admin.
settings-old-password = Current password
settings-new-password = New password
settings-password-hint = Saving logs you out on your other devices.
settings-save-password = Save the password
settings-providers = Linked accounts
settings-linked = Linked
settings-link = Link
settings-unlink = Unlink
settings-last-way-in = That is your only way to log in. Set a password or link another account first.
settings-blocked = Blocked players
settings-account = Account
settings-export = Download my data
settings-logout-everywhere = Log out everywhere
notice-renamed = Name changed. Logging in with a password now takes the new name.
notice-password-set = The password is saved, and your other logins have ended.
notice-unlinked = Unlinked.
notice-logged-out-everywhere = You are logged out on every device.

## Deletion

delete-title = Delete my account
delete-question = Delete this account? This cannot be undone.
delete-goes = Your name, logins, rank and blackjack records go, and your waiting games end.
delete-forfeits = You lose any bluff match that is in play.
delete-goes-without-blackjack = Your name, logins, rank and personal records go, and your waiting games end.
delete-stays = Your opponents keep their games and points, against “a former player”.
login-needs-password = Some time has passed since you logged in, so type your password to go on.
delete-submit = Delete it for good
delete-keep = Keep my account
notice-deleted = Your account is deleted. Thank you for playing.
profile-puzzles-right = Right
profile-puzzle-streak = Days in a row
profile-best-puzzle-streak = Longest run
badges = Badges
badge-easy-bot = Beat the easy bot
badge-medium-bot = Beat the medium bot
badge-best-bot = Beat the hard bot
badge-five-wins = Five duels in a row
badge-hundred-duels = 100 duels
badge-five-nights = Five tournaments
badge-perfect-day = All three puzzles right
badge-puzzle-week = Seven days of puzzles
badge-puzzle-month = Thirty days of puzzles
