"""`JointModel` for one utterance, as LiteRT operators. Each function mirrors a layer's `call`."""

import math
from typing import Any, NamedTuple

import numpy as np
from ai_edge_litert import schema_py_generated as schema
from numpy.typing import NDArray

from keras_nlu.export.tflite.graph import ANY, Node
from keras_nlu.export.tflite.operations import Operations
from keras_nlu.models import CompactEncoder, JointModel, TransformerEncoder
from keras_nlu.models.compact_encoder import TABLE_STEP, ConvolutionBlock
from keras_nlu.models.network import gives_meaning
from keras_nlu.models.transformer_encoder import TransformerBlock
from keras_nlu.runtime.litert import ATTENTION, INPUTS, MEANING, NEARNESS, OUTPUTS, SIGNATURE
from keras_nlu.runtime.network import Floats

_UNITS_PER_COPY = 96


class _Mask(NamedTuple):
    column: Node
    """`(pieces, 1)`: 1 for a piece and 0 for padding."""
    bias: Node
    """`(1, pieces)`: what to add to attention scores."""
    shares: Node
    """`(1, pieces)`: the weights that take a mean over the pieces."""


class _States(NamedTuple):
    """`rows * gain + offset`: a layer norm's output, with its last two steps still to be taken.

    Dense layers take them into their weights, which saves operators.
    """

    rows: Node
    gain: Floats
    offset: Floats

    def gained(self, g: Operations) -> "_States":
        """The same states with a gain of 1."""
        if (self.gain == 1).all():
            return self
        return _States(g.multiply(self.rows, self.gain), np.ones_like(self.gain), self.offset)

    def whole(self, g: Operations) -> Node:
        rows = self.gained(g).rows
        return g.add(rows, self.offset) if self.offset.any() else rows

    def dense(self, g: Operations, kernel: Floats, bias: Floats) -> Node:
        return g.dense(self.rows, self.gain[:, None] * kernel, bias + self.offset @ kernel)

    def plus_dense(self, g: Operations, x: Node, kernel: Floats, bias: Floats) -> Node:
        return g.add(self.gained(g).rows, g.dense(x, kernel, bias + self.offset))


def lower(model: JointModel, quantize: str, length: int | None = None) -> bytes:
    """The network as a flatbuffer with one signature. With no `length`, the runtime sets it."""
    g = Operations(quantize, length)
    ids_name, matches_name = INPUTS
    padded = g.input(ids_name, [ANY], "int32")
    matches = g.input(matches_name, [ANY, model.match_width])
    ids = g.op("MAXIMUM", [padded, g.constant([0], "int32")], [ANY], dtype="int32")
    live = g.op("GREATER", [padded, g.constant([-1], "int32")], [ANY], dtype="bool")
    flags = g.op("CAST", [live], [ANY])
    # It comes first, so that the operators which XNNPACK takes stay one partition.
    counts = None if model.keywords is None else _keyword_counts(g, model.keywords, ids, flags)
    if isinstance(model.encoder, CompactEncoder):
        encoded = _compact_embeddings(g, model.encoder, ids)
    else:
        encoded = _transformer_embeddings(g, model.encoder, ids, live)
    bias = g.multiply(g.subtract(g.reshape(flags, (1, ANY)), [1.0]), [1e4])
    mask = _Mask(g.reshape(flags, (ANY, 1)), bias, g.softmax(bias))
    for block in model.encoder.blocks:
        step = _transformer_block if isinstance(block, TransformerBlock) else _convolution_block
        encoded = step(g, block, encoded, mask)
    states = encoded.whole(g)
    pool = _pool_by_attention if model.pooling == "attention" else _pool_first_piece
    pooled, weights = pool(g, model.intent_head, states, mask)
    logits = _dense(g, model.intent_head.classify, g.each("TANH", pooled))
    summary = g.matmul(mask.shares, states)
    for_lessons: dict[str, Node] = {}
    if model.vectors_per_intent:
        attended = pooled if model.pooling == "attention" else g.matmul(weights, states)
        keywords = None if counts is None else _keywords(g, model.keywords, counts, mask)
        intents, in_scope, for_lessons = _by_meaning(g, model, attended, summary, logits, keywords)
    else:
        intents, in_scope = g.softmax(logits), _in_scope(g, model.scope_scorer, summary, logits)
    if model.negation_detector is not None:
        in_scope = _unless_negated(g, model.negation_detector, states, mask, in_scope)
    if model.slot_features:
        tags = _tags(g, model, states, intents, matches)
    else:
        tags = g.softmax(_dense(g, model.slot_head.classify, states))
    outputs = dict(zip(OUTPUTS, (intents, tags, g.each("LOGISTIC", in_scope)), strict=True))
    if model.cue_head is not None:
        outputs["cues"] = g.softmax(_dense(g, model.cue_head, states))
    if gives_meaning(model):
        outputs |= for_lessons
    return g.serialize(SIGNATURE, outputs | {ATTENTION: weights})


