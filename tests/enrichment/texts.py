"""Small model-written corpora for the tests of terms."""

from onto_enrich.corpus.analysis import analyse_texts
from onto_enrich.corpus.document import Document
from onto_enrich.corpus.index import index_corpus

WIND = [
    "A wind turbine has a rotor and a nacelle. The rotor blades of the wind turbine turn in the wind.",
    "The nacelle holds the gearbox. Last year the company sold a wind turbine with a new gearbox.",
    "Each rotor blade is an airfoil. The angle of attack of the airfoil changes along the rotor blade.",
    "The company said that a high angle of attack stalls the rotor. Most people like the idea.",
]
COCOA = [
    "The cocoa bean grows in a pod. Farmers dry the cocoa beans on the plantation.",
    "The company presses cocoa butter from the cocoa bean. Last year the company bought a plantation.",
    "Chocolate is made with cocoa butter and sugar. Each pod is cut from the tree by a farmer.",
    "The company said that the cocoa was good. Most people like chocolate.",
]


def indexed(*texts, **categories):
    """A corpus of plain texts, and of lists of texts under the names of their categories."""
    labelled = [(text, ()) for text in texts] + [(t, (name,)) for name, group in categories.items() for t in group]
    documents = [Document(f"d{number}", text, names) for number, (text, names) in enumerate(labelled)]
    return index_corpus(documents, analyse_texts(document.text for document in documents))
