duel-title = 한 장 승부
me = 나
opponent = 상대
rule-high = 높은 카드 승
rule-low = 낮은 카드 승
rule-hidden = 숨겨진 규칙
duel-summary-high = { $mine } 대 { $theirs } · 높은 카드 승
duel-summary-low = { $mine } 대 { $theirs } · 낮은 카드 승
card-hidden = 뒤집힌 상대 카드
card-mine-hidden = 내 카드. 누군가 수락할 때까지 엎어 둬요
pick-card = 카드를 고르세요
pick-card-hint = 높은 쪽이 이길지 낮은 쪽이 이길지는 반반! 낸 숫자만큼 얻거나 잃어요.
card-not-in-hand = 다섯 장 중에서 한 장을 골라 주세요.

## Attack

attack-title = 공격하기
attack-pick-opponent = 상대를 고르세요
attack-by-link = 링크로 도전
attack-random = 무작위 상대
attack-practice = 연습 봇
attack-chosen = 선택한 상대
attack-recent = 최근 상대
attack-search-first = 상대를 먼저 찾은 뒤 카드를 고르세요.
attack-search-failed = 검색하지 못했어요. 인터넷 연결을 확인하고 검색을 다시 눌러 주세요.
attack-active = 최근 접속한 플레이어
attack-found = 검색 결과
attack-friendly = ‘친선전’ 표시가 있는 상대와는 오늘 { $count }판을 다 했어요. 자정까지는 점수가 바뀌지 않아요.
attack-alone = 아직 다른 플레이어가 없어요. 봇과 연습하거나 친구에게 링크를 보내 보세요.
attack-none-found = 그런 이름은 없어요. 철자를 확인하거나 링크를 보내 보세요.
attack-fairness = 승패 규칙은 서버의 비밀값(시드)과 내 무작위 값(솔트)으로 정해져요. 서버가 내 카드를 보고 바꿀 수 없어요.
attack-submit = 공격하기
attack-no-opponent = 상대를 골라 주세요.
attack-self = 나 자신은 공격할 수 없어요. 다른 상대를 골라 주세요.
attack-unavailable = 대결할 수 없는 상대예요. 다른 상대를 골라 주세요.
attack-nobody-active = 지금 도전할 수 있는 상대가 없어요. 봇과 연습하거나 링크로 도전해 보세요.
attack-too-many-waiting = 같은 상대에게 신청해 둘 수 있는 대결은 { $count }개까지예요. 그중 하나가 먼저 끝나야 해요.
attack-too-many-open = 내가 신청하고 아직 끝나지 않은 대결이 { $count }개예요. 먼저 하나를 끝내거나 취소해 주세요.
attack-too-many-links = 아직 아무도 받지 않은 링크가 { $count }개예요. 먼저 하나를 취소해 주세요.
attack-unknown-hand = 예전 화면에서 보낸 요청이에요. 지금 패에서 다시 골라 주세요.
attack-bad-salt = 솔트는 한 줄로 { $count }자까지 쓸 수 있어요. ‘공정한가요?’에서 고쳐 주세요.
notice-hand-already-played = 이미 낸 패예요. 그 패로 시작한 대결을 보여 드릴게요.

## One game

game-title = 대결: { $name }
game-waiting = { $name } 님의 반격을 기다리고 있어요
game-waiting-hint = 결과가 나오면 바로 보여 드려요. 나중에 확인해도 괜찮아요.
game-refresh = 결과 확인하기
game-another = 다른 대결 하기
game-expires = { $time }까지 유효해요
game-sealed = 규칙과 공격 카드는 아래 봉인으로 이미 고정됐어요. 대결이 끝나면 검증 기록으로 확인할 수 있어요.
game-practice = 연습 대결은 점수에 반영되지 않아요.
game-will-be-friendly = 이 상대와는 오늘 { $count }판을 다 했어요. 자정까지는 점수가 바뀌지 않는 친선전이에요.
game-was-friendly = 하루 { $count }판을 넘긴 친선전이라 점수는 그대로예요.
game-rematch = 한 판 더
game-again = 다시 도전하기
game-other-opponent = 다른 상대 찾기
game-next = 다음 대결 보기
game-cancelled = 취소된 대결이에요
game-declined = 거절된 대결이에요
game-declined-by = { $name } 님이 도전을 거절했어요
game-expired = 기간이 지난 대결이에요
game-unplayed-hint = 점수는 그대로이고, 카드도 공개되지 않아요.
game-only-sender-cancels = 취소는 도전한 사람만 할 수 있어요. 대신 거절할 수 있어요.
game-opponents-move = 상대만 할 수 있는 행동이에요.
notice-game-already-ended = 이미 끝난 대결이라 아무것도 바뀌지 않았어요.
counter-submit = 반격하기
counter-friendly = 점수 없는 친선전
cancel = 취소
cancel-question = 이 도전을 취소할까요? 점수는 그대로예요.
cancel-yes = 네, 취소할게요
decline = 거절하기
decline-question = 이 대결을 거절할까요? 점수는 그대로예요.
decline-yes = 네, 거절할게요

## Receipts

fairness = 공정한가요?
receipt = 공정성 검증
receipt-explained = 두 사람의 패와 규칙은 카드를 고르기 전에 지문을 공개한 비밀 시드에서 나왔어요. 이제 시드가 공개됐으니 직접 다시 계산해서 바뀐 것이 없는지 확인할 수 있어요.
receipt-fingerprint = 시드 지문 (SHA-256)
receipt-seal = 봉인
receipt-seed = 시드
receipt-salt = 솔트
receipt-rule = 규칙
receipt-attacker = 공격한 쪽의 패와 카드
receipt-defender = 반격한 쪽의 패와 카드
receipt-check = 내 브라우저에서 검증하기
receipt-needs-script = 브라우저에서 검증하려면 자바스크립트를 켜 주세요.
receipt-pass = ✓ 모두 일치해요.
receipt-fail = ✗ 일치하지 않아요. 관리자에게 알려 주세요.
pick-card-hint-unscored = 높은 쪽이 이길지 낮은 쪽이 이길지는 반반!
stakes = 이기면 +{ $card }점, 지면 −{ $card }점
stakes-counter = ▲ 높은 카드 승이면 { $high }, ▼ 낮은 카드 승이면 { $low }
stakes-unscored = 이길 수 있는 숫자: 높은 쪽 승이면 { $below }개, 낮은 쪽 승이면 { $above }개
