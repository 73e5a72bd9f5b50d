# The window of a double click.

window-starting = 한 장 승부를 켜고 있어요…
window-phones = 같은 Wi-Fi의 휴대폰에서 QR 코드를 찍거나 이 주소를 여세요: { $address }
window-here = 운영자 전용 주소: { $address }
window-data = 데이터가 저장되는 곳: { $folder }
window-stop = 사이트를 끄려면 이 창을 닫으세요. 기록은 모두 저장돼요.
window-already-running = 이미 다른 창에서 켜져 있어요. 이 주소를 열게요: { $address }
window-other-version = 다른 버전의 한 장 승부가 켜져 있어요. 그 창을 닫은 뒤 다시 실행해 주세요.
window-too-old = 더 새로운 버전이 저장한 데이터예요. 새로 내려받은 프로그램을 실행해 주세요.
window-no-folder = 데이터 폴더에 저장할 수 없어요. 폴더가 읽기 전용인지, 디스크가 가득 찼는지 확인해 주세요.
window-failed = 한 장 승부를 켜지 못했어요. 이유는 아래와 같아요.
window-press-enter = 이 창을 닫으려면 Enter 키를 누르세요.