def lower_packed(encoder: TransformerEncoder, length: int) -> bytes:
    """The encoder alone, at int8, for a row of several utterances. It is a fast teacher.

    Its inputs are `piece_ids`, their `places` in their utterances, and the `bias` that keeps the
    utterances apart. Its outputs are each layer's states, by the layer's number from 1.
    """
    g = Operations("int8", length)
    ids, places = (g.input(name, [ANY], "int32") for name in ("piece_ids", "places"))
    bias = g.input("bias", [ANY, ANY])
    positions = g.rows(g.constant(encoder.positions.numpy()), places)
    states = _norm(g, encoder.norm, g.add(g.lookup(encoder.table.numpy(), ids), positions))
    outputs = {}
    for number, block in enumerate(encoder.blocks, 1):
        states = _transformer_block(g, block, states, _Mask(bias, bias, bias))
        outputs[str(number)] = states.whole(g)
    return g.serialize(SIGNATURE, outputs)


def _dense(g: Operations, layer: Any, x: Node, exact: bool = False) -> Node:
    kernel, *bias = layer.get_weights()
    return g.dense(x, kernel, bias[0] if bias else None, exact)


def _norm(g: Operations, layer: Any, x: Node) -> _States:
    gamma, beta = layer.get_weights()
    return _States(g.scale_to_unit(g.subtract(x, g.mean(x, 1)), layer.epsilon), gamma, beta)


def _transformer_embeddings(
    g: Operations, encoder: TransformerEncoder, ids: Node, live: Node
) -> _States:
    ones = g.op("CAST", [live], [ANY], dtype="int32")
    options = schema.CumsumOptionsT(exclusive=True)
    counts = g.op("CUMSUM", [ones, g.constant(0, "int32")], [ANY], options, "int32")
    places = g.op("MUL", [counts, ones], [ANY], schema.MulOptionsT(), "int32")
    positions = g.rows(g.constant(encoder.positions.numpy()), places)
    return _norm(g, encoder.norm, g.add(g.lookup(encoder.table.numpy(), ids), positions))


def _compact_embeddings(g: Operations, encoder: CompactEncoder, ids: Node) -> _States:
    table = encoder.table.numpy()
    if g.quantize in ("int8", "int4"):  # it was trained on these 16 levels, so nothing is lost
        levels = np.clip(np.rint(table / TABLE_STEP), -8, 7).astype(np.int8)
        rows = g.rows(g.quantized(levels, np.array([TABLE_STEP], np.float32), 4), ids)
    else:
        rows = g.lookup(table, ids)
    ones = np.ones(encoder.width, np.float32)
    return _States(_dense(g, encoder.widen, rows), ones, np.zeros_like(ones))


