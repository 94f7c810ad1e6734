from reviewer.__main__ import main


def test_a_project_passes_only_while_its_source_is_unchanged_or_absent(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    source, text = tmp_path / "spec.csv", "ID,Requirement\nR-1,The tank shall hold 12 litres of coolant.\n"
    source.write_text(text)
    assert (main(["import", "spec.csv", "--project", "p.review"]), main(["check", "p.review"])) == (0, 0)
    source.write_text(f"{text}R-2,The valve shall close within TBD seconds.\n")
    assert main(["check", "p.review"]) == 2
    assert "reviewer import spec.csv --project p.review" in capsys.readouterr().err
    assert main(["export", "p.review", "out.sarif"]) == 0
    assert "spec.csv has changed" in capsys.readouterr().err
    source.unlink()
    assert main(["check", "p.review"]) == 0
    assert "spec.csv was not found" in capsys.readouterr().err
