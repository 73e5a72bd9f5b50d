## Joining

join-title = 대회 참가
join-have-code = 코드로 대회 참가하기
join-code = 참가 코드
join-next = 다음
join-submit = 참가하기
join-nickname = 닉네임
join-nickname-hint = 2~20자로 지어 주세요. 큰 화면에 그대로 나와요.
join-not-six-digits = 참가 코드는 0으로 시작하지 않는 여섯 자리 숫자예요. 큰 화면을 보고 다시 입력해 주세요.
join-wrong-code = 이 코드의 대회가 없어요. 큰 화면을 보고 다시 입력해 주세요.
join-too-many-codes = 이 네트워크에서 틀린 코드를 너무 많이 입력했어요. QR 코드를 찍거나 { $count }초 뒤에 다시 시도해 주세요.
join-old-code = 이미 끝난 대회의 코드예요. 진행자에게 새 코드를 물어보세요.
join-refused-title = 지금은 참가할 수 없어요
join-too-late = 결선이 시작되어 더는 참가할 수 없어요.
join-door-closed = 진행자가 참가 접수를 마감했어요.
join-full = 대회 정원 { $most }명이 모두 찼어요.
join-members-only = 회원만 참가할 수 있는 대회예요. 계정이 필요해요.

## Guests

guest = 게스트
guest-members-only = 게스트는 참가한 대회만 이용할 수 있어요. 다른 곳은 회원 전용이에요.
guest-no-profile = 대회에 게스트로 참가한 플레이어라 프로필이 없어요.
guest-until = 이 게스트 계정은 { $time }에 삭제돼요. 대회 결과에는 닉네임이 남아요.
guest-keep = 계정 계속 쓰기
guest-keep-how = 로그인할 방법을 추가하면 지금 이름과 트로피 그대로 회원이 돼요.
guest-cannot-keep = 지금은 새 회원을 받지 않는 사이트예요. 계속 이용하고 싶다면 진행자에게 문의해 주세요.
guest-logout-warning = 게스트는 비밀번호가 없어서 로그아웃하면 다시 들어올 수 없어요.
guest-logout-yes = 네, 로그아웃할게요
notice-guest-log-out-first = 지금은 게스트로 로그인돼 있어요. 다른 계정으로 로그인하거나 초대장을 쓰려면 아래에서 로그아웃한 뒤 링크를 다시 열어 주세요.
notice-guest-kept = 이제 회원이에요. 환영해요!

## The list, and a new tournament

tournaments-title = 대회
tournaments-tagline = 한자리에 모여 큰 화면으로 우승자를 가려요
tournaments-none = 예정된 대회가 없어요. 대회는 관리자가 열 수 있어요.
tournaments-past = 지난 대회
tournament-new = 대회 열기
tournament-default-name = 게임의 밤
tournament-name = 대회 이름
tournament-kind = 게임
tournament-minutes = 예선 시간(분)
tournament-move-seconds = 한 수 제한(초)
tournament-top = 상위 { $count }명
tournament-no-final = 결선 없음
tournament-length-hint = 결선은 예선이 끝난 뒤에 열려요. 4명 결선이라면 10분쯤 더 잡아 주세요.
tournament-guests = 게스트도 닉네임만으로 참가할 수 있어요
tournament-guests-keep = 가입을 제한한 동안에도 게스트가 회원이 될 수 있어요
tournament-starts-at = 자동 시작 시각
tournament-starts-at-hint = 사이트 시간대 기준이에요. 직접 시작하려면 비워 두세요.
tournament-create = 대기실 열기
tournament-bad-name = 대회 이름은 보이지 않는 문자 없이 1~{ $most }자로 지어 주세요.
tournament-bad-game = 눈치 승부와 한 장 승부 중에서 골라 주세요.
tournament-bad-minutes = 예선 시간은 { $least }~{ $most }분 사이의 정수로 입력해 주세요.
tournament-bad-clock = 한 수 제한은 { $least }~{ $most }초 사이의 정수로 입력해 주세요.
tournament-bad-final = 결선은 2명, 4명, 없음 중에서 골라 주세요.
tournament-bad-start = 시작 시각은 지금부터 1년 안의 날짜와 시각으로 입력해 주세요.

