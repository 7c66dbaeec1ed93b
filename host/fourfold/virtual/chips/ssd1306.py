"""A 128 x 64 SSD1306 display on I2C."""

from fourfold.virtual.faults import Faults

_WIDTH, _PAGES = 128, 8
_DATA, _ONE_BYTE = 0x40, 0x80  # bits of a control byte
_HORIZONTAL, _VERTICAL, _BY_PAGE = range(3)
_ARGUMENTS = {0x21: 2, 0x22: 2} | dict.fromkeys(b"\x20\x81\x8d\xa8\xad\xd3\xd5\xd9\xda\xdb", 1)


class Ssd1306:
    def __init__(self, faults: Faults) -> None:
        self._faults = faults
        self.power_up()

    def power_up(self) -> None:
        self.contrast = 0x7F
        # Its memory wakes up full of rubbish, so a page that is never sent shows.
        self._memory = bytearray(b"\x55\xaa" * (_WIDTH * _PAGES // 2))
        self._on = self._pump = False
        self._mode = _BY_PAGE
        self._columns, self._pages = (0, _WIDTH - 1), (0, _PAGES - 1)
        self._column = self._page = 0
        self._command = bytearray()

    @property
    def screen(self) -> bytes:
        lit = self._on and self._pump and not self._faults.dead_display
        return bytes(self._memory) if lit else bytes(_WIDTH * _PAGES)

    def transfer(self, sent: bytes, count: int) -> bytes | None:
        if self._faults.dead_display:
            self.power_up()  # a loose lead takes its power too
            return None
        at = 0
        while at < len(sent):
            end = at + 2 if sent[at] & _ONE_BYTE else len(sent)
            if sent[at] & _DATA:
                self._draw(sent[at + 1 : end])
            else:
                for byte in sent[at + 1 : end]:
                    self._obey(byte)
            at = end
        return bytes(count)

    def _draw(self, data: bytes) -> None:
        """The bytes before a row's last column only step along it, so they go in together."""
        while data:
            along = 0 if self._mode != _HORIZONTAL else max(0, self._columns[1] - self._column)
            along = min(along, len(data) - 1)
            start = self._page * _WIDTH + self._column
            self._memory[start : start + along] = data[:along]
            self._column += along
            self._draw_byte(data[along])
            data = data[along + 1 :]

    def _draw_byte(self, byte: int) -> None:
        self._memory[self._page * _WIDTH + self._column] = byte
        if self._mode == _BY_PAGE:
            self._column = (self._column + 1) % _WIDTH
        elif self._mode == _HORIZONTAL:
            if self._next_column():
                self._next_page()
        elif self._next_page():
            self._next_column()

    def _next_column(self) -> bool:
        wraps = self._column >= self._columns[1]
        self._column = self._columns[0] if wraps else self._column + 1
        return wraps

    def _next_page(self) -> bool:
        wraps = self._page >= self._pages[1]
        self._page = self._pages[0] if wraps else self._page + 1
        return wraps

    def _obey(self, byte: int) -> None:
        self._command.append(byte)
        code, *values = self._command
        if len(values) < _ARGUMENTS.get(code, 0):
            return
        self._command.clear()
        if code == 0x20:
            self._mode = values[0] & 3
        elif code == 0x21:
            self._columns = (values[0] % _WIDTH, values[1] % _WIDTH)
            self._column = self._columns[0]
        elif code == 0x22:
            self._pages = (values[0] % _PAGES, values[1] % _PAGES)
            self._page = self._pages[0]
        elif code == 0x81:
            self.contrast = values[0]
        elif code == 0x8D:
            self._pump = bool(values[0] & 4)
        elif code in (0xAE, 0xAF):
            self._on = code == 0xAF
        elif self._mode == _BY_PAGE:
            self._point(code)

    def _point(self, code: int) -> None:
        if code < 0x10:
            self._column = self._column & 0x70 | code
        elif code < 0x20:
            self._column = (code & 7) << 4 | self._column & 15
        elif 0xB0 <= code < 0xB0 + _PAGES:
            self._page = code - 0xB0
