"""Making a quantised ONNX graph give a text the same vector in any batch.

Such a graph scales the input of each integer product by the range of the whole batch. Scaling each token by its own
range frees it from the others, so texts can go through in batches, which is twice as fast, and a little more exact.
"""

import runpy
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from typing import Any

_QUANTISER = "DynamicQuantizeLinear"
_SCALED_BY_BATCH = {_QUANTISER, "DynamicQuantizeMatMul", "DynamicQuantizeLSTM"}
_STEP, _ZERO, _LEAST, _AXES = (f"onto-enrich/{name}" for name in ("step", "zero", "least", "axes"))
_AXES_AS_INPUT = 18


def scaled_by_token(graph: Path) -> tuple[bytes | Path, bool]:
    """The graph to run, and whether its rows are independent. One that is not understood is left as it is."""
    proto = _proto()
    model = proto.ModelProto.FromString(graph.read_bytes())
    nodes = list(model.graph.node)
    if _SCALED_BY_BATCH.isdisjoint(node.op_type for node in nodes):
        return graph, True
    quantised = {node.output[0]: node for node in nodes if node.op_type == _QUANTISER}
    products = {n.output[0]: n.input[0] for n in nodes if n.op_type == "MatMulInteger" and n.input[0] in quantised}
    readers = [node for node in nodes if not quantised.keys().isdisjoint(node.input)]
    casts = [node for node in nodes if not products.keys().isdisjoint(node.input)]
    if (
        any(node.op_type in _SCALED_BY_BATCH - {_QUANTISER} for node in nodes)
        or any(node.op_type != "MatMulInteger" or node.input[1] in quantised for node in readers)
        or any(node.op_type != "Cast" for node in casts)
        or any(tensor.external_data for tensor in model.graph.initializer)
    ):
        return graph, False

    opset = next(each.version for each in model.opset_import if each.domain in ("", "ai.onnx"))
    for node in quantised.values():
        model.graph.node.extend(_quantiser(node, opset))
        model.graph.node.remove(node)
    for cast in casts:
        # Where the weights' scale follows the cast, the runtime makes one step of them, if nothing comes between.
        users = [node for node in nodes if cast.output[0] in node.input]
        node = users[0] if [user.op_type for user in users] == ["Mul"] else cast
        scaled, node.output[0] = node.output[0], f"{node.output[0]}/unscaled"
        model.graph.node.append(_node("Mul", [node.output[0], f"{products[cast.input[0]]}/range"], scaled))
    tensor = proto.TensorProto
    model.graph.initializer.extend(
        [
            tensor(name=_STEP, data_type=tensor.FLOAT, float_data=[1 / 127]),
            tensor(name=_ZERO, data_type=tensor.UINT8, int32_data=[128]),
            tensor(name=_LEAST, data_type=tensor.FLOAT, float_data=[1e-12]),
            tensor(name=_AXES, data_type=tensor.INT64, dims=[1], int64_data=[-1]),
        ]
    )
    return model.SerializeToString(), True


def _quantiser(replaced: Any, opset: int) -> list[Any]:
    """Nodes that divide each row by its largest size, and then quantise all rows alike."""
    (values,), (integers, scale, zero) = replaced.input, replaced.output
    size, largest, span, shrunk = (f"{integers}/{name}" for name in ("size", "largest", "range", "shrunk"))
    reduction = _node("ReduceMax", [size, _AXES] if opset >= _AXES_AS_INPUT else [size], largest)
    if opset < _AXES_AS_INPUT:
        reduction.attribute.add(name="axes", ints=[-1], type=_proto().AttributeProto.INTS)
    return [
        _node("Abs", [values], size),
        reduction,
        _node("Max", [largest, _LEAST], span),
        _node("Div", [values, span], shrunk),
        _node("QuantizeLinear", [shrunk, _STEP, _ZERO], integers),
        _node("Identity", [_STEP], scale),
        _node("Identity", [_ZERO], zero),
    ]


def _node(operator: str, inputs: list[str], output: str) -> Any:
    return _proto().NodeProto(op_type=operator, input=inputs, output=[output])


@cache
def _proto() -> Any:
    # Importing onnx takes half a second, and only its message classes are needed.
    spec = find_spec("onnx")
    assert spec and spec.origin
    return SimpleNamespace(**runpy.run_path(str(Path(spec.origin).with_name("onnx_ml_pb2.py"))))
