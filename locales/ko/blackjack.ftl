bj-casino = 카지노 블랙잭
bj-classic = 클래식 블랙잭

## The felt

bj-casino-motto = 블랙잭은 1.5배 · 딜러는 17부터 스탠드
bj-classic-motto = 비기면 승리 · 딜러는 17부터 스탠드
bj-at-cap = 가질 수 있는 칩을 모두 모았어요.
bj-balance = 내 칩
bj-peak = 최고
bj-round = 라운드
bj-dealer = 딜러
bj-you = 나
bj-nth-hand = { $number }번 패
bj-soft = 소프트 { $total }
bj-hard = { $total }
bj-spades = 스페이드 { $rank }
bj-hearts = 하트 { $rank }
bj-diamonds = 다이아몬드 { $rank }
bj-clubs = 클로버 { $rank }
bj-hidden-card = 엎어 놓은 카드
bj-call-place-bet = 칩을 걸어 주세요
bj-call-deal = 카드를 먼저 보고 걸어요
bj-call-bet-or-pass = 걸까요, 패스할까요?
bj-call-insurance = { $chips }칩으로 보험을 들까요?
bj-call-even-money = 블랙잭! 지금 1배만 받을까요?
bj-call-your-move = 내 차례예요
bj-call-first-hand = 1번 패 차례예요
bj-call-second-hand = 2번 패 차례예요
bj-call-won = { $chips }칩을 땄어요
bj-call-lost = { $chips }칩을 잃었어요
bj-call-even = 본전이에요
bj-call-passed = 이번 판은 패스했어요
bj-call-game-over = 칩이 모자라 게임이 끝났어요
bj-blackjack = 블랙잭
bj-win = 승리
bj-tie-win = 동점 승리
bj-push = 무승부
bj-loss = 패배
bj-bust = 버스트

## Moves

bj-moves = 할 수 있는 선택
bj-bet = 베팅
bj-bet-range = 베팅 { $min }~{ $max }
bj-half = 절반
bj-max = 최대
bj-pass = 패스
bj-hit = 히트
bj-stand = 스탠드
bj-double = 더블
bj-split = 스플릿
bj-surrender = 서렌더
bj-insure = 보험
bj-even-money = 이븐 머니
bj-decline = 안 하기
bj-deal = 새 카드 받기
bj-save = 저장하고 끝내기
bj-quit = 저장 없이 끝내기
bj-quit-question = 그만두면 기록이 남지 않고, 1,000칩으로 다시 시작해요.
bj-quit-yes = 저장하지 않고 그만두기
bj-restart = 1,000칩으로 다시 시작
bj-illegal-move = 지금은 할 수 없는 선택이에요. 아래 버튼에서 골라 주세요.
bj-not-enough-chips = 그렇게 하기에는 칩이 모자라요.
bj-bet-not-a-number = 걸 칩을 100처럼 정수로 적어 주세요.
bj-bet-negative = 0보다 적게 걸 수는 없어요.
bj-bet-too-small = 최소 { $min }칩은 걸어야 해요.
bj-bet-too-large = 지금은 { $max }칩까지 걸 수 있어요.
bj-bet-off-step = { $step }칩 단위로 걸어 주세요.
bj-offline = 응답이 없어요. 두 번 처리되지는 않으니 다시 눌러 주세요.
notice-table-moved-on = 판이 이미 진행돼서 방금 누른 것은 반영하지 않았어요. 지금 상황을 보여 드릴게요.

## The coach

bj-coach = 코치
bj-coach-on = 코치 켜기
bj-coach-off = 코치 끄기
bj-coach-idle = 카드를 받으면 선택마다 기대 수익을 알려 드릴게요.
bj-coach-busy = 코치를 찾는 사람이 많아요. 잠시 뒤에 다시 불러 주세요.
bj-coach-best = 추천: { $best }. 숫자는 건 칩 대비 평균 수익이에요.
bj-coach-flawless = 이번 판에는 손해 본 선택이 없어요.
bj-coach-mistake = { $cards }에서는 ‘{ $chosen }’보다 ‘{ $best }’ 쪽이 나았어요. 평균 { $chips }칩(베팅의 { $percent }%) 손해예요.
bj-coach-in-split = { $number }번 패: { $remark }
bj-coach-missed-bet = { $cards }에서는 ‘{ $chosen }’보다 ‘{ $best }’ 쪽이 나았어요. 건 칩의 평균 { $percent }%를 딸 수 있는 패였어요.

