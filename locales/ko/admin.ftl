admin-title = 관리자
admin-only = 관리자만 볼 수 있는 페이지예요.
admin-none-yet = 관리자만 볼 수 있는 페이지인데 아직 관리자가 없어요. 운영자라면 사이트를 켤 때 나온 설정 링크를 열어 주세요.
admin-overview = 현황
admin-players = 회원
admin-games = 대결
admin-signup = 가입
admin-site = 사이트
admin-log = 내역
admin-older = 이전 기록
admin-save = 저장
admin-make-link = 링크 만들기
notice-saved = 저장했어요.

## Totals

admin-active = 최근 7일 접속
admin-scored = 점수가 반영된 한 장 승부
admin-waiting = 진행 중인 대결
admin-untrusted-proxy = 등록되지 않은 프록시({ $address })를 거쳐 요청이 들어오고 있어요. 이대로면 그 프록시로 접속한 모든 사람이 요청 제한을 함께 써요. 직접 설치한 프록시나 터널이 맞다면 TRUSTED_PROXIES 설정에 { $address } 주소를 추가하고 사이트를 다시 시작해 주세요.
admin-chart = 하루 대결 수
admin-chart-label = 최근 30일의 하루 대결 수, 눈금은 0에서 { $count }까지

## Players

admin-no-players = 그런 이름은 없어요. 글자를 줄여 보세요.
admin-profile = 프로필
admin-last-active = { $time } 마지막 활동
admin-rename = 이름 바꾸기
admin-rename-hint = 로그인할 때 쓰는 이름도 함께 바뀌니, 본인에게 새 이름을 알려 주세요.
admin-suspended = 정지됨
admin-suspend = 이용 정지
admin-suspend-question = 모든 기기에서 로그아웃되고 진행 중인 대결이 취소돼요.
admin-suspend-yes = 네, 정지할게요
admin-not-yourself = 나 자신은 정지할 수 없어요.
admin-restore = 정지 해제
admin-reset = 비밀번호 재설정
admin-reset-hint = 링크는 24시간 안에 한 번만 쓸 수 있고, 다시 볼 수 없어요. 링크만 있으면 이 계정을 쓸 수 있으니 본인에게만 보내세요.
admin-reset-suspended = 이용이 정지된 회원이에요. 정지를 해제해야 링크를 쓸 수 있어요.
admin-reset-made = 링크를 만들었어요. 지금 전달해 주세요.
notice-reset-link-revoked = 재설정 링크를 닫았어요.
admin-reset-by-operator = 명령줄에서 발급
admin-reset-by = { $name } 님이 발급
admin-reset-open = 아직 쓰지 않은 재설정 링크
admin-grant = 관리자로 지정
admin-grant-question = 관리자는 사이트 설정을 바꾸고, 어느 계정이든 비밀번호를 재설정하고, 다른 관리자를 해제할 수 있어요.
admin-grant-yes = 네, 지정할게요
admin-grant-suspended = 정지된 회원은 관리자로 지정할 수 없어요. 먼저 정지를 해제해 주세요.
admin-grant-guest = 게스트는 비밀번호가 없어서 관리자로 지정할 수 없어요. 먼저 비밀번호 재설정 링크를 보내 주세요. 비밀번호를 정하면 회원이 돼요.
admin-revoke-admin = 관리자 해제
admin-revoke-admin-question = 계정은 그대로 남고, 관리자 페이지만 열 수 없게 돼요. 이 계정이 만든 초대 링크와 재설정 링크도 닫혀요.
admin-revoke-admin-yes = 네, 해제할게요
admin-last = 마지막 관리자는 그만둘 수 없어요. 먼저 다른 회원을 관리자로 지정해 주세요.
admin-pick-player = 회원 고르기
admin-lock-name = 이름 잠그기
admin-lock-name-hint = 이름을 잠그면 관리자만 바꿀 수 있어요.
admin-unlock-name = 이름 잠금 풀기
admin-name-is-locked = 잠긴 이름이라 관리자만 바꿀 수 있어요.
notice-admin-granted = 관리자로 지정했어요.
notice-admin-revoked = 관리자에서 해제했어요.
notice-admin-stepped-down = 이제 관리자가 아니에요.
notice-name-locked = 이름을 잠갔어요.
notice-name-unlocked = 이름 잠금을 풀었어요.
notice-suspended = 이용을 정지했어요.
notice-restored = 정지를 해제했어요.

## Sign-up

