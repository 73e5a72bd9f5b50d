bluff-title = 눈치 승부
bluff-page-title = 눈치 승부: { $name }
bluff-pitch = 패를 펼쳐 놓고 4라운드. 공격하는 사람이 카드를 보여 주고, 높은 쪽이 이길지 낮은 쪽이 이길지 몰래 정해요.
bluff-link-pitch = 눈치 승부예요. 카드는 보여 주고 규칙은 몰래 정하며 4라운드를 겨뤄요.
bluff-start = 상대 고르기
bluff-learn = 배워 보기
bluff-summary = { $mine } 대 { $theirs }

## Challenges

bluff-challenge = 도전하기
bluff-level = 봇 난이도
bluff-level-easy = 쉬움
bluff-level-medium = 보통
bluff-level-best = 어려움
bluff-bot-name = 봇({ $level })
bluff-bad-level = 봇 난이도를 1, 2, 3 중에서 골라 주세요.
bluff-invited = { $name } 님의 눈치 승부 도전장
bluff-waiting = { $name } 님의 수락을 기다리고 있어요
bluff-challenge-hint = 상대가 수락하면 여기서 바로 시작해요. 나중에 확인해도 괜찮아요.
bluff-accept = 수락하고 패 받기
bluff-accept-hint = 내가 먼저 공격해요. 패를 받은 뒤에 그만두면 패배예요.
bluff-decline-question = 이 도전을 거절할까요? 레이팅은 그대로예요.
bluff-declined = 거절한 도전이에요
bluff-expired = 기간이 지난 도전이에요
bluff-cancelled = 취소된 도전이에요
bluff-voided = 무효가 된 승부예요
bluff-unplayed-hint = 레이팅은 그대로예요.

## The table

bluff-them = 상대
bluff-total = 합계
bluff-my-hand = 내 패
bluff-their-hand = 상대 패
bluff-rounds = 라운드
bluff-round = { $round }라운드
bluff-round-in-words = { $round }라운드: 내 카드 { $mine }, 상대 카드 { $theirs }. { $rule }. 내 점수 { $points }.
bluff-prompt-attack = 내 공격이에요. 보여 줄 카드와 비밀 규칙을 고르세요.
bluff-prompt-counter = 상대 카드는 { $card }. 높은 쪽이 이길까요, 낮은 쪽이 이길까요? 반격할 카드를 고르세요.
bluff-prompt-wait-attack = 상대가 공격을 고르고 있어요.
bluff-prompt-wait-counter = 비밀 규칙을 정했어요. 상대가 반격을 고르고 있어요.
bluff-pick-rule = 비밀 규칙 고르기
bluff-attack = 공격
bluff-waiting-hint = 상대가 내면 바로 보여 드려요.
bluff-refresh = 다시 확인하기
bluff-my-deadline = { $time }까지 내지 않으면 패배예요.
bluff-their-deadline = { $time }까지 상대가 내지 않으면 내가 이겨요.
bluff-friendly = 하루 { $count }판을 넘긴 친선전이라 레이팅은 그대로예요.
bluff-resign = 기권하기
bluff-resign-question = 기권할까요? 패배로 기록돼요.
bluff-resign-yes = 네, 기권할게요
bluff-sealed = 규칙은 카드를 낼 때 봉인돼요. 승부가 끝나면 검증 기록으로 확인할 수 있어요.

## Refusals

bluff-no-card = 내 카드 중에서 한 장을 골라 주세요.
bluff-card-not-mine = { $card } 카드는 내 패에 없어요. 내 카드 중에서 골라 주세요.
bluff-card-spent = { $card } 카드는 이미 냈어요. 다른 카드를 골라 주세요.
bluff-no-rule = 비밀 규칙도 골라 주세요. 높은 카드 승과 낮은 카드 승 중 하나예요.
bluff-not-your-turn = 지금은 상대 차례라 아무것도 바뀌지 않았어요.
notice-bluff-moved-on = 예전 화면에서 낸 카드라 반영하지 않았어요. 지금 상황을 보여 드릴게요.
notice-bluff-not-dealt = 아직 수락되지 않은 도전이라 아무것도 바뀌지 않았어요.

## The ending and the review

