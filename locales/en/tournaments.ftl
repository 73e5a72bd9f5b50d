## Joining

join-title = Join a tournament
join-have-code = Join a tournament with a code
join-code = Code
join-next = Next
join-submit = Join
join-nickname = Nickname
join-nickname-hint = 2 to 20 characters. Everyone sees it on the big screen.
join-not-six-digits = A code has six digits, and does not start with 0. Look at the big screen and type it again.
join-wrong-code = No tournament has that code. Look at the big screen and type it again.
join-too-many-codes = Too many wrong codes were typed on this network. Scan the QR code, or try again in { $count } { $count ->
        [one] second
       *[other] seconds
    }.
join-old-code = That code’s tournament is over. Ask the host for the new code.
join-refused-title = You cannot join now
join-too-late = The final has begun, so nobody else can join.
join-door-closed = The host has closed the door to newcomers.
join-full = This tournament is full. It holds { $most } players.
join-members-only = This tournament is for members, so it takes an account.
join-still = Still { $name }?
join-still-yes = Yes, that’s me
join-someone-else = I am someone else
join-pick-a-name = Pick one of these names.
join-or-tap = Or join with one of these:
join-pick-avatar = Pick a picture
seat-link = Move to another phone
seat-title = The seat of { $name }
seat-link-hint = Let them scan this on the other phone. It works once, for { $count } minutes, and logs the old phone out.
seat-hint = You go on here, with all your results. The other phone is logged out.
seat-take = Go on here
seat-not-for-members = This link is for a guest’s phone, and you are logged in as a member. Nothing was changed.
seat-dead-title = This link no longer works
seat-dead = It has been used, or has expired. Ask the host for a new one.
notice-seat-link-spent = That link has been used, or has expired. Make a new one if it is needed.

## Guests

guest = Guest
guest-members-only = A guest can use only their tournament. The rest of the site is for members.
guest-no-profile = This player is a guest of a tournament, and has no profile.
guest-until = This guest account is erased on { $time }. The results keep your nickname.
guest-keep = Keep my account
guest-keep-how = Add a way to log in, and you become a member with the same name and trophies.
guest-keep-renamed = A member has this name already, so you will log in as “{ $name }”.
guest-delete = Delete this guest account
guest-cannot-keep = This site does not take new members at the moment. Ask the host if you would like to stay.
guest-logout-warning = A guest has no password, so you cannot come back after logging out.
guest-logout-yes = Yes, log out
notice-guest-log-out-first = You are logged in as a guest. To log in to another account or use an invitation, log out below, and then open the link again.
notice-guest-kept = The account is yours to keep. Welcome!

## The list, and a new tournament

tournaments-title = Tournaments
tournaments-tagline = One room, one big screen, one champion
tournaments-none = No tournament is coming up.
tournaments-past = Past tournaments
tournament-new = Host a tournament
tournament-default-name = Game night
tournament-name = Name
tournament-kind = Game
tournament-minutes = Minutes of play
tournament-move-seconds = Seconds a move
tournament-top = Top { $count }
tournament-no-final = No final
tournament-length-hint = The final comes after these minutes. Allow about ten more for a final of four.
tournament-guests = Guests may join with just a nickname
tournament-guests-keep = Guests may become members, even while sign-up is not open
tournament-starts-at = Start by itself at
tournament-starts-at-hint = In the site’s time zone. Leave it empty to start by hand.
tournament-create = Open the lobby
tournament-bad-name = A tournament’s name has 1 to { $most } characters, and no invisible ones.
tournament-bad-game = Choose the bluff match or the one-card duel.
tournament-bad-minutes = The minutes of play are a whole number from { $least } to { $most }.
tournament-bad-clock = The seconds for a move are a whole number from { $least } to { $most }.
tournament-bad-final = A final has 2 or 4 players, or there is none.
tournament-bad-start = The start must be a date and time within the coming year.
tournaments-voided = Voided tournaments
tournament-generated-names = Guests pick from friendly names, and type nothing
tournament-bad-names = Names are either typed or generated.
tournament-edit = Change settings
tournament-edit-hint = The code stays the same, and everyone who has joined stays in.

## A tournament

