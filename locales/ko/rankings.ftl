board-period = 기간
board-all-time = 전체
board-week = 이번 주
board-last-week = 지난주 시상대
board-empty = 아직 순위에 오른 사람이 없어요. 1위 자리가 비어 있어요.
board-my-page = 찾기
board-my-rank = 내 순위
board-join-week = 한 판 하면 이번 주 순위에 올라요
