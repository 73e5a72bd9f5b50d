profile-challenge = 도전하기
profile-suspended = 이용이 정지된 플레이어예요.
profile-head-to-head = 나의 상대 전적
profile-wins = 승
profile-losses = 패
profile-draws = 무
profile-games = 대결 수
profile-nights = 참가한 대회
profile-streak = 현재 연승
profile-best-streak = 최다 연승
profile-chart = 점수 변화
profile-chart-label = { $count }판 동안의 점수 변화, 0점에서 { $points }점까지
profile-bluff-rank = 순위
profile-bluff-rate = 블러핑
profile-bluff-hint = 사람을 상대로 한 공격 { $attacks }번 중 { $bluffs }번이 블러핑이었어요. 큰 카드에 ‘낮은 카드 승’, 작은 카드에 ‘높은 카드 승’을 고른 경우예요.
profile-rating-chart-label = { $count }판을 한 지금 레이팅은 { $rating }점이에요.
profile-no-games = 첫 대결이 끝나면 그래프가 그려져요.
profile-joined = { $time } 가입

## Settings

settings-title = 설정
settings-rename = 이름 바꾸기
settings-rename-hint = 로그인할 때 쓰는 이름도 함께 바뀌어요. 이전 이름은 관리자가 볼 수 있어요.
settings-name-locked = 관리자가 이름을 잠갔어요. 바꾸려면 관리자에게 요청해 주세요.
settings-old-password = 현재 비밀번호
settings-new-password = 새 비밀번호
settings-password-hint = 저장하면 다른 기기에서는 로그아웃돼요.
settings-save-password = 비밀번호 저장
settings-providers = 연결된 계정
settings-linked = 연결됨
settings-link = 연결하기
settings-unlink = 연결 해제
settings-last-way-in = 로그인할 수 있는 유일한 방법이에요. 먼저 비밀번호를 만들거나 다른 계정을 연결해 주세요.
settings-blocked = 차단한 플레이어
settings-account = 계정
settings-export = 내 데이터 내려받기
settings-logout-everywhere = 모든 기기에서 로그아웃
notice-renamed = 이름을 바꿨어요. 이제 비밀번호로 로그인할 때는 새 이름을 써야 해요.
notice-password-set = 비밀번호를 저장했어요. 다른 기기에서는 로그아웃됐어요.
notice-unlinked = 연결을 해제했어요.
notice-logged-out-everywhere = 모든 기기에서 로그아웃했어요.

## Deletion

delete-title = 회원 탈퇴
delete-question = 이 계정을 삭제할까요? 되돌릴 수 없어요.
delete-goes = 이름, 로그인 정보, 순위, 블랙잭 기록이 지워지고 진행 중인 대결은 취소돼요.
delete-forfeits = 하고 있던 눈치 승부는 내 패배로 끝나요.
delete-goes-without-blackjack = 이름, 로그인 정보, 순위, 개인 기록이 지워지고 진행 중인 대결은 취소돼요.
delete-stays = 상대의 기록과 점수는 ‘탈퇴한 플레이어’와 한 대결로 남아요.
login-needs-password = 로그인한 지 시간이 지나서 비밀번호 확인이 필요해요. 비밀번호를 입력해 주세요.
delete-submit = 영구 삭제하기
delete-keep = 그대로 두기
notice-deleted = 계정을 삭제했어요. 그동안 함께해 주셔서 고마워요.
profile-puzzles-right = 정답
profile-puzzle-streak = 연속 일수
profile-best-puzzle-streak = 최장 연속
badges = 배지
badge-easy-bot = 쉬움 봇 격파
badge-medium-bot = 보통 봇 격파
badge-best-bot = 어려움 봇 격파
badge-five-wins = 한 장 승부 5연승
badge-hundred-duels = 한 장 승부 100판
badge-five-nights = 대회 5회 참가
badge-perfect-day = 퍼즐 세 문제 모두 정답
badge-puzzle-week = 퍼즐 7일 연속
badge-puzzle-month = 퍼즐 30일 연속
