"""How a soak reports."""

import tempfile

import pytest

from tests.soak.findings import carrying_on, expect, reporting


def test_every_failure_is_reported_and_only_then_is_the_folder_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with reporting() as passed:
        expect(True, "sound")
    with pytest.raises(AssertionError, match=r"(?s)checks: 3.*first.*second.*third") as raised, reporting() as kept:
        expect(False, "first")
        with carrying_on():
            raise KeyError("second")
        expect(False, "third")
    assert kept.exists() and str(kept) in str(raised.value) and not passed.exists()
