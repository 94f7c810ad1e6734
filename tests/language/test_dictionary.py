from spellchecker import SpellChecker

from reviewer.language.dictionary import frequencies


def test_the_word_file_gives_what_the_library_does():
    assert frequencies() == dict(SpellChecker().word_frequency.dictionary)
