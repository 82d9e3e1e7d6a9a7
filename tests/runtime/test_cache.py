import sys

import pytest

from tact.assistant.cache import cached, run_step
from tact.assistant.errors import TactError


def test_an_interrupted_build_is_begun_again_and_a_finished_one_is_not(tmp_path):
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached(tmp_path / "part", None, interrupted)
    folder = cached(tmp_path / "part", None, lambda folder: (folder / "whole").touch())

    assert [file.name for file in folder.glob("[!.]*")] == ["whole"]
    assert cached(tmp_path / "part", None, interrupted) == folder


def test_a_failed_step_is_one_line_that_points_to_its_log(tmp_path):
    def build(folder):
        run_step([sys.executable, "-c", "raise OSError('no route')"], folder, "Could not fetch it.")

    with pytest.raises(TactError, match=r"^Could not fetch it\. .*part\.log$"):
        cached(tmp_path / "part", None, build)
    assert "no route" in (tmp_path / "part.log").read_text()
