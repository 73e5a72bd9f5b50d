## Learning

worked-bluff-attack = 1. 공격: 카드는 보여 주고, 높은 쪽·낮은 쪽은 몰래 정해요
worked-bluff-counter = 2. 반격: 규칙을 짐작해서 카드 한 장을 내요
worked-bluff-rule = 3. 규칙 공개! 낮은 카드 승, 블러핑이었어요
worked-bluff-result = 4. 자기 숫자만큼 얻거나 잃어요. 4라운드 합계로 승부!
worked-duel-attack = 1. 공격: 카드 한 장을 엎어 놓아요
worked-duel-counter = 2. 반격: 상대도 한 장을 내요
worked-duel-rule = 3. 높은 카드 승? 낮은 카드 승? 규칙은 운이에요
worked-duel-result = 4. 이번에는 낮은 카드 승! 7이 9를 이겼어요
warm-up = 몸풀기
warm-up-start = 봇과 몸풀기 한 판
warm-up-hint = 기록에 반영되지 않아요.
warm-up-leave = 대기실
warm-up-over = 몸풀기가 끝났어요
notice-warm-up-too-late = 대기 시간이 끝나서 몸풀기는 할 수 없어요.

## Teams

teams = 팀
teams-none = 팀 없이 개인전
teams-count = { $count }팀
team-colour =
    { $team ->
        [red] 빨강 팀
        [blue] 파랑 팀
        [yellow] 노랑 팀
        [green] 초록 팀
        [purple] 보라 팀
        [orange] 주황 팀
        [pink] 분홍 팀
       *[mint] 민트 팀
    }
team-size = { $count }명
team-race = 팀 순위
team-champion = 우승 팀
team-score = 1인당 { $score }
team-scoring = 팀 점수는 이긴 판에서 진 판을 뺀 수를 경기한 팀원 수로 나눈 값이에요.
team-name = 팀 이름
team-move = { $team } 쪽으로
tournament-bad-teams = 팀은 없음이나 { $least }~{ $most }팀 중에서 골라 주세요.
team-count-too-high = { $teams }팀으로 나누려면 { $teams }명 이상이 필요한데 지금은 { $players }명이에요. 더 기다리거나 ‘설정 바꾸기’에서 팀 수를 줄여 주세요.
team-is-empty = 아무도 없는 팀이 있어요. 참가자를 옮기거나 ‘설정 바꾸기’에서 팀 수를 줄여 주세요.
team-unknown = 이 대회에 없는 팀이에요.
team-name-taken = 다른 팀이 쓰는 이름이에요.
notice-team-moved = 팀을 옮겼어요.
notice-team-too-late = 대회가 시작된 뒤에는 팀을 옮길 수 없어요. 바뀐 것은 없어요.
action-name-team = 팀 이름 변경
action-move-to-team = 참가자 팀 이동

## The audience

guesses = 결선 규칙 맞히기
guess-question = 이번 라운드의 비밀 규칙은?
guess-hint = 공개되기 전까지 바꿀 수 있어요.
guess-next-game = 다음 판이 시작되면 맞힐 수 있어요.
guess-right = 정답!
guess-wrong = 아쉬워요!
guess-record = { $made }번 중 { $right }번 맞혔어요
guess-split = 높은 쪽 { $high }명, 낮은 쪽 { $low }명
guess-no-final = 규칙 맞히기는 결선에서만 할 수 있어요.
guess-by-finalist = 결선을 치르는 선수는 맞히기에 참여할 수 없어요.
guess-no-rule = 높은 카드 승과 낮은 카드 승 중에서 골라 주세요.
guess-too-late = 이미 공개된 라운드라 반영되지 않았어요.
final-bluff-worked = 블러핑 성공
final-bluff-read = 블러핑 간파
final-can-end = 이번 라운드에 승부가 날 수 있어요
screen-guess = 휴대폰으로 라운드마다 비밀 규칙을 맞혀 보세요!
screen-guessers = 이번 라운드 { $count }명 예측 완료
screen-ranks = { $first }~{ $last }위
reaction =
    { $reaction ->
        [clap] 박수
        [laugh] 웃음
        [gasp] 깜짝
       *[fire] 불꽃
    }
reactions-hint = 큰 화면에 반응 보내기
reaction-unknown = 화면에 있는 반응 중에서 골라 주세요.
reactions-are-off = 지금은 반응을 보낼 수 없어요.
reactions-off = 반응 끄기
reactions-on = 반응 켜기
notice-reactions-off = 반응을 껐어요.
notice-reactions-on = 반응을 켰어요.
action-reactions-off = 대회 반응 끔
action-reactions-on = 대회 반응 켬

## Callouts, awards and a player’s own night

callout-bluff = 대담한 블러핑! { $name } 님이 { $size }점 차를 만들었어요
callout-streak = { $name } 님 { $size }연승!
callout-upset = 이변! { $name } 님이 { $size }위를 꺾었어요
awards = 특별상
award-bluff = 블러핑왕
award-read = 눈치왕
award-streak = 연승왕
award-upset = 이변의 주인공
award-guess = 예측왕
award-bluff-reason = 블러핑 { $count }번 성공
award-read-reason = 블러핑 { $count }번 간파
award-streak-reason = { $count }연승
award-upset-reason = 선두권에 { $count }승
award-guess-reason = 규칙 { $count }번 적중
my-night = 나의 오늘
my-night-games = 내 경기 { $count }판 다시 보기
my-night-no-games = 이번에는 치른 경기가 없어요.
moment-best = 최고의 순간
moment-read = 블러핑을 읽어서 { $size }점 차를 만들었어요.
moment-bluff = 블러핑에 성공해서 { $size }점 차를 만들었어요.
moment-streak = { $size }연승을 했어요.
moment-upset = 그때 { $size }위였던 상대를 꺾었어요.
moment-win = { $name } 님을 이겼어요.