tournament-phase-lobby = Lobby open
tournament-phase-running = In play
tournament-phase-final = Final
tournament-phase-finished = Finished
tournament-phase-cancelled = Cancelled
tournament-summary-duel = One-card duel · { $minutes } min · { $seconds } s a move
tournament-summary-bluff = Bluff match · { $minutes } min · { $seconds } s a move
tournament-starts = Starts { $time }
tournament-how-bluff = The attacker shows a card and secretly picks whether high or low wins. The other answers with a card. The winner gains their own card’s number, and the loser loses theirs. After four rounds, the higher total wins.
tournament-how-duel = Each player picks one card. Only then does the rule turn over, and show whether high or low wins.
tournament-how-clock = If your time runs out, a random move is played. The second time in a row, you lose the game.
tournament-scoring = Ranked by wins less losses, then wins, then the opponents’ results. A game given up before a move counts only against the loser.
tournament-scoring-points = Ranked by points: a win is 2 and a draw 1. Ties go to more wins, then to the opponents’ results.
tournament-record = { $wins } won, { $losses } lost
tournament-draws = { $count } drawn
tournament-no-champion = Nobody played a game, so there is no champion.
tournament-missing = Where is { $name }? They forfeit in
tournament-about-to-lose = { $name } must move, or loses in
tournament-is-rehearsal = A rehearsal, which only hosts can see
tournament-is-void = Voided: it counts for nothing
tournament-is-simulated = Simulated players joined, so it gives no trophies
tournament-players =
    { $count ->
        [one] { $count } player
       *[other] { $count } players
    }
tournament-in-play =
    { $count ->
        [one] { $count } game in play
       *[other] { $count } games in play
    }
tournament-standings = Standings
tournament-time-left = Time left
tournament-time-up = Time’s up!
tournament-recent = Latest results
tournament-beat = beat
tournament-drew = drew
tournament-scan = Scan to join
tournament-offline = Reconnecting…
tournament-sound = Sound
tournament-full-screen = Full screen
tournament-series-semi = Semi-final { $number }
tournament-series-final = Final
tournament-best-of-three = Best of three
tournament-high = High
tournament-low = Low
tournament-undecided = To be decided
tournament-walkover = by forfeit
tournament-wins-game = { $name } wins the game!
tournament-replay = No winner. They play again!
tournament-champion-soon = And the champion is…
tournament-champion = Champion
tournament-trophies = Trophies

## A player's page and games

tournament-come-back = You’re in! Come back to this page when it starts.
tournament-wait-start = You’re in! Keep this page open. Your first game opens by itself.
tournament-wait-opponent = Finding your next opponent. If nobody is free in { $seconds } seconds, you play the bot.
tournament-wait-final = You’re in the final! Stay on this page, and your game opens by itself.
tournament-watch-final = The final is on. Watch it, and guess each hidden rule.
tournament-closing = Time is up. The last games are being finished.
tournament-game-ready = Your game is ready.
tournament-paused = You’re on a break, and get no new games.
tournament-paused-by-clock = Your time ran out twice in a row, so you’re on a break.
tournament-you-won = You are the champion!
tournament-you-placed = You’re on the podium!
tournament-thanks = That’s the end. Thanks for playing!
tournament-was-cancelled = The host has cancelled this tournament.
tournament-you-were-removed = You have been removed from this tournament.
tournament-not-joined = You have not joined this tournament.
tournament-play = Go to your game
tournament-pause = Take a break
tournament-resume = I’m back
tournament-back = Back to the tournament
tournament-game = A tournament game, which counts only in its tournament.
tournament-row = Tournament
tournament-my-move = Your move
tournament-their-move = Their move
tournament-game-over = Game over
tournament-move-clock = Seconds left for this move
tournament-standing = Rank { $rank } · { $wins }–{ $losses }
tournament-duel-waiting = { $name } is picking a card.
tournament-call = Your final is waiting for you. Tap here, or you forfeit in
tournament-last-chance = Move now, or you lose
tournament-paused-in-final = You’re in the final! End your break, or you forfeit when your game is due.
tournament-in-other-final = You’re in the final of another tournament, which comes first.
tournament-wait-silence = No phone could be reached, so the clocks have stopped. It goes on in a moment.
tournament-join-next = Join the next one
tournament-leave = Leave
tournament-leave-question = You can join again for as long as the door is open.
tournament-leave-yes = Yes, leave
notice-tournament-left = You have left the tournament.
notice-tournament-cannot-leave = The tournament has started, so you can no longer leave it. You can take a break.

## The host

