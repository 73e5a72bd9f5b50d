field-name = Name
field-name-hint = 2 to 20 characters. Other players see it.
field-password = Password
field-password-hint = 8 characters or more. Any kind will do.
field-password-again = Password again
name-length = A name has 2 to 20 characters.
name-invisible = That name has an invisible or control character. Type it again by hand.
name-reserved = The site uses that name itself. Choose another.
name-not-allowed = That name is not allowed. Choose another, such as “{ $one }” or “{ $other }”.
name-taken = That name is taken. Choose another.
password-length = A password has 8 to 128 characters.
password-common = That password is too easy to guess. Choose another.
password-mismatch = The passwords don't match.
password-mismatch-hangul = The passwords don't match. What you typed has Hangul in it. Is your keyboard set to Korean?

## Sign-up

signup-title = Sign up
signup-preview = Come and play Card Duel
signup-preview-named = You are invited to { $site }
signup-privacy = What this site stores about you
signup-submit = Sign up and play
signup-have-account = Already playing?
signup-name-taken = That name is taken. If it is yours, log in.
signup-name-alike = That looks too much like a name that is taken. Choose another.
signup-refused-title = You cannot sign up right now
signup-closed = This site takes no new players. If you have an account, log in.
invitation-needed = Signing up takes an invitation link. Ask the site's operator for one.
invitation-unknown = This invitation does not exist. Check that the whole link was copied.
invitation-used = This invitation has been used up. Ask for a new one.
invitation-revoked = An admin has revoked this invitation. Ask for a new one.
invitation-expired = This invitation has expired. Ask for a new one.

## Login

login-title = Log in
login-no-account = New here?
login-forgot = Forgot your password? An admin can give you a reset link.
login-wrong = The name or the password is wrong.
login-wrong-hangul = The name or the password is wrong. The password has Hangul in it. Is your keyboard set to Korean?
login-slow-down = Too many wrong passwords. Try again in { $count } { $count ->
        [one] second
       *[other] seconds
    }.
login-suspended = This account is suspended. Ask the site's operator.
notice-logged-out = You are logged out.
login-again = Log in again
login-again-why = This needs a login from the last ten minutes, to be sure that it is you.
login-again-no-way = If you cannot log in with a linked account, ask an admin for a reset link.
login-again-other-account = That is not the account that you are logged in to. To change accounts, log out first.
password-wrong = That is not your current password.
password-wrong-hangul = That is not your current password. What you typed has Hangul in it. Is your keyboard set to Korean?
