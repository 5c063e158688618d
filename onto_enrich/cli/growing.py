"""The `grow`, `enrich`, `populate` and `relate` commands."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from onto_enrich.cli.display import show_result
from onto_enrich.cli.options import (
    OPTIONS,
    Command,
    CorpusArgument,
    Module,
    OntologyArgument,
    Output,
    places,
    with_options,
)
from onto_enrich.cli.outputs import check_outputs, keep_documents

_FOR_CLASSES = {"terms", "category", "background"}
_FOR_INDIVIDUALS = {"names", "rank", "contexts", "search"}
_INPUT_FILES = ("terms", "names", "reference", "decisions")


def _command(name: str, summary: str, without: set[str]) -> Command:
    """The command that runs the pipeline's function of this name."""

    @with_options(*OPTIONS.keys() - without)
    def command(
        ontology: OntologyArgument,
        corpus: CorpusArgument,
        output: Output = None,
        module: Module = False,
        proposals: Annotated[
            Path | None, Option(metavar="FILE", help="Also list the proposals, as .jsonl or .tsv.")
        ] = None,
        pending: Annotated[bool, Option("--pending", help="Also list the proposals that were not written.")] = False,
        robot_template: Annotated[
            Path | None, Option(metavar="FILE", help="Also write the additions as a ROBOT template, .tsv or .csv.")
        ] = None,
        **options: Any,
    ) -> None:
        from onto_enrich import pipeline
        from onto_enrich.corpus.analysing import language_of
        from onto_enrich.inputs import open_ontology
        from onto_enrich.ontology.write.files import output_path

        sources, options = places(corpus, options)
        loaded = open_ontology(ontology, language_of(options["nlp"]))
        output = output_path(loaded, output, module)
        documents = [*sources, *(options.get("background") or ())]
        _check_lists(proposals, robot_template)
        outputs = {"-o": output, "--proposals": proposals, "--robot-template": robot_template}
        check_outputs(outputs, [*documents, *map(options.get, _INPUT_FILES)])
        keep_documents(outputs, documents, options["text_column"])

        result = getattr(pipeline, name)(loaded, sources, **options)
        written = list(result.save(output, module))
        if proposals:
            result.save_proposals(proposals, pending)
        if robot_template:
            result.save_robot_template(robot_template)
        show_result(result, [*written, *filter(None, (proposals, robot_template))], pending)

    command.__name__, command.__doc__ = name, summary
    return command


def _check_lists(proposals: Path | None, robot_template: Path | None) -> None:
    """Each list needs the right ending, and neither may replace someone's decisions."""
    from onto_enrich.ontology.write.robot import template_delimiter
    from onto_enrich.proposals.files import check_overwrite, keep_decisions

    if proposals:
        check_overwrite(proposals)
    if robot_template:
        template_delimiter(robot_template)
        keep_decisions(robot_template)


grow = _command("grow", "Add classes, then individuals, then relations.", set())
enrich = _command("enrich", "Add classes, from the terms of the documents.", _FOR_INDIVIDUALS)
populate = _command("populate", "Add individuals, from the names in the documents.", _FOR_CLASSES)
relate = _command(
    "relate", "Add relations between the ontology's entities.", _FOR_CLASSES | _FOR_INDIVIDUALS | {"method"}
)
