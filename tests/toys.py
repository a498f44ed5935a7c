"""Toy encoders in Hugging Face's layout, and a toy language to teach them."""

import json
import re
import string
from itertools import product
from pathlib import Path

import numpy as np

from keras_nlu import Config, Dataset, Example, SlotList, Span, StudentConfig

TOY_MODELS = Path(__file__).with_name("toy_models")
TOY_STUDENT = StudentConfig(table_width=32, width=32, dilations=(1, 0, 2), batch_size=32)
WIDTH, INNER, HEADS, LAYERS = 32, 48, 2, 2
ROOMS = ["kitchen", "bedroom", "hall", "living room", "küche"]
TEMPLATES = {
    "Play": (
        ["play {}", "put on some {}", "i want to hear {} music"],
        "genre",
        ["jazz", "rock", "pop", "hip hop"],
    ),
    "Light": (["light the {}", "turn on the {} light", "make the {} bright"], "room", ROOMS),
    "Weather": (
        ["what's the weather in {}", "will it rain in {} tomorrow", "weather in {}"],
        "city",
        ["paris", "york", "new york", "oslo"],
    ),
    "Timer": (
        ["set a timer for {}", "count down {}"],
        "length",
        ["ten minutes", "an hour", "5 minutes", "an hour and a half"],
    ),
    "Add": (
        ["add {} to the list", "we need {}", "add {}"],
        "item",
        ["eggs", "rice", "milk", "tea", "eggs](item) [rice", "milk](item) [tea"],
    ),
}


def marked(line, intent=None):
    """An example from `play [jazz](genre)`."""
    text, slots = "", []
    for plain, inside, name in re.findall(r"([^\[]*)(?:\[(.*?)\]\((\w+)\))?", line):
        text += plain + inside
        slots += [Span(name, len(text) - len(inside), len(text))] if name else []
    return Example(text, intent, tuple(slots))


def toy_data():
    examples = [
        marked(template.format(f"[{value}]({slot})"), intent)
        for intent, (templates, slot, values) in TEMPLATES.items()
        for template, value in product(templates, values)
    ]
    lists = {"room": SlotList({"attic": (), "living room": ("lounge",)})}
    return Dataset(tuple(examples), lists, {"length": "duration"})


def toy_config(encoder):
    return Config(
        encoder=str(encoder), learning_rate=2e-3, max_pieces=64, precision="float32", verbose=False
    )


def write_encoder(folder, family="bert"):
    """Writes random weights and a tokenizer, and returns the weights under BERT's names."""
    from safetensors.numpy import save_file

    folder.mkdir(exist_ok=True)
    size = write_tokenizer(folder, family)
    offset = 2 if "roberta" in family else 0
    weights = _weights(size, 80 + offset, {"bert": 2, "distilbert": 0}.get(family, 1))
    config = {
        "model_type": family, "vocab_size": size, "max_position_embeddings": 80 + offset,
        "num_hidden_layers": LAYERS, "num_attention_heads": HEADS, "hidden_size": WIDTH,
        "intermediate_size": INNER, "hidden_dropout_prob": 0.1,
        "layer_norm_eps": 1e-5 if "roberta" in family else 1e-12,
    }  # fmt: skip
    saved = weights
    if family == "distilbert":
        config |= {
            "n_layers": LAYERS,
            "n_heads": HEADS,
            "dim": WIDTH,
            "hidden_dim": INNER,
            "dropout": 0.1,
        }
        saved = {_distilbert_name(name): value for name, value in weights.items()}
    prefix = {"bert": "", "distilbert": "distilbert."}.get(family, "roberta.")
    save_file({prefix + name: value for name, value in saved.items()}, folder / "model.safetensors")
    (folder / "config.json").write_text(json.dumps(config))
    return weights


def write_tokenizer(folder, family):
    """Returns the number of its pieces."""
    import transformers
    from tokenizers.pre_tokenizers import ByteLevel

    text = " ".join(example.text for example in toy_data()) + " attic lounge um please thanks año"
    words = sorted(set(re.findall(r"\w\w+", text)))
    letters = [*string.ascii_lowercase, *string.digits, *"üñ打开关厨房卧室的灯播放音乐"]
    if "roberta" not in family:
        pieces = ["[PAD]", "[unused0]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *string.punctuation]
        pieces += [*letters, *(f"##{letter}" for letter in letters), *words, "kuche", "##ing"]
        tokenizer = transformers.BertTokenizer({piece: i for i, piece in enumerate(pieces)})
    elif family == "roberta":
        pieces = [
            "<s>",
            "<pad>",
            "</s>",
            "<unk>",
            "<mask>",
            *sorted(ByteLevel.alphabet()),
            "Ġp",
            "Ġpl",
        ]
        vocabulary = {piece: i for i, piece in enumerate(pieces)}
        tokenizer = transformers.RobertaTokenizer(vocabulary, [("Ġ", "p"), ("Ġp", "l")])
    else:
        pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", *letters, *string.punctuation]
        pieces += [*(f"▁{word}" for word in words), "<mask>"]
        tokenizer = transformers.XLMRobertaTokenizer([(piece, -1.0) for piece in pieces])
    tokenizer.save_pretrained(folder)
    return len(pieces)


def _weights(pieces, positions, segments):
    random, weights = np.random.default_rng(0), {}

    def add(name, *shape, spread=0.1, centre=0.0):
        weights[name] = np.float32(random.normal(centre, spread, shape))

    def dense(name, inputs, outputs):
        add(f"{name}.weight", outputs, inputs)
        add(f"{name}.bias", outputs)

    def norm(name):
        add(f"{name}.LayerNorm.weight", WIDTH, centre=1.0)
        add(f"{name}.LayerNorm.bias", WIDTH)

    add("embeddings.word_embeddings.weight", pieces, WIDTH, spread=0.3)
    add("embeddings.position_embeddings.weight", positions, WIDTH)
    if segments:
        add("embeddings.token_type_embeddings.weight", segments, WIDTH)
    norm("embeddings")
    dense("pooler.dense", WIDTH, WIDTH)
    for layer in (f"encoder.layer.{index}" for index in range(LAYERS)):
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            dense(f"{layer}.attention.{name}", WIDTH, WIDTH)
        norm(f"{layer}.attention.output")
        dense(f"{layer}.intermediate.dense", WIDTH, INNER)
        dense(f"{layer}.output.dense", INNER, WIDTH)
        norm(f"{layer}.output")
    return weights


def _distilbert_name(name):
    for bert, distilbert in {
        "encoder.": "transformer.",
        "self.query": "q_lin",
        "self.key": "k_lin",
        "self.value": "v_lin",
        "attention.output.dense": "attention.out_lin",
        "attention.output.LayerNorm": "sa_layer_norm",
        "intermediate.dense": "ffn.lin1",
        "output.dense": "ffn.lin2",
        "output.LayerNorm": "output_layer_norm",
    }.items():
        name = name.replace(bert, distilbert)
    return name
