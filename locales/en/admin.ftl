admin-title = Admin
admin-only = This page is for admins.
admin-none-yet = This page is for admins, and the site has none yet. If you run it, open the set-up link that it printed when it started.
admin-overview = Overview
admin-players = Players
admin-games = Games
admin-signup = Sign-up
admin-site = Site
admin-log = Log
admin-older = Older
admin-save = Save
admin-make-link = Make a link
notice-saved = Saved.

## Totals

admin-active = Active in 7 days
admin-scored = Scored duels
admin-waiting = Waiting games
admin-untrusted-proxy = Requests are being forwarded by { $address }, which the site does not trust. All players behind it share one address’s limits. If it is your proxy or tunnel, add { $address } to the setting TRUSTED_PROXIES, and restart the site.
admin-chart = Games a day
admin-chart-label = Scored duels on each of the last 30 days, on a scale from 0 to { $count }

## Players

admin-no-players = No name matches that. Try fewer letters.
admin-profile = Profile
admin-last-active = Last active on { $time }
admin-rename = Rename
admin-rename-hint = This also changes the name that the player logs in with, so tell them the new one.
admin-suspended = Suspended
admin-suspend = Suspend
admin-suspend-question = This ends their logins and cancels their waiting games.
admin-suspend-yes = Yes, suspend
admin-not-yourself = You cannot suspend yourself.
admin-restore = Lift the suspension
admin-reset = Password reset
admin-reset-hint = The link works once, for 24 hours, and is shown only once. Whoever has it can take over the account.
admin-reset-suspended = This player is suspended, so a link works only after you lift the suspension.
admin-reset-made = The link is ready. Pass it on now.
notice-reset-link-revoked = The reset link no longer works.
admin-reset-by-operator = Made on the command line
admin-reset-by = Made by { $name }
admin-reset-open = Reset links not used yet
admin-grant = Make an admin
admin-grant-question = An admin can change the site, take over any account, and remove other admins.
admin-grant-yes = Yes, make an admin
admin-grant-suspended = A suspended player cannot be made an admin. Lift the suspension first.
admin-grant-guest = A guest has no password, and cannot be made an admin. Give them a reset link first. Setting a password makes them a member.
admin-revoke-admin = Remove as admin
admin-revoke-admin-question = This account stays a player, and can no longer open the admin pages. The invitations and reset links that it made stop working.
admin-revoke-admin-yes = Yes, remove
admin-last = You are the last admin, and the site needs one. Make another player an admin first.
admin-pick-player = Pick a player
admin-lock-name = Lock the name
admin-lock-name-hint = Once a name is locked, only an admin can change it.
admin-unlock-name = Unlock the name
admin-name-is-locked = This name is locked, so only an admin can change it.
notice-admin-granted = The player is an admin now.
notice-admin-revoked = The player is no longer an admin.
notice-admin-stepped-down = You are no longer an admin.
notice-name-locked = The name is locked.
notice-name-unlocked = The player can change their name again.
notice-suspended = The player is suspended.
notice-restored = The player can log in again.

## Sign-up

admin-who-may-join = Who may sign up
admin-signup-open = Anyone
admin-signup-invitation = Only with an invitation
admin-signup-closed = Nobody
admin-signup-hint = This covers social login too. Unless anyone may sign up, rankings and profiles need a login.
admin-pick-signup = Pick who may sign up.
admin-new-invitation = New invitation
admin-invitations-open = Sign-up is open, so anyone can join without an invitation. To change that, pick another choice above and save it.
admin-invitations-closed = Sign-up is closed, so invitations do not work. To change that, pick another choice above and save it.
admin-require-invitation = Switch to invitation only
admin-invitation-days = Days until it expires
admin-invitation-uses = People who may use it
admin-invitation-range = Choose 1 to { $days } days, and 1 to { $uses } people.
admin-invitation-used = Used by { $uses } of { $most }
admin-invitations-ended = Recent invitations that no longer work
admin-invitation-used-up = Used up
admin-invitation-revoked = Revoked on { $time }
admin-invitation-expired = Expired on { $time }
admin-project = Show on a big screen
admin-revoke = Revoke
admin-revoke-question = Nobody else will be able to sign up with this link.
admin-revoke-yes = Yes, revoke it
notice-invitation-ended = That invitation no longer works. You can make a new one below.
notice-invitation-made = The invitation is ready below.
notice-invitation-made-open = The invitation is ready, but sign-up is still open: anyone can join without it.
notice-invitation-made-closed = The invitation is ready, but it does not work yet, because sign-up is still closed.

## The log

admin-operator = The operator's command
admin-by-player = By the player
admin-name-then = Name at the time:
action-set-up = Site set up
action-change-site = Site name, contact or privacy text changed
action-blackjack-on = Blackjack turned on
action-blackjack-off = Blackjack turned off
action-lock-name = Name locked
action-unlock-name = Name unlocked
action-grant = Made an admin
action-revoke = No longer an admin
action-suspend = Suspended
action-restore = Suspension lifted
action-rename = Renamed
action-reset-link = Reset link made
action-revoke-reset-link = Reset link revoked
action-invite = Invitation made
action-revoke-invitation = Invitation revoked
action-signup-open = Sign-up opened
action-signup-invitation = Sign-up by invitation
action-signup-closed = Sign-up closed

## Reset links

reset-title = Set a new password
reset-for = Set a new password for this account. This logs you out elsewhere and cancels your waiting games.
reset-dead-title = This link does not work
reset-dead = It was used, has expired, or was not copied whole. Ask an admin for a new one.
notice-check-links = The password is saved. Check that the linked accounts below are your own.
action-grant-host = Let host tournaments
action-revoke-host = No longer lets host tournaments
action-change-words = Changed the words of the name filter
admin-host = Host
admin-host-hint = A host can open and run tournaments, and has none of an admin’s other rights.
admin-grant-host = Let them host tournaments
admin-revoke-host = Stop them hosting
admin-host-guest = A guest cannot be a host. They must become a member first.
host-only = Only a host can do this. An admin can make you one.
notice-host-granted = This player can now host tournaments.
notice-host-revoked = This player is no longer a host.
words-title = Words in names
words-hint = Rude words in Korean and English are refused already. These lists apply to new names. Put commas or new lines between the words.
words-blocked = Also refuse
words-allowed = Allow, such as a real name that is refused
words-too-long = Each list holds { $most } characters at most.