## A tournament

tournament-phase-lobby = 참가 접수 중
tournament-phase-running = 예선 진행 중
tournament-phase-final = 결선
tournament-phase-finished = 종료
tournament-phase-cancelled = 취소됨
tournament-summary-duel = 한 장 승부 · { $minutes }분 · 한 수 { $seconds }초
tournament-summary-bluff = 눈치 승부 · { $minutes }분 · 한 수 { $seconds }초
tournament-starts = { $time } 시작
tournament-how-bluff = 공격하는 사람은 카드를 내고, 높은 쪽과 낮은 쪽 중 어느 쪽이 이길지 몰래 정해요. 상대는 카드 한 장으로 받아쳐요. 이기면 자기 카드 숫자만큼 얻고 지면 잃어요. 네 라운드 뒤 합계가 높으면 승리!
tournament-how-duel = 카드를 한 장씩 골라요. 높은 쪽이 이길지 낮은 쪽이 이길지는 뒤집어 봐야 알아요.
tournament-how-clock = 시간이 다 되면 무작위로 한 수를 둬요. 두 번 연속이면 그 판은 져요.
tournament-scoring = 승리 2점, 무승부 1점. 동점이면 승수, 만난 상대의 점수 합, 먼저 참가한 순서로 가려요.
tournament-players =
    { $count ->
       *[other] { $count }명 참가
    }
tournament-games =
    { $count ->
       *[other] { $count }판
    }
tournament-in-play =
    { $count ->
       *[other] { $count }판 진행 중
    }
tournament-points = 점
tournament-standings = 예선 순위
tournament-time-left = 남은 시간
tournament-time-up = 예선 종료!
tournament-recent = 최근 결과
tournament-beat = 승 : 패
tournament-drew = 무승부
tournament-scan = QR 코드를 찍고 참가하세요
tournament-offline = 다시 연결하는 중…
tournament-sound = 소리
tournament-full-screen = 전체 화면
tournament-series-semi = 준결승 { $number }
tournament-series-final = 결승
tournament-best-of-three = 3판 2선승
tournament-high = 높은 쪽
tournament-low = 낮은 쪽
tournament-undecided = 미정
tournament-walkover = 부전승
tournament-wins-game = { $name } 님 승리!
tournament-replay = 승부가 나지 않아 한 판 더!
tournament-champion-soon = 오늘의 우승자는…
tournament-champion = 우승
tournament-trophies = 트로피

## A player's page and games

tournament-come-back = 참가 완료! 시작할 때 이 화면으로 돌아와 주세요.
tournament-wait-start = 참가 완료! 이 화면을 켜 두면 첫 판이 저절로 열려요.
tournament-wait-opponent = 다음 상대를 찾고 있어요. { $seconds }초 안에 상대가 없으면 봇과 겨뤄요.
tournament-wait-final = 결선 진출! 이 화면에서 기다리면 경기가 저절로 열려요.
tournament-watch-final = 결선이 진행 중이에요. 여기서나 큰 화면으로 지켜보세요.
tournament-closing = 시간이 다 됐어요. 남은 판이 끝나기를 기다리고 있어요.
tournament-game-ready = 상대가 정해졌어요.
tournament-paused = 쉬는 중이라 새 판이 잡히지 않아요.
tournament-paused-by-clock = 두 번 연속 시간이 지나서 쉬는 중으로 바뀌었어요.
tournament-you-won = 우승을 축하해요!
tournament-you-placed = 입상을 축하해요!
tournament-thanks = 대회가 끝났어요. 함께해 줘서 고마워요!
tournament-was-cancelled = 진행자가 대회를 취소했어요.
tournament-you-were-removed = 이 대회의 참가자 명단에서 제외되었어요.
tournament-not-joined = 이 대회에 참가하지 않았어요.
tournament-play = 내 경기로 가기
tournament-pause = 잠깐 쉬기
tournament-resume = 다시 참가하기
tournament-back = 대회로 돌아가기
tournament-game = 대회 경기라서 대회 점수에만 반영돼요.
tournament-row = 대회
tournament-my-move = 내 차례
tournament-their-move = 상대 차례
tournament-game-over = 경기 종료
tournament-move-clock = 이번 수에 남은 시간(초)
tournament-standing = 현재 { $rank }위 · { $points }점
tournament-duel-waiting = { $name } 님이 카드를 고르고 있어요.