tournament-host = Host’s controls
tournament-host-short = Host
tournament-host-hint = Show the big screen on the projector, and start once everyone is in.
tournament-screen = Big screen
tournament-player-page = Player’s page
tournament-play-too = Play too
tournament-csv = Results (CSV)
tournament-start = Start
tournament-held = On hold
tournament-continue = Continue
tournament-held-hint = Every clock is stopped. When you continue, each move gets its whole time again.
tournament-wait-held = The tournament is on hold. It goes on when the host is ready.
tournament-needs-two = It takes two players to start. Wait for someone to join.
tournament-extend = Add { $count } minutes
tournament-close-door = Close the door
tournament-open-door = Open the door
tournament-end = End early
tournament-end-question = Running games are played out, and then the final begins, if there is one.
tournament-end-yes = Yes, end it
tournament-cancel = Cancel the tournament
tournament-cancel-question = Every game stops at once, and nobody wins. This cannot be undone.
tournament-cancel-yes = Yes, cancel it
tournament-rename = Rename
tournament-remove = Remove
tournament-remove-question = They lose any game in play, leave the standings, and cannot join again unless you readmit them.
tournament-remove-yes = Yes, remove
tournament-activity-playing = playing
tournament-activity-paused = on a break
tournament-activity-here = here
tournament-activity-away = away
tournament-rehearse = Rehearse
tournament-hold = Hold everything
tournament-held-by-silence = Waiting for the phones
tournament-silence-hint = No player’s phone has been heard from, so every clock is stopped. Check the Wi-Fi. It goes on by itself when one is back.
tournament-end-silent = No phone can be reached, so the games in play are called off. Only those who are back in time get a seat in the final.
tournament-end-final = End the final now
tournament-end-final-question = No phone can be reached. The places go by the series won so far, and then by the standings.
notice-tournament-final-ended = The final is over, and the places are set.
notice-tournament-leave-by-host = The host has changed your name here, so ask them to take you out.
tournament-again = Open another one
tournament-to-next = Go to the next one
tournament-discard = End the rehearsal
tournament-void = Void it
tournament-void-question = It leaves the lists, the season and every profile, with its trophies. You can undo this.
tournament-void-yes = Yes, void it
tournament-unvoid = Make it count again
tournament-honour = Give trophies anyway
tournament-hide-name = Hide
tournament-show-name = Show their own name again
tournament-removed = Removed
tournament-nth-player = Player { $number } to join
tournament-readmit = Readmit
tournament-cannot-readmit = That account has been suspended or deleted, so it cannot be readmitted.
tournament-activity-elsewhere = in another tournament’s game
notice-tournament-held = Every clock is stopped.
notice-tournament-already-held = The tournament is already on hold.
notice-tournament-nothing-to-hold = The tournament has not started, so no clock is running.
notice-tournament-cannot-edit = The tournament has already started, so its settings cannot change.
notice-tournament-readmitted = The player is back, with their results.
notice-tournament-already-in = That player is already in the tournament.
notice-tournament-renamed = The name is saved.
notice-tournament-hidden = The name is hidden, and a friendly one stands in its place.
notice-tournament-already-hidden = That name is already hidden.
notice-tournament-not-hidden = That player’s own name is already shown.
notice-tournament-not-over = The tournament is not over yet, so nothing changed.
notice-tournament-voided = The tournament is voided.
notice-tournament-already-voided = The tournament is already voided.
notice-tournament-counts = The tournament counts again.
notice-tournament-already-counts = There was nothing to undo, so nothing changed.
notice-tournament-already-opened = The next tournament was already open. This is it.
notice-rehearsal-ended = The rehearsal is over, and has left nothing behind.
notice-tournament-started = The tournament has started.
notice-tournament-not-held = The tournament is not on hold.
notice-tournament-continued = The tournament goes on.
notice-tournament-already-started = The tournament has already started.
notice-tournament-not-started = The tournament has not started yet. Cancel it instead.
notice-tournament-extended = Time has been added.
notice-tournament-already-extended = Time has already been added, so nothing changed.
notice-tournament-ended = Nobody new is paired now. Running games are being finished.
notice-tournament-already-ended = The time for play is already up.
notice-tournament-cancelled = The tournament is cancelled.
notice-tournament-over = The tournament is already over, so nothing changed.
notice-tournament-door-closed = The door is closed to newcomers.
notice-tournament-door-open = The door is open to newcomers.
notice-tournament-removed = The player has been removed.
notice-tournament-already-removed = That player has already been removed.
action-create-tournament = Made a tournament
action-start-tournament = Started a tournament
action-continue-tournament = Continued a tournament
action-extend-tournament = Added time to a tournament
action-end-tournament = Ended a tournament early
action-cancel-tournament = Cancelled a tournament
action-close-tournament = Closed a tournament’s door
action-open-tournament = Opened a tournament’s door
action-remove-from-tournament = Removed from a tournament
action-edit-tournament = Changed a tournament’s settings
action-hold-tournament = Put a tournament on hold
action-readmit = Readmitted to a tournament
action-hide-name = Hid a name in a tournament
action-show-name = Showed a hidden name again
action-seat-link = Made a link to a guest’s seat
action-void-tournament = Struck a tournament from the record
action-unvoid-tournament = Put a tournament back on the record
