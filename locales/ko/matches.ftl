status-waiting = 진행 중
status-playing = 승부 중
status-finished = 종료
status-cancelled = 취소됨
status-declined = 거절됨
status-expired = 기간 만료
verdict-win = 승리
verdict-loss = 패배
verdict-draw = 무승부
friendly = 친선전
forfeit-resigned = 기권
forfeit-out-of-time = 기한 초과
forfeit-removed = 진행자가 내보냄

## The list

list-title = 내 대결
list-filter = 보기 선택
list-all = 전체
list-unseen = 새 결과
list-ended = 종료
list-none = 아직 기록이 없어요.
list-none-my-turn = 내 차례인 대결이 없어요.
list-none-unseen = 새로 나온 결과가 없어요.
list-none-waiting = 진행 중인 대결이 없어요.
row-sent = 보낸 도전
row-received = 받은 도전
row-my-turn = 내 차례
row-their-turn = 상대 차례
row-link-open = 수락 대기 중
row-countered = 반격했어요
row-over = 승부가 끝났어요
row-answer = 응답하기
row-play = 이어 하기
row-reveal = 결과 보기
row-practice = 연습

## Links

link-ready = 도전장이 준비됐어요
link-ready-hint = 링크를 보내세요. 가장 먼저 수락한 사람이 상대가 돼요.
link-title = { $name } 님의 도전장
link-pitch = 높은 카드가 이길까요, 낮은 카드가 이길까요? 한 장으로 받아쳐 보세요.
link-accept = 수락하고 내 패 보기
link-signup = 가입하고 수락하기
link-login = 로그인하고 수락하기
link-members-only = 회원만 참여할 수 있어요. 가입하려면 관리자에게 문의해 주세요.
link-guest = 게스트는 도전을 수락할 수 없어요. 회원이 된 뒤 링크를 다시 열어 주세요.
link-dead-title = 받을 수 없는 도전장이에요
link-unknown = 없는 도전장이에요. 링크를 끝까지 복사했는지 확인해 주세요.
link-used = 다른 사람이 먼저 수락했어요.
link-expired = 기간이 지났어요. 새 링크를 보내 달라고 해 보세요.
link-cancelled = 보낸 사람이 취소했어요.
link-start-own = 내가 도전하기
notice-own-link = 내가 만든 링크예요. 다른 사람이 열어야 대결이 시작돼요.
notice-already-in-play = 이미 패를 나눈 승부예요. 그만두려면 기권해야 해요.

## News

news-challenge = { $name } 님이 도전했어요. 반격하기
news-result = { $name } 님이 반격했어요. 결과 보기
news-bluff-challenge = { $name } 님이 눈치 승부를 걸었어요. 응답하기
news-bluff-result = { $name } 님과의 눈치 승부가 끝났어요. 결과 보기
news-turn = { $name } 님과의 승부에서 내 차례예요. 이어 하기
news-declined = { $name } 님이 도전을 거절했어요
news-logged-out = 로그인이 끝나서 이 화면은 더 이상 바뀌지 않아요. 다시 열기

## Blocks

block = 차단하기
block-question = 서로 도전할 수 없게 되고, 기다리던 대결도 끝나요. 하고 있던 눈치 승부는 내 패배가 돼요.
block-yes = 네, 차단할게요
block-self = 나 자신은 차단할 수 없어요.
unblock = 차단 해제
blocked = 차단한 플레이어예요.
notice-blocked = 차단했어요. 이제 서로 도전할 수 없어요.
notice-unblocked = 차단을 해제했어요.

## At the table

match-i-attack-first = 내가 먼저 공격해요
match-they-attack-first = 상대가 먼저 공격해요
sound-switch = 소리·진동
