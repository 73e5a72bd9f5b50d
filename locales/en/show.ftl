## Learning

worked-bluff-attack = 1. The attacker shows a card, and secretly picks high or low
worked-bluff-counter = 2. The other guesses the rule, and counters with a card
worked-bluff-rule = 3. The rule turns over. Low wins, so it was a bluff!
worked-bluff-result = 4. You win or lose your own number. Best total of four rounds wins
worked-duel-attack = 1. The attacker plays a card face down
worked-duel-counter = 2. The other counters with a card
worked-duel-rule = 3. Chance has picked the rule: high wins, or low wins
worked-duel-result = 4. Low wins this time, so the 7 beats the 9
warm-up = Warm-up
warm-up-start = Warm up with the bot
warm-up-hint = It counts for nothing.
warm-up-leave = Lobby
warm-up-over = The warm-up is over
notice-warm-up-too-late = The lobby has closed, so there is no warm-up.

## Teams

teams = Teams
teams-none = No teams
teams-count = { $count } teams
team-colour =
    { $team ->
        [red] Red
        [blue] Blue
        [yellow] Yellow
        [green] Green
        [purple] Purple
        [orange] Orange
        [pink] Pink
       *[mint] Mint
    }
team-size =
    { $count ->
        [one] { $count } player
       *[other] { $count } players
    }
team-race = The teams’ race
team-champion = Winning team
team-score = { $score } for each player
team-scoring = A team’s score is its wins less losses for each member who has had a game.
team-name = Team name
team-move = To { $team }
tournament-bad-teams = Pick no teams, or from { $least } to { $most } teams.
team-count-too-high = { $teams } teams need at least { $teams } players, and { $players } have joined. Wait for more, or pick fewer teams under “Change settings”.
team-is-empty = One team has no players. Move someone into it, or pick fewer teams under “Change settings”.
team-unknown = This tournament has no such team.
team-name-taken = Another team has that name.
notice-team-moved = The player is in that team now.
notice-team-too-late = Teams are fixed once the tournament starts, so nothing changed.
action-name-team = Named a team
action-move-to-team = Moved a player to another team

## The audience

guesses = Guesses in the final
guess-question = What is this round’s hidden rule?
guess-hint = You can change your guess until the reveal.
guess-next-game = You can guess when the next game begins.
guess-right = Right!
guess-wrong = Not this time.
guess-record = { $right } right out of { $made }
guess-split = { $high } guessed high, and { $low } low
guess-no-final = Guesses are taken only during the final.
guess-by-finalist = Finalists cannot guess.
guess-no-rule = Guess that high wins, or that low wins.
guess-too-late = Too late: that round has been revealed.
final-bluff-worked = Bluffed!
final-bluff-read = Read it!
final-can-end = This round can decide the game
screen-guess = Guess each round’s hidden rule on your phone!
screen-guessers =
    { $count ->
        [one] { $count } person has guessed this round
       *[other] { $count } people have guessed this round
    }
screen-ranks = Ranks { $first } to { $last }
reaction =
    { $reaction ->
        [clap] Applause
        [laugh] Laughter
        [gasp] Gasp
       *[fire] On fire
    }
reactions-hint = Send a reaction to the big screen
reaction-unknown = Pick one of the reactions on the page.
reactions-are-off = Reactions are switched off.
reactions-off = Stop reactions
reactions-on = Allow reactions
notice-reactions-off = Reactions are off.
notice-reactions-on = Reactions are on.
action-reactions-off = Stopped a tournament’s reactions
action-reactions-on = Allowed a tournament’s reactions

## Callouts, awards and a player’s own night

callout-bluff = What a bluff! { $name } swung a round by { $size }
callout-streak = { $name } has won { $size } in a row!
callout-upset = Upset! { $name } beat number { $size }
awards = Awards
award-bluff = Best bluffer
award-read = Best reader
award-streak = Longest streak
award-upset = Giant slayer
award-guess = Best guesser
award-bluff-reason =
    { $count ->
        [one] { $count } bluff that worked
       *[other] { $count } bluffs that worked
    }
award-read-reason =
    { $count ->
        [one] { $count } bluff read
       *[other] { $count } bluffs read
    }
award-streak-reason = { $count } wins in a row
award-upset-reason =
    { $count ->
        [one] { $count } win over a leader
       *[other] { $count } wins over leaders
    }
award-guess-reason =
    { $count ->
        [one] { $count } rule guessed
       *[other] { $count } rules guessed
    }
my-night = Your night
my-night-games =
    { $count ->
        [one] Look back at your game
       *[other] Look back at your { $count } games
    }
my-night-no-games = You had no game this time.
moment-best = Best moment
moment-read = You read a bluff, and swung the round by { $size }.
moment-bluff = Your bluff worked, and swung the round by { $size }.
moment-streak = You won { $size } games in a row.
moment-upset = You beat the player who was number { $size }.
moment-win = You beat { $name }.
