import csv
from dataclasses import replace

import pytest

from onto_enrich.errors import UsageError
from onto_enrich.proposals.records import Evidence
from onto_enrich.result import Result
from tests.ontology.write.samples import ACCRA, BUTTER, FAT, GHANA, MADE_IN, OE, PLACE, PROPOSALS, SHEA, sample


def table(folder, proposals, name="template.tsv"):
    Result(proposals, sample(folder, "ttl")).save_robot_template(folder / name)
    with open(folder / name, encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t" if name.endswith("tsv") else ","))


@pytest.mark.parametrize("name", ["template.tsv", "template.csv"])
def test_each_axiom_has_its_confidence_in_the_column_to_its_right(tmp_path, name):
    _, templates, *rows = table(tmp_path, PROPOSALS, name)
    places = [place for place, template in enumerate(templates) if template == f">AT {OE}confidence^^xsd:decimal"]
    assert {(row[0], templates[at - 1], row[at - 1], row[at]) for row in rows for at in places if row[at]} == {
        (BUTTER, "SC %", FAT, "0.91"),
        (SHEA, "SC %", BUTTER, "0.8"),
        (FAT, "A oboInOwl:hasExactSynonym", "lipid", "0.91"),
        (FAT, "SC 'made in' some %", PLACE, "0.4"),
        (GHANA, "TI %", PLACE, "0.91"),
        (ACCRA, "TI %", SHEA, "0.75"),
        (ACCRA, f"I {MADE_IN}", GHANA, "0.7"),
    }
    assert (templates[:3], rows[0][:3]) == (["ID", "TYPE", "A rdfs:label"], [BUTTER, "owl:Class", "cocoa butter"])


def test_no_cell_runs_as_a_formula_and_other_cells_are_untouched(tmp_path):
    risky = replace(
        PROPOSALS[0], label="=1+1", synonyms=("@sum", "7-11", "a|b"), evidence=(Evidence("+a.txt", 0, 3, "\t-2\n=3"),)
    )
    cells = {cell for row in table(tmp_path, [risky]) for cell in row}
    assert {"'=1+1", "'@sum", "7-11", "a|b", "'-2 =3", "'+a.txt#char=0,3"} <= cells


def test_with_nothing_to_add_the_template_is_its_two_header_rows(tmp_path):
    assert table(tmp_path, []) == [["ID", "Type"], ["ID", "TYPE"]]


def test_a_name_that_robot_would_not_read_is_refused(tmp_path):
    with pytest.raises(UsageError, match=r"\.tsv and \.csv"):
        table(tmp_path, PROPOSALS, "template.xlsx")