def _transformer_block(
    g: Operations, block: TransformerBlock, states: _States, mask: _Mask
) -> _States:
    width, heads = states.rows.shape[1], block.num_heads
    size = width // heads
    # Before attention, BERT's gains shrink its few very large columns, and before the feed-forward
    # layer they swell them. So int8 loses least with the gain applied here and folded in there.
    states = states.gained(g)
    scales = np.repeat([size**-0.5, 1, 1], width)
    qkv = states.dense(g, *(weights * scales for weights in block.qkv.get_weights()))
    query, key, value = g.split(g.transpose(g.reshape(qkv, (ANY, 3 * heads, size)), (1, 0, 2)), 3)
    weights = g.softmax(g.add(g.matmul(query, key, transpose_b=True), mask.bias))
    attended = g.reshape(g.transpose(g.matmul(weights, value), (1, 0, 2)), (ANY, width))
    states = _norm(g, block.mix_norm, states.plus_dense(g, attended, *block.mix.get_weights()))
    expand, expand_bias = block.expand.get_weights()
    shrink, shrink_bias = block.shrink.get_weights()
    copies = _copies(np.abs(shrink).max(axis=1))
    units = np.repeat(np.arange(len(copies)), copies)
    inner = states.dense(g, expand[:, units], expand_bias[units])
    if block.activation == "relu":
        inner = g.each("RELU", inner)
    else:
        inner = g.gelu(inner, approximate=block.activation == "tanh_gelu")
    shared = (shrink / copies[:, None])[units]
    return _norm(g, block.shrink_norm, states.plus_dense(g, inner, shared, shrink_bias))