admin-who-may-join = 가입할 수 있는 사람
admin-signup-open = 누구나
admin-signup-invitation = 초대 링크를 받은 사람만
admin-signup-closed = 가입 받지 않음
admin-signup-hint = 소셜 로그인에도 적용돼요. ‘누구나’가 아니면 랭킹과 프로필도 로그인해야 볼 수 있어요.
admin-pick-signup = 가입할 수 있는 사람을 골라 주세요.
admin-new-invitation = 새 초대 링크
admin-invitations-open = 지금은 초대 링크 없이도 누구나 가입할 수 있어요. 바꾸려면 위에서 고른 뒤 저장해 주세요.
admin-invitations-closed = 지금은 가입을 받지 않아서 초대 링크도 쓸 수 없어요. 바꾸려면 위에서 고른 뒤 저장해 주세요.
admin-require-invitation = 초대 링크로만 가입 받기
admin-invitation-days = 유효 기간 (일)
admin-invitation-uses = 가입할 수 있는 인원
admin-invitation-range = 기간은 1~{ $days }일, 인원은 1~{ $uses }명으로 정해 주세요.
admin-invitation-used = { $most }명 중 { $uses }명 가입
admin-invitations-ended = 최근에 끝난 초대 링크
admin-invitation-used-up = 정원 마감
admin-invitation-revoked = { $time } 닫음
admin-invitation-expired = { $time } 기간 만료
admin-project = 큰 화면으로 보기
admin-revoke = 링크 닫기
admin-revoke-question = 이 링크로는 더 이상 가입할 수 없게 돼요.
admin-revoke-yes = 네, 닫을게요
notice-invitation-ended = 더 이상 쓸 수 없는 초대 링크예요. 아래에서 새로 만들 수 있어요.
notice-invitation-made = 아래에 초대 링크를 만들었어요.
notice-invitation-made-open = 초대 링크를 만들었지만, 아직 링크 없이도 누구나 가입할 수 있어요.
notice-invitation-made-closed = 초대 링크를 만들었지만, 아직 가입을 받지 않는 상태라 쓸 수 없어요.

## The log

admin-operator = 운영자 명령
admin-by-player = 본인이 변경
admin-name-then = 당시 이름:
action-set-up = 사이트 처음 설정
action-change-site = 사이트 이름·연락처·처리방침 변경
action-blackjack-on = 블랙잭 켬
action-blackjack-off = 블랙잭 끔
action-lock-name = 이름 잠금
action-unlock-name = 이름 잠금 해제
action-grant = 관리자 지정
action-revoke = 관리자 해제
action-suspend = 이용 정지
action-restore = 정지 해제
action-rename = 이름 변경
action-reset-link = 재설정 링크 발급
action-revoke-reset-link = 재설정 링크 닫음
action-invite = 초대 링크 발급
action-revoke-invitation = 초대 링크 닫음
action-signup-open = 가입 개방
action-signup-invitation = 초대제로 전환
action-signup-closed = 가입 중단

## Reset links

reset-title = 새 비밀번호 정하기
reset-for = 이 계정의 비밀번호를 바꿔요. 저장하면 다른 기기에서 로그아웃되고 진행 중인 대결이 취소돼요.
reset-dead-title = 쓸 수 없는 링크예요
reset-dead = 이미 사용했거나, 기간이 지났거나, 끝까지 복사되지 않은 링크예요. 관리자에게 새 링크를 요청해 주세요.
notice-check-links = 비밀번호를 저장했어요. 아래에 연결된 계정이 모두 내 것인지 확인해 주세요.
action-grant-host = 대회 진행 권한 부여
action-revoke-host = 대회 진행 권한 해제
action-change-words = 이름 금칙어 변경
admin-host = 진행자
admin-host-hint = 진행자는 대회를 열고 진행할 수 있어요. 그 밖의 관리자 권한은 없어요.
admin-grant-host = 대회 진행 맡기기
admin-revoke-host = 대회 진행 권한 거두기
admin-host-guest = 게스트는 진행자가 될 수 없어요. 먼저 회원이 되어야 해요.
host-only = 진행자만 할 수 있어요. 관리자에게 진행 권한을 요청해 주세요.
notice-host-granted = 이제 이 플레이어가 대회를 진행할 수 있어요.
notice-host-revoked = 대회 진행 권한을 거뒀어요.
words-title = 이름 금칙어
words-hint = 한국어와 영어 욕설은 기본으로 걸러요. 아래 목록은 새로 짓는 이름에만 적용돼요. 낱말은 쉼표나 줄바꿈으로 구분해 주세요.
words-blocked = 추가로 막을 낱말
words-allowed = 허용할 낱말(잘못 걸리는 실제 이름 등)
words-too-long = 목록마다 { $most }자까지 적을 수 있어요.
