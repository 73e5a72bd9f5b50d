provider-google = Google
provider-kakao = 카카오
provider-naver = 네이버

# Each brand prescribes its button's words.
social-button-google = Google 계정으로 로그인
social-button-kakao = 카카오 로그인
social-button-naver = 네이버 로그인

social-or = 또는
social-in-app = 이 앱 안에서는 Google 로그인을 쓸 수 없어요. 다른 브라우저에서 이 페이지를 열어 주세요.
social-open-outside = 다른 브라우저로 열기
social-continue = 계속하기
social-name-title = 어떤 이름으로 할까요?
social-name-submit = 이 이름으로 시작하기
social-name-have-account = 이미 계정이 있다면 그 계정으로 로그인한 뒤 설정에서 연결할 수 있어요.
social-failed-title = 로그인을 마치지 못했어요
social-cancelled = { $provider } 로그인을 취소했어요. 바뀐 것은 없어요.
social-stale = 시간이 지났거나, 이미 사용했거나, 다른 브라우저에서 시작한 로그인이에요. 여기서 다시 시작해 주세요.
social-refused = { $provider }에서 로그인을 받아 주지 않았어요. 다시 시도해 보고, 계속되면 관리자에게 알려 주세요.
social-unreachable = { $provider }에서 제대로 응답하지 않았어요. 잠시 뒤에 다시 시도해 주세요.
social-not-yours = 지금 로그인한 플레이어에게 연결되지 않은 { $provider } 계정이에요. 바뀐 것은 없어요. 연결된 계정으로 다시 시도하거나, 다른 플레이어로 들어가려면 먼저 로그아웃해 주세요.
social-someone-elses = 다른 플레이어에게 이미 연결된 계정이에요.
social-already-linked = 같은 서비스의 다른 계정이 이미 연결되어 있어요. 먼저 연결을 해제해 주세요.
notice-linked = 연결했어요. 이제 이 계정으로도 로그인할 수 있어요.