## The host

tournament-host = 진행자 메뉴
tournament-host-short = 진행
tournament-host-hint = 큰 화면을 프로젝터에 띄우고, 모두 들어오면 시작하세요.
tournament-screen = 큰 화면
tournament-player-page = 참가자 화면
tournament-play-too = 나도 참가하기
tournament-csv = 결과 내려받기(CSV)
tournament-start = 시작하기
tournament-held = 진행자를 기다리는 중
tournament-continue = 이어서 진행
tournament-held-hint = 백업에서 되살린 대회라서 시간이 멈춰 있어요. 참가자가 모이면 이어서 진행하거나 대회를 취소하세요.
tournament-wait-held = 대회가 잠시 멈췄어요. 진행자가 준비되면 이어서 해요.
tournament-needs-two = 두 명 이상 모여야 시작할 수 있어요. 참가자를 기다려 주세요.
tournament-extend = { $count }분 연장
tournament-close-door = 참가 마감
tournament-open-door = 참가 다시 받기
tournament-end = 예선 일찍 끝내기
tournament-end-question = 진행 중인 판까지만 치르고, 결선이 있으면 결선을 시작해요.
tournament-end-yes = 네, 끝낼게요
tournament-cancel = 대회 취소
tournament-cancel-question = 모든 경기가 바로 멈추고 우승자도 없어요. 되돌릴 수 없어요.
tournament-cancel-yes = 네, 취소할게요
tournament-rename = 이름 변경
tournament-remove = 내보내기
tournament-remove-question = 진행 중인 판은 패배가 되고 순위에서 빠지며, 다시 참가할 수 없어요.
tournament-remove-yes = 네, 내보낼게요
tournament-activity-playing = 경기 중
tournament-activity-paused = 쉬는 중
tournament-activity-here = 대기 중
tournament-activity-away = 자리 비움
tournament-rehearse = 가상 참가자와 리허설하려면 서버에서 이 명령을 실행하세요:
notice-tournament-started = 대회를 시작했어요.
notice-tournament-not-held = 대회가 멈춰 있지 않아요.
notice-tournament-continued = 대회를 이어서 진행해요.
notice-tournament-already-started = 이미 시작한 대회예요.
notice-tournament-not-started = 아직 시작하지 않은 대회예요. 그만두려면 취소해 주세요.
notice-tournament-extended = 시간을 연장했어요.
notice-tournament-already-extended = 이미 연장했어요. 더 늘리지는 않았어요.
notice-tournament-ended = 이제 새 판은 잡히지 않아요. 진행 중인 판만 마저 치러요.
notice-tournament-already-ended = 예선은 이미 끝났어요.
notice-tournament-cancelled = 대회를 취소했어요.
notice-tournament-over = 이미 끝난 대회라 바뀐 것이 없어요.
notice-tournament-door-closed = 참가 접수가 마감됐어요.
notice-tournament-door-open = 참가 접수 중이에요.
notice-tournament-removed = 참가자를 내보냈어요.
notice-tournament-already-removed = 이미 내보낸 참가자예요.
action-create-tournament = 대회 개설
action-start-tournament = 대회 시작
action-continue-tournament = 대회 이어서 진행
action-extend-tournament = 대회 시간 연장
action-end-tournament = 대회 예선 조기 종료
action-cancel-tournament = 대회 취소
action-close-tournament = 대회 참가 마감
action-open-tournament = 대회 참가 재개
action-remove-from-tournament = 대회에서 내보냄
