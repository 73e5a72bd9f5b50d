provider-google = Google
provider-kakao = Kakao
provider-naver = Naver

# Each brand prescribes its button's words.
social-button-google = Sign in with Google
social-button-kakao = Login with Kakao
social-button-naver = Log in with Naver

social-or = or
social-in-app = Google does not allow its login inside this app. Open this page in your phone's browser to use it.
social-open-outside = Open in another browser
social-continue = Continue
social-name-title = What shall we call you?
social-name-submit = Start playing
social-name-have-account = If you already have an account here, log in to it and link this one in its settings.
social-failed-title = The login did not finish
social-cancelled = You cancelled at { $provider }. Nothing was changed.
social-stale = This login is too old, was already used, or began in another browser. Start it again here.
social-refused = { $provider } did not accept this login. Try again, and tell the site's operator if it keeps happening.
social-unreachable = { $provider } did not answer properly. Try again in a moment.
social-not-yours = That { $provider } account is not linked to the player who is logged in here, so nothing was changed. Try again with your own account, or log out to change players.
social-someone-elses = That account is already linked to another player.
social-already-linked = You have linked another account from this provider. Unlink it first.
notice-linked = Linked. You can log in with it from now on.
