field-name = 이름
field-name-hint = 2~20자, 한글도 좋아요. 다른 사람에게 보여요.
field-password = 비밀번호
field-password-hint = 8자 이상이면 어떤 문자든 괜찮아요.
field-password-again = 비밀번호 확인
name-length = 이름은 2~20자로 지어 주세요.
name-invisible = 이름에 보이지 않는 문자가 들어 있어요. 직접 다시 입력해 주세요.
name-reserved = 사이트에서 쓰는 이름이에요. 다른 이름을 지어 주세요.
name-not-allowed = 쓸 수 없는 이름이에요. 이런 이름은 어때요? { $one }, { $other }
name-taken = 이미 사용 중인 이름이에요. 다른 이름을 지어 주세요.
password-length = 비밀번호는 8~128자로 정해 주세요.
password-common = 너무 쉽게 짐작할 수 있는 비밀번호예요. 다른 것으로 정해 주세요.
password-mismatch = 두 비밀번호가 서로 달라요.
password-mismatch-hangul = 두 비밀번호가 서로 달라요. 한글이 입력됐어요. 키보드가 한글로 되어 있지 않나요?

## Sign-up

signup-title = 회원가입
signup-preview = 한 장 승부에 초대합니다
signup-preview-named = { $site } 초대장이 도착했어요
signup-privacy = 개인정보 처리방침 보기
signup-submit = 가입하고 시작하기
signup-have-account = 이미 계정이 있나요?
signup-name-taken = 이미 사용 중인 이름이에요. 다른 이름을 쓰거나, 내 계정이라면 로그인해 주세요.
signup-name-alike = 이미 있는 이름과 너무 비슷해 보여요. 다른 이름을 지어 주세요.
signup-refused-title = 지금은 가입할 수 없어요
signup-closed = 새 회원을 받지 않고 있어요. 계정이 있다면 로그인해 주세요.
invitation-needed = 초대 링크가 있어야 가입할 수 있어요. 관리자에게 요청해 주세요.
invitation-unknown = 없는 초대 링크예요. 링크를 끝까지 복사했는지 확인해 주세요.
invitation-used = 정원이 다 찬 초대 링크예요. 새 링크를 요청해 주세요.
invitation-revoked = 관리자가 닫은 초대 링크예요. 새 링크를 요청해 주세요.
invitation-expired = 기간이 지난 초대 링크예요. 새 링크를 요청해 주세요.

## Login

login-title = 로그인
login-no-account = 처음인가요?
login-forgot = 비밀번호를 잊었다면 관리자에게 재설정 링크를 요청하세요.
login-wrong = 이름이나 비밀번호가 맞지 않아요.
login-wrong-hangul = 이름이나 비밀번호가 맞지 않아요. 비밀번호에 한글이 입력됐어요. 키보드가 한글로 되어 있지 않나요?
login-slow-down = 비밀번호를 여러 번 틀렸어요. { $count }초 뒤에 다시 시도해 주세요.
login-suspended = 이용이 정지된 계정이에요. 관리자에게 문의해 주세요.
notice-logged-out = 로그아웃했어요.
login-again = 다시 로그인하기
login-again-why = 본인 확인을 위해 최근 10분 안에 로그인한 상태여야 해요.
login-again-no-way = 연결된 계정으로 로그인할 수 없다면 관리자에게 재설정 링크를 요청하세요.
login-again-other-account = 지금 로그인한 계정이 아니에요. 다른 계정을 쓰려면 먼저 로그아웃해 주세요.
password-wrong = 현재 비밀번호가 맞지 않아요.
password-wrong-hangul = 현재 비밀번호가 맞지 않아요. 한글이 입력됐어요. 키보드가 한글로 되어 있지 않나요?