## Rules

bj-rules = 규칙
bj-rule-goal = 딜러보다 21에 가까우면 이기고, 21을 넘으면 바로 져요. J, Q, K는 10, A는 1 또는 11이에요. A를 11로 센 합계를 ‘소프트’라고 해요.
bj-rule-hit = 히트는 한 장 더 받기, 스탠드는 그만 받기예요. 21이 되면 저절로 멈춰요. 딜러는 16까지 받고 17부터 멈춰요.
bj-rule-casino-bet = 10칩부터 500칩까지 10칩 단위로 걸어요. 이기면 건 만큼 따고, 비기면 돌려받아요.
bj-rule-blackjack = 처음 두 장이 A와 10점 카드면 블랙잭이고, 1.5배를 따요. 딜러는 A나 10점 카드가 보이면 블랙잭인지 먼저 확인하고, 맞으면 판이 끝나요.
bj-rule-double = 더블: 같은 만큼 더 걸고 딱 한 장만 더 받아요. 히트나 스플릿 뒤에도 할 수 있어요.
bj-rule-split = 스플릿: 숫자나 글자가 같은 두 장을 두 패로 나누고 같은 만큼 더 걸어요. 한 판에 한 번만 되고, 나눈 뒤의 21은 블랙잭이 아니에요.
bj-rule-surrender = 서렌더: 진행 중인 패를 포기하고 건 칩의 절반을 돌려받아요.
bj-rule-insurance = 보험: 딜러 카드가 A일 때 베팅의 절반을 걸고, 딜러가 블랙잭이면 그 2배를 따요. 내가 블랙잭이면 보험 대신 바로 1배를 받는 이븐 머니를 고를 수 있어요.
bj-rule-shoe = 카드는 네 벌을 쓰고, 52장보다 적게 남으면 다음 판 전에 다시 섞어요.
bj-rule-classic-bet = 판마다 새 카드 한 벌을 써요. 내 두 장을 본 뒤 가진 칩 안에서 걸거나 공짜로 패스해요. 딜러 카드는 내 차례가 끝나야 보여요.
bj-rule-ties = 이기면 건 만큼 따고, 비겨도 이겨요. 블랙잭도 보통 21과 같아요.
bj-rule-run = 한 판이 끝나면 계속하거나, 저장하거나, 그만둘 수 있어요. 저장하면 지금 칩으로 TOP 10에 도전하고, 그만두면 기록 없이 끝나요.
bj-rule-chips = 칩은 놀이용이고 대결 점수와 상관없어요. 다 잃으면 1,000칩으로 다시 시작하고, 10억 칩까지 모을 수 있어요.
bj-rule-coach = 코치는 보이는 카드만으로 선택마다 평균 수익을 계산해요. 숨은 카드는 코치도 몰라요.
bj-shortcuts = 단축키 쓰기: 버튼에 적힌 글자, 칩은 1~5, 코치는 C

## Records

bj-records = 기록
bj-tables = 테이블
bj-casino-tab = 카지노
bj-classic-tab = 클래식
bj-top = 블랙잭 TOP 10
bj-top-casino = 칩이 가장 많았던 때를 기준으로 해요.
bj-top-classic = 플레이어마다 가장 좋은 기록 하나예요. 칩이 같으면 라운드가 적은 쪽, 그다음은 최근 기록이 앞서요.
bj-top-empty = 아직 기록이 없어요. 첫 기록을 세워 보세요.
bj-rounds = { $count }라운드
bj-recent = 내 최근 판
bj-recent-empty = 한 판 하고 나면 여기에 나와요.
bj-to-table = 테이블로 가기
notice-run-ranks = 기록을 저장했어요. TOP 10에 올랐어요! 다음 도전은 1,000칩으로 시작해요.
notice-run-below-best = 내 최고 기록은 넘지 못해서 TOP 10에는 이전 기록이 남아요. 다음 도전은 1,000칩으로 시작해요.
notice-run-unranked = 아쉽게도 TOP 10에는 들지 못했어요. 다음 도전은 1,000칩으로 시작해요.
