# The window of a double click.

window-starting = Starting Card Duel…
window-phones = Phones on the same Wi-Fi scan the code, or open { $address }
window-here = For you alone: { $address }
window-data = The data is in { $folder }
window-stop = To stop the site, close this window. Everything is saved.
window-already-running = It is already running in another window. Opening { $address }
window-other-version = Another version of Card Duel is running. Close its window, and then start this one again.
window-too-old = A newer Card Duel has saved this data. Start the newer download instead.
window-no-folder = The data folder cannot be written to. Check that it is not read-only, and that the disk is not full.
window-failed = Card Duel could not start. This is why:
window-press-enter = Press Enter to close this window.
