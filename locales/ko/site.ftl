site-name = 한 장 승부
site-motto = 승부는 카드 한 장으로
site-tagline = 카드 한 장을 골라 친구에게 도전하세요. 높은 쪽이 이길지 낮은 쪽이 이길지는 뒤집어 봐야 알아요.

## The layout

nav-skip = 본문으로 건너뛰기
nav-menu = 주 메뉴
nav-home = 홈
nav-attack = 공격
nav-games = 내 대결
nav-waiting = 확인할 대결:
nav-rankings = 랭킹
nav-me = 내 정보
my-score = 내 점수
logout = 로그아웃
close = 닫기
form-offline = 보내지 못했어요. 인터넷 연결을 확인하고 다시 눌러 주세요.
confirm-no = 아니요, 돌아갈게요
confirm-mismatch = 아무것도 바뀌지 않았어요. 확인을 위해 똑같이 입력하세요: { $text }
confirm-type = 확인을 위해 똑같이 입력하세요: { $name }

## Shared pieces

participant-former = 탈퇴한 플레이어
participant-bot = 연습 봇
participant-anyone = 링크를 받은 사람
points =
    { $count ->
       *[other] { $points }점
    }
rank = { $rank }위
ago-now = 방금
ago-minutes = { $count }분 전
ago-hours = { $count }시간 전
left-minutes = { $count }분 남음
left-hours = { $count }시간 남음
left-days = { $count }일 남음
search = 검색
search-name = 이름 일부나 초성
start-duel = 대결 시작하기
pager = 페이지 이동
pager-first = 첫 페이지
pager-previous = 이전 페이지
pager-next = 다음 페이지
pager-last = 마지막 페이지
share-address = 공유할 링크
share-send = 공유하기
share-copy = 링크 복사
share-copied = 복사했어요
share-loopback = 이 컴퓨터에서만 열리는 링크라서 다른 사람은 열 수 없어요. “cardduel --lan” 명령으로 사이트를 켜고 거기 나온 주소로 접속하거나, PUBLIC_URL 값을 설정해 주세요.
share-qr = 링크의 QR 코드

## Errors

error-go-home = 홈으로
error-retry = 다시 시도
error-not-found-title = 찾을 수 없어요
error-not-found = 없는 페이지이거나 다른 사람의 페이지예요. 주소를 확인해 주세요.
error-forbidden-title = 할 수 없는 일이에요
error-refused-title = 처리하지 못했어요
error-malformed = 요청을 읽을 수 없어요. 뒤로 가서 다시 보내 주세요.
error-other-account = 그 페이지를 연 뒤에 다른 계정으로 로그인해서 아무것도 바뀌지 않았어요. 페이지를 다시 열어 주세요.
error-open-again = 다시 열기
error-earlier-visit = 그 페이지를 연 뒤에 이 브라우저에서 누군가 로그인하거나 로그아웃해서 아무것도 바뀌지 않았어요. 페이지를 다시 열어 주세요.
error-method = 이 주소는 바로 열 수 없어요. 화면에 있는 버튼을 눌러 주세요.
error-too-large = 보낸 내용이 너무 길어요. 뒤로 가서 줄여 주세요.
error-too-slow = 전송이 너무 오래 걸렸어요. 인터넷 연결을 확인하고 다시 보내 주세요.
error-cross-origin = 다른 사이트에서 보낸 요청이라 아무것도 바꾸지 않았어요. 이 사이트의 주소: { $address }
error-no-certificate = 아직 HTTPS 인증서를 받지 못했어요. 1분 뒤에 다시 시도해 주세요. 운영자라면 로그에서 원인을 볼 수 있어요.
error-insecure-address = 지금 주소에서는 로그인할 수 없어요. 이 주소로 접속해 주세요: { $address }
error-open-right-address = 올바른 주소로 가기
error-too-many-title = 조금만 천천히요
error-too-many = 요청이 너무 많아요. { $count }초 뒤에 다시 시도해 주세요.
error-too-many-polls = 열려 있는 화면이 너무 많아요. 탭을 몇 개 닫아 주세요.
error-busy = 지금 로그인하는 사람이 많아요. 잠시 뒤에 다시 시도해 주세요.
error-unavailable-title = 잠시 쉬는 중이에요
error-unavailable = 지금은 기록을 읽거나 저장할 수 없어요. 기록은 안전하니 잠시 뒤에 다시 시도해 주세요.
error-internal-title = 문제가 생겼어요
error-internal = 서버에 문제가 생겼어요. 다시 시도해 보고, 계속되면 관리자에게 알려 주세요.
