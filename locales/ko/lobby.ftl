landing-start = 지금 시작하기
lobby-greeting = { $name } 님, 어서 오세요
lobby-see-all = 내 차례인 대결 모두 보기
lobby-see-all-results = 새 결과 모두 보기

## How to play

how-title = 게임 방법
how-attack-title = 공격
how-attack = 1부터 10까지 중 다섯 장을 받아요. 한 장을 고르고 상대를 정하세요.
how-counter-title = 반격
how-counter = 상대는 내 카드를 모르는 채로 자기 카드 한 장을 내요.
how-reveal-title = 공개
how-reveal = 높은 카드가 이길지 낮은 카드가 이길지 공개돼요. 이긴 쪽은 자기 카드 숫자만큼 얻고, 진 쪽은 자기 카드 숫자만큼 잃어요.
how-more = 알아 두면 좋아요
how-risk = 두 규칙이 나올 확률은 반반이에요. 큰 카드는 크게, 작은 카드는 작게 거는 셈이죠. 숫자가 같으면 무승부예요.
how-opponents = 이름으로 찾거나, 무작위로 고르거나, 링크를 보내서 도전할 수 있어요. 봇과 하는 연습은 점수에 반영되지 않아요.
how-expiry = { $count }일 동안 반격이 없으면 대결이 만료돼요. 취소, 거절, 만료로는 점수가 바뀌지 않아요.
how-receipt = 끝난 대결마다 브라우저에서 직접 확인할 수 있는 검증 기록이 있어요.
how-install = 브라우저 메뉴에서 ‘홈 화면에 추가’를 누르면 앱처럼 쓸 수 있어요.
lobby-waiting = 나를 기다리는 대결
lobby-more = { $count }개 더 보기
lobby-duel = 높을까, 낮을까? 뒤집어 봐야 알아요.
lobby-link = 링크
lobby-practice = 연습
lobby-champion = 지난 대회 우승
site-field-notice = 공지
site-field-notice-hint = 모든 회원의 홈 화면 맨 위에 글자 그대로 보여요. 내리려면 칸을 비워 주세요.
site-notice-length = 공지는 { $most }자까지 쓸 수 있는데 지금 { $length }자예요.
