import pytest

from fourfold.virtual import find_micropython


@pytest.fixture(params=["cpython", "micropython"])
def either(request, boot):
    """As `boot`, on each interpreter in turn."""
    program = find_micropython() if request.param == "micropython" else None
    return lambda code, **options: boot(code, micropython=program, **options)
