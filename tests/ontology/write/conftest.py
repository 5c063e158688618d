import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.outside import require

JARS = Path("/usr/share/java")
NEEDED = re.compile(
    r"(owlapi-(api|apibinding|impl|parsers|oboformat|rio)|rdf4j-[a-z-]+|jackson-[a-z]+|commons-[a-z-]+|http[a-z-]+"
    r"|caffeine|guava|hppcrt|jsonld-java|slf4j-(api|nop)|xz|atinject-jsr330-api|jaxb-api)\.jar"
)


@pytest.fixture(scope="session")
def owl_api():
    """Load a file with the OWL API, which is what Protégé and ROBOT read with, and perhaps save it again."""
    require(shutil.which("javac") and (JARS / "owlapi-api.jar").exists(), "needs a JDK and Debian's libowlapi-java")
    jars = os.pathsep.join(str(jar) for jar in sorted(JARS.iterdir()) if NEEDED.fullmatch(jar.name))
    source = Path(__file__).with_name("OwlApi.java")
    command = ["java", "-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "-cp", jars, source]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as java:

        def load(path, save_to=""):
            print(path, save_to, sep="\t", file=java.stdin, flush=True)
            answer = json.loads(java.stdout.readline())
            assert "error" not in answer, answer["error"]
            return answer

        yield load
