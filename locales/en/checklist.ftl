# The checklist on the admin's first page.

check-address = Address
check-address-lan = It works on this computer’s Wi-Fi, and changes when the computer joins another.
check-address-other = On its other network: { $address }
check-no-network = This computer is on no network, so phones cannot reach it. Join the Wi-Fi or a hotspot.
check-phones = Phones
check-phone-came = A phone last reached the site on { $time }.
check-phone-elsewhere = The last phone came by another address, on { $time }. Tell the players this one, since their old links may not work.
check-phone-never = No phone has reached the site yet.
check-try = Try it with your phone
check-try-scan = Scan this code.
check-again = Check again
check-try-wifi = If it does not open, put the phone on the same Wi-Fi, and turn off any VPN.
check-try-firewall = Allow Card Duel in the computer’s firewall, for public networks too.
check-try-hotspot = School and guest Wi-Fi often keeps devices apart. Then put everyone on a phone’s hotspot or a router of your own.
check-try-domain = If it does not open, check that the name leads to this site, and that its tunnel or proxy is running.
check-backup-last = The site last backed itself up on { $time }, on its own disk.
check-backup-none = There is no automatic backup yet. The first one comes within ten minutes.
check-backup-off = Automatic backups are turned off.
check-download-last = A copy was last downloaded on { $time }.
check-download-none = No copy has been downloaded, so a lost computer would lose everything.
check-logins = Ways to log in
check-logins-hint = Google, Kakao and Naver are off. They need a fixed address and keys of your own.
check-alerts = Alerts
check-alerts-on = On. Each player can allow them in their settings.
check-alerts-off = Off, since phones allow them only at an https:// address. Open pages still update by themselves.
