# The checklist on the admin's first page.

check-address = 사이트 주소
check-address-lan = 이 컴퓨터와 같은 Wi-Fi에서 열려요. 다른 Wi-Fi에 연결하면 주소도 바뀌어요.
check-address-other = 함께 연결된 다른 네트워크에서는: { $address }
check-no-network = 이 컴퓨터가 네트워크에 연결돼 있지 않아서 휴대폰으로 들어올 수 없어요. Wi-Fi나 핫스팟에 연결해 주세요.
check-phones = 휴대폰 접속
check-phone-came = 휴대폰이 마지막으로 접속한 때: { $time }
check-phone-elsewhere = 마지막 휴대폰 접속({ $time })은 다른 주소로 들어왔어요. 예전 링크는 안 열릴 수 있으니 지금 주소를 알려 주세요.
check-phone-never = 아직 접속한 휴대폰이 없어요.
check-try = 내 휴대폰으로 확인하기
check-try-scan = 이 QR 코드를 찍어 보세요.
check-again = 다시 확인
check-try-wifi = 안 열리면 휴대폰을 같은 Wi-Fi에 연결하고 VPN을 꺼 주세요.
check-try-firewall = 컴퓨터의 방화벽에서 Card Duel을 허용해 주세요. 공용 네트워크에도 체크해야 해요.
check-try-hotspot = 학교나 공용 Wi-Fi는 기기끼리 연결을 막기도 해요. 그럴 때는 휴대폰 핫스팟이나 따로 준비한 공유기에 모두 연결하세요.
check-try-domain = 안 열리면 도메인이 이 사이트를 가리키는지, 터널이나 프록시가 켜져 있는지 확인해 주세요.
check-backup-last = 마지막 자동 백업: { $time } (같은 디스크에 저장돼요)
check-backup-none = 아직 자동 백업이 없어요. 10분 안에 처음 만들어져요.
check-backup-off = 자동 백업이 꺼져 있어요.
check-download-last = 마지막으로 사본을 내려받은 때: { $time }
check-download-none = 내려받은 사본이 없어서, 컴퓨터가 고장 나면 기록을 모두 잃어요.
check-logins = 로그인 방법
check-logins-hint = 구글, 카카오, 네이버 로그인은 꺼져 있어요. 켜려면 고정된 주소와 직접 발급받은 키가 필요해요.
check-alerts = 알림
check-alerts-on = 켜져 있어요. 플레이어가 각자 설정에서 허용하면 돼요.
check-alerts-off = 꺼져 있어요. 휴대폰은 https:// 주소에서만 알림을 허용해요. 열어 둔 화면은 알아서 갱신돼요.