bluff-they-resigned = 상대가 기권했어요.
bluff-you-resigned = 기권했어요.
bluff-they-were-late = 상대가 기한 안에 내지 않았어요.
bluff-you-were-late = 기한 안에 내지 않았어요.
bluff-they-were-removed = 진행자가 상대를 대회에서 내보냈어요.
bluff-no-round = 한 라운드도 끝나지 않은 승부라 이긴 쪽의 레이팅은 그대로예요.
notice-bluff-already-open = 두 사람 사이에 이미 열린 승부가 있어서 그 승부로 이동했어요.
bluff-decided-early = { $lead }점 차인데 남은 카드로는 { $swing }점까지만 좁힐 수 있어서 일찍 끝났어요.
bluff-practice = 봇과의 승부는 레이팅에 반영되지 않아요.
bluff-review = 복기
bluff-review-explained = 각 라운드가 끝난 뒤의 내 승률이에요. 그때부터 둘 다 최선의 수를 낸다고 보고, 무승부는 절반으로 쳐요.
bluff-review-deal = 패를 받았을 때
bluff-review-attacked = 내 공격
bluff-review-countered = 내 반격
bluff-was-bluff = 블러핑 공격
bluff-wrong-card = 실수예요. 내가 낸 { $card }의 승률은 { $value }%였고, { $better } 쪽은 { $better_value }%였어요.
bluff-wrong-rule = 실수예요. 카드는 좋았지만, 상대가 무엇을 내든 반대 규칙이 같거나 더 나았어요.
bluff-wrong-counter = 실수예요. 어느 규칙이었든 { $card }보다 { $better } 쪽이 같거나 더 나았어요.
bluff-their-mistake = 잘 냈어요. 상대가 실수했어요.
bluff-their-mistake-too = 상대도 실수했어요.
bluff-good-guess = 실수 없이 냈고, 눈치 싸움에서 이겼어요.
bluff-lost-guess = 실수는 아니에요. 눈치 싸움에서 졌을 뿐이에요.
bluff-already-lost = 상대가 실수하지 않는 한 이미 진 승부였어요.
bluff-already-won = 이긴 승부를 실수 없이 지켰어요.
bluff-sound = 실수 없이 냈어요. 승률은 그대로예요.
bluff-receipt-explained = 패는 비밀 시드에서 나왔고, 규칙은 카드를 낼 때마다 그 시드로 봉인됐어요. 이제 시드가 공개됐으니 직접 다시 계산해서 바뀐 것이 없는지 확인할 수 있어요.
bluff-receipt-first-hand = 먼저 공격한 쪽의 패

## How to play

bluff-how-deal-title = 패 나누기
bluff-how-deal = 1부터 10까지를 다섯 장씩 나누고 둘 다 펼쳐 놓아요. 도전을 수락한 사람이 먼저 공격해요.
bluff-how-attack = 공격하는 사람은 카드 한 장을 보여 주고, 높은 카드 승인지 낮은 카드 승인지 몰래 정해요.
bluff-how-counter = 상대가 한 장을 내면 규칙이 공개돼요. 이긴 쪽은 자기 카드 숫자만큼 얻고, 진 쪽은 자기 카드 숫자만큼 잃어요. 그림은 낮은 카드 승이라 7이 8을 이겼어요.
bluff-how-rounds-title = 4라운드
bluff-how-rounds = 번갈아 공격하고, 낸 카드는 다시 쓸 수 없어요. 4라운드 뒤에 합계가 높은 쪽이 이겨요. 뒤집을 수 없게 되면 일찍 끝나요.
bluff-how-guess = 큰 카드에 ‘낮은 카드 승’, 작은 카드에 ‘높은 카드 승’을 고르는 것이 블러핑이에요. 읽히면 지니까 섞어서 내세요.
bluff-how-leaving = 차례마다 { $count }일 안에 내야 해요. 기한을 넘기거나, 기권하거나, 상대를 차단하거나, 계정을 삭제하면 패배예요.
bluff-how-rating = 사람과 겨루면 레이팅이 오르내리고, 순위도 따로 매겨요. 한 장 승부 점수는 그대로예요.

## What the table points out

bluff-prompt-rule = 이제 비밀 규칙을 고르세요.
bluff-can-end = 승부처!
bluff-last-round = 마지막!
bluff-mine-worked = 블러핑 성공!
bluff-mine-was-read = 블러핑을 읽혔어요
bluff-theirs-was-read = 블러핑을 읽었어요!
bluff-theirs-worked = 블러핑에 당했어요
bluff-to-review = 복기 보기

## The lesson, a line for each tap

bluff-lesson-attack = 카드를 보여 주며 공격해요. 추천은 { $advice }!
bluff-lesson-rule = 어느 쪽이 이길지 몰래 정해요. 추천은 { $rule }
bluff-lesson-send-attack = 공격! 봇은 내 규칙을 볼 수 없어요.
bluff-lesson-counter = 봇의 카드는 { $card }, 규칙은 비밀. 추천은 { $advice }!
bluff-lesson-send-counter = 반격하면 규칙이 공개돼요.
bluff-lesson-spent = 낸 카드는 다시 못 써요. 추천은 { $advice }!
bluff-lesson-total = 합계가 높은 쪽이 이겨요. 추천은 { $advice }!
bluff-lobby = 상대의 속을 읽어요
play-now = 바로 대결
play-now-long = 지금 있는 사람과 바로 대결
play-now-again = 한 판 더
seek-title = 상대를 찾고 있어요…
seek-hint = 접속 중인 회원들에게 알렸어요. 레이팅이 걸린 승부이고 한 수에 { $seconds }초예요. 이 화면을 켜 두세요.
seek-cancel = 그만 찾기
seek-bot = 봇과 대결하기
seek-ended = 상대 찾기를 멈췄어요
seek-ended-hint = 이 화면을 벗어나면 찾기가 멈춰요.
seek-again = 다시 찾기
seek-offer = { $name } 님이 기다려요
seek-accept = 수락
notice-seeker-gone = 상대가 방금 찾기를 멈췄거나 다른 사람과 시작했어요.
