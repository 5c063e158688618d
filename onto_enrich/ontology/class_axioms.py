"""What class axioms say about named classes: parents, restrictions, disjointness and enumerations."""

from collections import defaultdict
from collections.abc import Iterable

from onto_enrich.ontology.iris import OWL, RDF, RDFS, is_entity
from onto_enrich.ontology.statements import Statements


class ClassAxioms:
    """`listed` holds the members of each enumerated class."""

    def __init__(self, statements: Statements) -> None:
        self._statements = statements
        self.parents: defaultdict[str, list[str]] = defaultdict(list)
        self.listed: defaultdict[str, list[str]] = defaultdict(list)
        self.enumerated: set[str] = set()
        self.restrictions: list[tuple[str, str, str]] = []
        self.equivalent: list[tuple[str, str]] = []
        self.disjoint: list[frozenset[str]] = []
        for child, parent in statements.links(RDFS + "subClassOf"):
            if ":" in parent:
                self.parents[child].append(parent)
            elif ":" in child:
                self._below(child, parent)
        for pair in statements.links(OWL + "equivalentClass"):
            if all(map(is_entity, pair)):
                self.equivalent.append((min(pair), max(pair)))
            for named, expression in (pair, pair[::-1]):
                if ":" in named and ":" not in expression:
                    self._define(named, expression)
        # OWL 1 puts the constructor on the named class itself.
        for constructor in ("intersectionOf", "unionOf", "oneOf", "complementOf"):
            for named in filter(is_entity, statements.single(OWL + constructor)):
                self._define(named, named)
        for whole, head in statements.links(OWL + "disjointUnionOf"):
            self._disjoin(statements.members(head))
            self._cover(whole, statements.members(head))
        for one, other in statements.links(OWL + "disjointWith"):
            for left in self.alternatives(one):
                for right in self.alternatives(other):
                    self._disjoin((left, right))
        heads = statements.single(OWL + "members")
        for node, kind in statements.links(RDF + "type") if heads else ():
            if kind == OWL + "AllDisjointClasses":
                self._disjoin(statements.members(heads.get(node)))

    def conjuncts(self, node: str) -> list[str]:
        """The operands of an intersection, however nested; any other expression by itself."""
        return self._flattened(node, OWL + "intersectionOf")

    def alternatives(self, node: str) -> frozenset[str]:
        """The named classes of a union, or the one named class."""
        return frozenset(part for part in self._flattened(node, OWL + "unionOf") if ":" in part)

    def existential(self, node: str) -> tuple[str, str] | None:
        """The p and B of `p some B`, if both are named."""
        link, filler = (self._statements.single(OWL + part).get(node, "") for part in ("onProperty", "someValuesFrom"))
        return (link, filler) if is_entity(link) and is_entity(filler) else None

    def _operands(self, node: str, constructor: str) -> list[str]:
        return self._statements.members(self._statements.single(constructor).get(node))

    def _flattened(self, node: str, constructor: str) -> list[str]:
        found, queue, seen = [], [node], {node}
        for part in queue:
            operands = [] if ":" in part else self._operands(part, constructor)
            found += [] if operands else [part]
            queue += [operand for operand in operands if operand not in seen]
            seen.update(operands)
        return found

    def _below(self, named: str, expression: str) -> None:
        for part in self.conjuncts(expression):
            if ":" in part and part != named:
                self.parents[named].append(part)
            elif some := self.existential(part):
                self.restrictions.append((named, *some))
            elif part in self._statements.single(OWL + "oneOf"):
                self.enumerated.add(named)
            elif excluded := self._statements.single(OWL + "complementOf").get(part):
                for other in self.alternatives(excluded):
                    self._disjoin((named, other))

    def _define(self, named: str, expression: str) -> None:
        for part in self._operands(expression, OWL + "intersectionOf") or [expression]:
            self._below(named, part)
            self.listed[named] += self._operands(part, OWL + "oneOf")
        self._cover(named, self._operands(expression, OWL + "unionOf"))

    def _cover(self, whole: str, parts: list[str]) -> None:
        for part in filter(is_entity, parts):
            self.parents[part].append(whole)

    def _disjoin(self, classes: Iterable[str]) -> None:
        self.disjoint.append(frozenset(filter(is_entity, classes)))
