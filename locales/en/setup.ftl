## Set-up

setup-title = Set up your site
setup-intro = This link works once, and makes you the admin. You can change all of this later.
setup-account = Your account
setup-account-hint = Make a new account, or enter the name and password of one that you have here. If yours has no password, log in first and open this link again.
setup-account-logged-in = You are logged in as { $name }, and this account becomes the admin. To use another, log out and open this link again.
setup-field-username = Your name
setup-field-password-again = Password again (for a new account)
setup-account-wrong = An account has that name, and the password is wrong. Type its password, or choose another name.
setup-account-unknown = No account has that name yet. To make it, type the password in both fields.
setup-account-guest = A guest has no password, and cannot be the admin. Log out, and open this link again to make an account.
setup-submit = Finish and invite players
setup-wrong-link = This set-up link is old, or was not copied whole. Copy it again from where the site was started, or restart the site for a new one.
setup-done-title = This site is already set up
setup-done = A set-up link works only until the site has an admin. Admins invite players and change the settings on the admin pages.
setup-open-admin = Open the admin pages
notice-set-up = Your site is ready, and you are its admin.

## The invitation on a big screen

projector-title = Invitation
projector-scan = Scan the code with your phone’s camera to join.
projector-closed = Sign-up is closed, so this invitation does not work yet. You can open it in the site settings.
projector-limits = Places left: { $left }. Valid until { $time }.
projector-manage = All invitations

## Site settings

site-settings-title = Site settings
site-field-name = Site name
site-field-name-hint = Up to 40 characters, such as the name of your class or club. It shows on every page and in invitations.
site-field-contact = Your contact (optional)
site-field-contact-hint = An e-mail address or another way to reach you. Anyone can read it on the privacy page.
site-field-privacy = Your own text (optional)
site-field-privacy-hint = Up to 1,500 characters of plain text. It ends the privacy page in both languages.
site-field-blackjack = Blackjack
site-blackjack-on = On
site-blackjack-off = Off (best for schools)
site-blackjack-hint = Its chips are play money, but Korea may rate simulated betting as adults-only, so a school should turn it off. Its records are kept, and the other games are always on.
site-pick-blackjack = Pick whether blackjack is on or off.
site-name-length = The site name has { $length } characters. Shorten it to { $most }.
site-contact-length = The contact has { $length } characters. Shorten it to { $most }.
site-privacy-length = Your own text has { $length } characters. Shorten it to { $most }.
site-invisible = The site name or the contact has an invisible or control character. Type it again by hand.
