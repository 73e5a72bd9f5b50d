## Set-up

setup-title = 사이트 처음 설정
setup-intro = 이 링크는 한 번만 쓸 수 있고, 설정을 마치면 관리자가 돼요. 모든 내용은 나중에 바꿀 수 있어요.
setup-account = 관리자 계정
setup-account-hint = 새 계정을 만들거나, 이미 가입했다면 그 이름과 비밀번호를 입력하세요. 비밀번호가 없는 계정이라면 먼저 로그인한 뒤 이 링크를 다시 열어 주세요.
setup-account-logged-in = 지금 로그인한 { $name } 님이 관리자가 돼요. 다른 계정을 쓰려면 로그아웃한 뒤 이 링크를 다시 열어 주세요.
setup-field-username = 내 이름
setup-field-password-again = 비밀번호 확인 (새 계정일 때만)
setup-account-wrong = 이미 있는 이름인데 비밀번호가 맞지 않아요. 그 계정의 비밀번호를 입력하거나 다른 이름을 지어 주세요.
setup-account-unknown = 아직 없는 이름이에요. 새 계정을 만들려면 두 칸 모두에 비밀번호를 입력해 주세요.
setup-account-guest = 게스트는 비밀번호가 없어서 관리자가 될 수 없어요. 로그아웃한 뒤 이 링크를 다시 열어 계정을 만들어 주세요.
setup-submit = 설정 마치고 초대하기
setup-wrong-link = 오래됐거나 끝까지 복사되지 않은 설정 링크예요. 사이트를 켠 창에서 다시 복사하거나, 사이트를 다시 켜서 새 링크를 받으세요.
setup-done-title = 이미 설정을 마친 사이트예요
setup-done = 설정 링크는 관리자가 생기기 전까지만 쓸 수 있어요. 초대와 설정 변경은 관리자 페이지에서 할 수 있어요.
setup-open-admin = 관리자 페이지로 가기
notice-set-up = 설정을 마쳤어요. 이제 이 사이트의 관리자예요.

## The invitation on a big screen

projector-title = 초대장
projector-scan = 휴대폰 카메라로 QR 코드를 찍고 들어오세요.
projector-closed = 지금은 가입을 받지 않아서 이 초대 링크를 쓸 수 없어요. 사이트 설정에서 바꿀 수 있어요.
projector-limits = 남은 자리 { $left }명 · { $time }까지
projector-manage = 초대 링크 관리

## Site settings

site-settings-title = 사이트 설정
site-field-name = 사이트 이름
site-field-name-hint = 반이나 모임 이름처럼 40자까지 쓸 수 있어요. 모든 화면과 초대장에 나와요.
site-field-contact = 운영자 연락처 (선택)
site-field-contact-hint = 이메일 주소처럼 연락받을 방법을 적어 주세요. 개인정보 처리방침에 공개돼요.
site-field-privacy = 덧붙일 내용 (선택)
site-field-privacy-hint = 서식 없이 1,500자까지 쓸 수 있어요. 한국어와 영어 페이지 맨 아래에 그대로 나와요.
site-field-blackjack = 블랙잭
site-blackjack-on = 켜기
site-blackjack-off = 끄기 (학교에 권장)
site-blackjack-hint = 칩은 가짜 돈이지만, 베팅을 흉내 낸 게임은 청소년이용불가 등급을 받을 수 있으니 학교에서는 꺼 주세요. 꺼도 기록은 남고, 다른 게임은 항상 켜져 있어요.
site-pick-blackjack = 블랙잭을 켤지 끌지 골라 주세요.
site-name-length = 사이트 이름이 { $length }자예요. { $most }자 이내로 줄여 주세요.
site-contact-length = 연락처가 { $length }자예요. { $most }자 이내로 줄여 주세요.
site-privacy-length = 덧붙일 내용이 { $length }자예요. { $most }자 이내로 줄여 주세요.
site-invisible = 사이트 이름이나 연락처에 보이지 않는 문자가 들어 있어요. 직접 다시 입력해 주세요.