def _copies(peaks: Floats) -> NDArray[np.int64]:
    """How many copies of each inner unit share its output weights, whose largest are `peaks`.

    A pretrained layer has a few weights a hundred times the usual size, and each would leave the
    rest of its row only two or three of int8's levels. The number of copies in all is fixed, so
    that a file's size doesn't depend on its weights.
    """
    copies = np.ones(len(peaks), np.int64)
    for _ in range(len(peaks) // _UNITS_PER_COPY):
        copies[(peaks / copies).argmax()] += 1
    return copies


def _convolution_block(
    g: Operations, block: ConvolutionBlock, given: _States, mask: _Mask
) -> _States:
    states, (kernel, bias) = given.whole(g), block.window.get_weights()
    window = g.convolve(g.multiply(states, mask.column), kernel, bias, block.dilation)
    context = _dense(g, block.context, g.matmul(mask.shares, states))
    return _norm(g, block.norm, g.add(states, g.each("RELU", g.add(window, context))))


def _pool_by_attention(g: Operations, head: Any, states: Node, mask: _Mask) -> tuple[Node, Node]:
    hidden = g.each("TANH", _dense(g, head.project, states))
    scores = g.dense(hidden, head.score.get_weights()[0] / math.sqrt(states.shape[1]), exact=True)
    weights = g.softmax(g.add(g.reshape(scores, (1, ANY)), mask.bias))
    return g.matmul(weights, states), weights


def _pool_first_piece(g: Operations, head: Any, states: Node, mask: _Mask) -> tuple[Node, Node]:
    options = schema.CumsumOptionsT(exclusive=True)
    before = g.op("CUMSUM", [mask.shares, g.constant(1, "int32")], (1, ANY), options)
    weights = g.softmax(g.multiply(before, [-1e6]))  # nothing comes before the first piece
    return _dense(g, head.project, g.matmul(weights, states)), weights


def _tags(g: Operations, model: JointModel, states: Node, intents: Node, matches: Node) -> Node:
    """Scores every piece; the runtime keeps the rows of first pieces."""
    mlp = model.feature_mlp
    classes = [g.softmax(_dense(g, head, states)) for head in (model.case_head, model.entity_head)]
    hidden = _dense(g, mlp.hidden, g.concatenate([*classes, matches]))
    alpha = float(mlp.alpha.numpy())
    hidden = g.add(g.multiply(g.each("RELU", hidden), [1 - alpha]), g.multiply(hidden, [alpha]))
    # Equation 7 is a sum of three products. Kept apart, each input has its own int8 range.
    kernel, bias = model.slot_head.classify.get_weights()
    by_intent, by_feature, by_state = np.split(kernel, np.cumsum([model.num_intents, mlp.units]))
    project, project_bias = mlp.project.get_weights()
    logits = g.add(g.dense(states, by_state), g.dense(hidden, project @ by_feature))
    return g.softmax(g.add(logits, g.dense(intents, by_intent, bias + project_bias @ by_feature)))


def _keyword_counts(g: Operations, layer: Any, ids: Node, flags: Node) -> Node:
    """`(intents, keywords)`: how often the utterance has each."""
    column = g.op("RESHAPE", [ids, g.constant(g.sizes((ANY, 1)), "int32")], (ANY, 1), dtype="int32")
    size = [layer.vocabulary_size]
    bag = g.op("SCATTER_ND", [column, flags, g.constant(size, "int32")], size)
    pieces = g.constant(layer.pieces.numpy(), "int32")
    return g.op("GATHER", [bag, pieces], pieces.shape, schema.GatherOptionsT(axis=0))


def _keywords(g: Operations, layer: Any, counts: Node, mask: _Mask) -> Node:
    sums = g.mean(g.multiply(counts, layer.strengths.numpy() * layer.keywords_per_intent), 1)
    share = g.reduce("REDUCE_MAX", mask.shares, 1)
    return g.multiply(g.reshape(sums, (1, layer.num_intents)), share)


def _by_meaning(
    g: Operations,
    model: JointModel,
    pooled: Node,
    summary: Node,
    learned: Node,
    keywords: Node | None,
) -> tuple[Node, Node, dict[str, Node]]:
    """The intents' chances, the scope's logit and what lessons need, as in `IntentVectors`."""
    *fitted, whitening = model.intent_vectors.get_weights()
    vectors, learned_weight, nearness_weight, weights, bias = fitted
    meaning = summary if model.meaning_head is None else _dense(g, model.meaning_head, pooled)
    power = _power(g, meaning)
    whitened, whitened_power = meaning, power
    if not np.array_equal(whitening, np.eye(len(whitening))):
        whitened = g.dense(meaning, whitening)
        whitened_power = _power(g, whitened)
    products = g.dense(whitened, vectors.reshape(-1, meaning.shape[1]).T)
    greatest = g.reduce("REDUCE_MAX", g.reshape(products, vectors.shape[:2]), 1)
    scale = g.each("RSQRT", whitened_power)
    by_meaning = g.multiply(g.reshape(greatest, (1, len(vectors))), scale)
    nearness = by_meaning if keywords is None else g.add(by_meaning, keywords)
    logits = g.add(g.multiply(learned, [learned_weight]), g.multiply(nearness, [nearness_weight]))
    intents = g.softmax(logits)
    scope = _dense(g, model.scope_head, summary, exact=True)
    evidence = [
        g.matmul(intents, nearness, transpose_b=True),
        *(g.op(side, [scope, g.constant([0.0])], scope.shape) for side in ("MAXIMUM", "MINIMUM")),
        g.matmul(intents, g.softmax(learned), transpose_b=True),
        g.each("LOG", power),
    ]
    logit = g.dense(g.concatenate(evidence), weights, [bias], exact=True)
    near = evidence[0] if keywords is None else g.matmul(intents, by_meaning, transpose_b=True)
    return intents, logit, {MEANING: meaning, NEARNESS: near}


def _power(g: Operations, row: Node) -> Node:
    return g.add(g.matmul(row, row, transpose_b=True), [1e-6])


def _unless_negated(g: Operations, detector: Any, states: Node, mask: _Mask, scope: Node) -> Node:
    logits = g.reshape(_dense(g, detector.score, states, exact=True), (1, ANY))
    affirmed = g.reduce("REDUCE_MIN", g.multiply(g.add(logits, mask.bias), [-1.0]), 1)
    return g.op("MINIMUM", [scope, affirmed], scope.shape)


def _in_scope(g: Operations, scorer: Any, summary: Node, intents: Node) -> Node:
    offsets = g.subtract(g.dense(summary, scorer.whitening.numpy()), scorer.centres.numpy())
    nearest = g.reduce("REDUCE_MIN", g.mean(g.each("SQUARE", offsets), 1), 0)
    distance = g.multiply(g.each("LOG", g.add(nearest, [1e-6])), [scorer.slope.numpy()])
    logit = g.subtract(_dense(g, scorer.linear, summary, exact=True), distance)
    if scorer.weighs_lead and scorer.lead_slope.numpy():
        lead = g.subtract(g.reduce("REDUCE_MAX", intents, 1), g.mean(intents, 1))
        logit = g.add(logit, g.multiply(lead, [scorer.lead_slope.numpy()]))
    return logit
