import pytest

from samp_se_autopilot.bridges.secret import load_secret
from samp_se_autopilot.settings import InputError


def test_it_is_made_once_is_private_and_differs_by_direction_and_by_file(tmp_path):
    path = tmp_path / "new" / "secret.txt"
    secret = load_secret(path)
    assert load_secret(path) == secret != load_secret(tmp_path / "other.txt")
    assert secret.game_key != secret.bridge_key
    assert path.stat().st_mode & 0o777 == 0o600
    assert list(path.parent.iterdir()) == [path]

    path.write_text(path.read_text().upper().replace("\n", "\r\n"), "utf-8-sig")
    assert load_secret(path) == secret


@pytest.mark.parametrize("content", ["", "password", "g" * 64])
def test_a_weak_or_damaged_one_is_refused_and_left_alone(tmp_path, content):
    (tmp_path / "secret.txt").write_text(content)
    with pytest.raises(InputError, match="must hold 64 hex digits"):
        load_secret(tmp_path / "secret.txt")
    assert (tmp_path / "secret.txt").read_text() == content
