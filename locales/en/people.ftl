## Avatars

avatar-title = My avatar
avatar-unknown = There is no such avatar. Choose one of the pictures in your settings.
notice-avatar-chosen = Your avatar is changed.
avatar-tiger = Tiger
avatar-rabbit = Rabbit
avatar-frog = Frog
avatar-magpie = Magpie
avatar-dokkaebi = Dokkaebi
avatar-octopus = Octopus
avatar-chick = Chick
avatar-whale = Whale
avatar-pig = Pig
avatar-owl = Owl
avatar-cat = Cat
avatar-mandu = Mandu
avatar-cactus = Cactus
avatar-butterfly = Butterfly
avatar-gimbap = Gimbap

## Presence

presence-title = When I am here
presence-is-shown = While you have the site open, the lobby shows other members that you are here.
presence-is-hidden = The lobby does not show that you are here. It still shows the results of your games.
presence-hide = Hide that I am here
presence-show = Show that I am here
presence-unknown = Choose in your settings whether to show or hide that you are here.
notice-presence-hidden = The lobby no longer shows that you are here.
notice-presence-shown = The lobby shows that you are here again.

## The lobby

here-title = Here now
here-count = { $count }{ $more } here
here-hint = Pick someone to challenge them.
here-setting = Who sees that I am here?
recent-title = Recent results
recent-beat = beat { $name }
recent-drew = drew with { $name }

## Sharing

share-open = Share
share-message = Message to share
share-to-chat = Send to a chat
share-copy-message = Copy
share-result = { $game }: { $result }. Who is next?
share-my-rank = I am #{ $rank } in the { $site } rankings ({ $board }). Can you pass me?
share-board = See who is at the top of the { $site } rankings ({ $board }).
share-board-title = { $site } rankings: { $board }
result-beat = { $winner } beat { $loser }
result-drew = { $winner } drew with { $loser }
challenge-named = Challenge { $name }
link-challenge-sender = Challenge its sender
