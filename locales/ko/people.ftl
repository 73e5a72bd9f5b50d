## Avatars

avatar-title = 내 캐릭터
avatar-unknown = 없는 캐릭터예요. 설정에 있는 그림 중에서 골라 주세요.
notice-avatar-chosen = 캐릭터를 바꿨어요.
avatar-tiger = 호랑이
avatar-rabbit = 토끼
avatar-frog = 개구리
avatar-magpie = 까치
avatar-dokkaebi = 도깨비
avatar-octopus = 문어
avatar-chick = 병아리
avatar-whale = 고래
avatar-pig = 돼지
avatar-owl = 부엉이
avatar-cat = 고양이
avatar-mandu = 만두
avatar-cactus = 선인장
avatar-butterfly = 나비
avatar-gimbap = 김밥

## Presence

presence-title = 접속 상태
presence-is-shown = 사이트를 보고 있는 동안 다른 회원의 홈 화면에 접속 중으로 표시돼요.
presence-is-hidden = 접속 중으로 표시되지 않아요. 게임 결과는 그대로 보여요.
presence-hide = 접속 상태 숨기기
presence-show = 접속 상태 보이기
presence-unknown = 설정에서 접속 상태를 보일지 숨길지 골라 주세요.
notice-presence-hidden = 이제 접속 중으로 표시되지 않아요.
notice-presence-shown = 다시 접속 중으로 표시돼요.

## The lobby

here-title = 지금 접속 중
here-count = { $count }{ $more }명 접속 중
here-hint = 이름을 누르면 도전할 수 있어요.
here-setting = 내 접속 상태 설정
recent-title = 최근 결과
recent-beat = { $name } 님에게 승리
recent-drew = { $name } 님과 무승부

## Sharing

share-open = 공유
share-message = 공유할 메시지
share-to-chat = 채팅방에 보내기
share-copy-message = 복사
share-result = [{ $game }] { $result }! 다음 상대는 누구?
share-my-rank = [{ $site }] { $board } 순위에서 저는 { $rank }위예요. 따라잡아 보세요!
share-board = [{ $site }] { $board } 순위, 1위는 누구일까요?
share-board-title = [{ $site }] { $board } 순위
result-beat = { $winner } vs { $loser }, { $winner } 승리
result-drew = { $winner } vs { $loser }, 무승부
challenge-named = { $name } 님에게 도전하기
link-challenge-sender = 보낸 사람에게 도전하기
