import numpy as np
import onnx
import pytest
from onnx import TensorProto, helper, numpy_helper
from onnxruntime import InferenceSession

from onto_enrich.language.quantisation import scaled_by_token

random = np.random.default_rng(0)
WEIGHTS = random.integers(-60, 60, (16, 4)).astype(np.int8)
ROWS = (random.normal(size=(3, 5, 16)) * np.array([1, 100, 0])[:, None, None]).astype(np.float32)
PRODUCT = [
    helper.make_node("DynamicQuantizeLinear", ["x"], ["q", "scale", "zero"]),
    helper.make_node("MatMulInteger", ["q", "weights", "zero"], ["product"]),
    helper.make_node("Cast", ["product"], ["real"], to=TensorProto.FLOAT),
    helper.make_node("Mul", ["real", "scale"], ["y"]),
]


def saved(folder, nodes, opset=11):
    x, y = (helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, None, None]) for name in "xy")
    graph = helper.make_graph(nodes, "test", [x], [y], [numpy_helper.from_array(WEIGHTS, "weights")])
    onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", opset)], ir_version=8), folder / "m.onnx")
    return folder / "m.onnx"


def run(graph, rows):
    return InferenceSession(graph).run(None, {"x": rows})[0]


@pytest.mark.parametrize("opset", [11, 18])
def test_a_small_row_beside_a_large_one_keeps_its_value(tmp_path, opset):
    original = saved(tmp_path, PRODUCT, opset)
    graph, independent = scaled_by_token(original)
    together, exact = run(graph, ROWS), ROWS @ WEIGHTS
    assert independent and np.array_equal(together[:1], run(graph, ROWS[:1]))
    assert np.abs(together - exact)[0].max() < 5 < np.abs(run(original, ROWS) - exact)[0].max()
    assert not together[2].any()


def test_a_graph_that_uses_its_integers_otherwise_is_left_to_run_one_text_at_a_time(tmp_path):
    original = saved(tmp_path, [PRODUCT[0], helper.make_node("DequantizeLinear", ["q", "scale", "zero"], ["y"])])
    assert scaled_by_token(original) == (original, False)


def test_a_graph_that_is_not_quantised_is_left_as_it_is(tmp_path):
    original = saved(tmp_path, [helper.make_node("Relu", ["x"], ["y"])])
    assert scaled_by_token(original) == (original, True)
