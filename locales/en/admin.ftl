admin-title = Admin
admin-only = This page is for admins.
admin-overview = Totals
admin-players = Players
admin-games = Games
admin-signup = Sign-up
admin-log = Log
admin-older = Older
admin-save = Save
admin-make-link = Make a link
notice-saved = Saved.

## Totals

admin-active = Active in 7 days
admin-scored = Scored games
admin-waiting = Waiting games
admin-chart = Games a day
admin-chart-label = Scored games on each of the last 30 days, on a scale from 0 to { $count }

## Players

admin-no-players = No name matches that. Try fewer letters.
admin-profile = Profile
admin-last-active = Last active on { $time }
admin-rename = Rename
admin-suspended = Suspended
admin-suspend = Suspend
admin-suspend-question = This ends their logins and cancels their waiting games.
admin-suspend-yes = Yes, suspend
admin-not-yourself = You cannot suspend yourself.
admin-restore = Lift the suspension
admin-reset = Password reset
admin-reset-hint = The link works once, for 24 hours, and is shown only once. Whoever has it can take over the account.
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
admin-invitations-idle = Invitations count only while sign-up is by invitation.
admin-invitation-days = Days until it expires
admin-invitation-uses = People who may use it
admin-invitation-range = Choose 1 to { $days } days, and 1 to { $uses } people.
admin-invitation-used = Used by { $uses } of { $most }
admin-revoke = Revoke
admin-revoke-question = Nobody else will be able to sign up with this link.
admin-revoke-yes = Yes, revoke it
notice-invitation-made = The invitation is ready below.

## The log

admin-operator = The operator's command
action-grant = Made an admin
action-revoke = No longer an admin
action-suspend = Suspended
action-restore = Suspension lifted
action-rename = Renamed
action-reset-link = Reset link made
action-invite = Invitation made
action-revoke-invitation = Invitation revoked
action-signup-open = Sign-up opened
action-signup-invitation = Sign-up by invitation
action-signup-closed = Sign-up closed

## Reset links

reset-title = Set a new password
reset-for = Set a new password for { $name }. This logs you out elsewhere and cancels your waiting games.
reset-dead-title = This link does not work
reset-dead = It was used, has expired, or was not copied whole. Ask an admin for a new one.
notice-check-links = The password is saved. Check that the linked accounts below are your own.
