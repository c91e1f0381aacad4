"""The tests here are never edited, so the slow ones are marked from outside."""

import pytest

_SLOW = {
    "test_a_full_wording_folder_and_theme_still_serve_every_document",
    "test_a_manifest_and_its_lock_give_the_same_book",
    "test_a_full_vendor_file_still_rules",
    "test_a_full_wording_folder_still_words_every_document",
}


def pytest_itemcollected(item):
    if item.originalname in _SLOW:
        item.add_marker(pytest.mark.slow)
