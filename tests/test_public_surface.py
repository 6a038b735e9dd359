import runpy


def test_all_that_was_released_is_still_there(fixtures):
    surface = set(runpy.run_path(str(fixtures / "make_surface.py"))["surface"]())
    releases = list(fixtures.glob("surface-*.txt"))
    assert releases
    for release in releases:
        assert set(release.read_text(encoding="utf-8").splitlines()) - surface == set()
